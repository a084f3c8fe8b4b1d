"""This module holds the statements and the readings of the lab `boolean_networks`."""

from dataclasses import replace

from slt_core.common.formatting import counted
from slt_core.labs.base import Symbol, View

_UNIT = Symbol("unit", "says the sign of a weighted sum plus an offset")

VIEWS = {
    "table": View(
        title="Any function",
        settings=("bits",),
        theorem="Two layers are enough",
        assumes="A table gives the wanted answer to each pattern x of d inputs ±1.",
        idea="Then two layers compute it. Give each true row a hidden unit that says +1 on that "
        "row alone, and let the output say +1 if any of them does.",
        formula=(
            r"u_v=\mathrm{sign}(\langle v,x\rangle-d+1/2)",
            r"y=\mathrm{sign}(u_1+\dots+u_m+m-1/2)",
        ),
        symbols=(
            _UNIT,
            Symbol("v", "a true row, which is one whose wanted answer is +1"),
            Symbol("⟨v, x⟩", "the sum of v_i x_i, which is d only if x = v"),
            Symbol("u_v", "the hidden unit of row v"),
            Symbol("m", "the number of true rows"),
            Symbol("y", "the output"),
        ),
        source="Blanchard, Propositions 6.22 and 6.23",
        hint="Click a value under “wanted” to switch it, or a row's number to feed that row in.",
        results={"hidden_units": (), "weights": ()},
    ),
    "parity": View(
        title="Depth",
        settings=("length", "size_in"),
        theorem="Three networks for parity",
        assumes="Parity is +1 if an odd number of the d inputs are +1.",
        idea="Three networks compute it, with these numbers of weights. The table and counting "
        "have one hidden layer. The tree is deep, and for a large d it needs the fewest.",
        formula=(
            r"\textcolor{4}{\text{table:}\ 2^{d-1}(d+2)+1}",
            r"\textcolor{bayes}{\text{counting:}\ (d+1)^2}",
            r"\textcolor{risk}{\text{tree:}\ 9(d-1)}",
        ),
        symbols=(
            _UNIT,
            Symbol("table", "a unit for each true row", 4),
            Symbol("tree", "each box is an exclusive or: it says +1 if its inputs differ", "risk"),
            Symbol(
                "counting",
                "hidden unit j says +1 if at least j inputs do, and the output adds these with "
                "alternating signs",
                "bayes",
            ),
        ),
        source="Blanchard, section 6.7",
        hint="Click an input, and follow the change. Then lower d from 8: who loses wires fastest?",
        results={
            "tree_units": ("curve.tree",),
            "counting_units": ("curve.counting", "chart.Parity by counting"),
            "flat_units": ("curve.table",),
            **dict.fromkeys(("tree_weights", "counting_weights", "flat_weights"), ()),
        },
    ),
    "growth": View(
        title="Capacity",
        settings=("inputs", "length", "hidden", "seed"),
        theorem="Each weight buys a factor n + 1",
        assumes="Show n inputs to a network with W weights. Its n answers make a labelling, drawn "
        "as a strip of cells.",
        idea="Whatever the weights, it can make few of the 2^n strips once n is large. So it "
        "cannot memorise many labels:",
        formula=(r"\Gamma(n)\leq\textcolor{risk}{(n+1)^W}",),
        symbols=(
            _UNIT,
            Symbol("Γ(n)", "how many strips the output can make"),
            Symbol("VC", "the VC dimension: the largest n at which all 2^n can be made", "bayes"),
        ),
        why=(
            "Slide one offset. Each cell flips only once, which gives n + 1 strips at most.",
            "Vary all w weights of a unit, its offset among them. By Sauer's lemma (see the lab "
            "Shattering) that gives at most (n+1)^w strips.",
            "A unit sees only the strips of earlier units. So the counts multiply, and their "
            "exponents add up to W.",
        ),
        source="Blanchard, Proposition 6.24",
        hint="Slide the top offset end to end, and count the strips. Then drag n into the red.",
        results={
            "vc_bound": ("curve.VC limit",),
            "bits": ("curve.the bound", "curve.out of reach"),
            "log2_bound": (),
        },
    ),
}
PARITY_IN_UNITS = replace(
    VIEWS["parity"],
    idea="Three networks compute it, with these numbers of units. Counting needs the fewest, so "
    "depth saves only weights.",
    formula=(
        r"\textcolor{4}{\text{table:}\ 2^{d-1}+1}",
        r"\textcolor{bayes}{\text{counting:}\ d+1}",
        r"\textcolor{risk}{\text{tree:}\ 3(d-1)}",
    ),
)


def table_reading(row: int, rows: int, *, true: bool) -> str:
    fired = (
        "true, so its own unit says +1, and so does the output"
        if true
        else "false, so no hidden unit says +1, and the output is −1"
    )
    return (
        f"Row {row + 1} is {fired}. This works for all {2**rows:,} tables, but it only "
        "memorises: the network is as large as the list of true rows."
    )


def parity_reading(on: int, tree_weights: int, counting_weights: int) -> str:
    verdict = "odd, so the output is +1" if on % 2 else "even, so the output is −1"
    return (
        f"The number of inputs at +1 is {on}, which is {verdict}. The tree has {tree_weights} "
        f"weights, and counting has {counting_weights}. A counting unit reads all d inputs and a "
        "tree's unit only two, so from d = 6 on depth saves weights."
    )


def growth_reading(n: int, d: int, shattered: int) -> str:
    if n > shattered:
        verdict = "The bound is now below 2ⁿ, so some strips are out of reach for any weights."
    elif shattered < 2**d:
        verdict = (
            f"On so few inputs it forbids nothing. But 2ⁿ grows faster, and past n = {shattered} "
            "some strips cannot be made."
        )
    else:
        verdict = (
            f"With {d} bits there are only {2**d} inputs, too few for the bound to forbid a strip."
        )
    return (
        f"As one offset slides, each cell flips once, so it makes at most {counted(n + 1, 'strip')}"
        f". The bound charges that much for every weight. {verdict}"
    )
