"""This module writes plain text so that LaTeX prints it, and never reads a command in it."""

_GREEK = {
    "αβγδεζηθικλμνξπρστυφχψω": "alpha beta gamma delta varepsilon zeta eta theta iota kappa "
    "lambda mu nu xi pi rho sigma tau upsilon varphi chi psi omega",
    "ΓΔΘΛΞΠΣΦΨΩ": "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega",
}
_SYMBOLS = {"≤≥≈±×·∞√‖ℓ": "leq geq approx pm times cdot infty surd Vert ell"}
_REPLACEMENTS = str.maketrans(
    {
        **{
            letter: f"$\\{command}$"
            for letters, commands in (_GREEK | _SYMBOLS).items()
            for letter, command in zip(letters, commands.split(), strict=True)
        },
        **{letter: f"$^{digit}$" for digit, letter in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
        **{letter: f"$_{digit}$" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")},
        **{letter: f"\\{letter}" for letter in "&%$#_{}"},
        **{letter: f"${letter}$" for letter in "<>|"},
        # At the start of a row, these would be taken for options of the \\ that ends the last.
        **{letter: f"{{{letter}}}" for letter in "[*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "–": "--",
        "“": "``",
        "”": "''",
        "−": "$-$",
    }
)


def latex_text(text: str) -> str:
    """Greek letters and signs become mathematics, since pdfLaTeX has none in its text fonts."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable.translate(_REPLACEMENTS)
