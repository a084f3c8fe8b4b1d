"""This lab shows how well a class fits random signs, and why that bounds how much it overfits."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from slt_core.common.arrays import floats
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Coordinate,
    Lab,
    Outcome,
    View,
    toggled,
    view_setting,
)
from slt_core.labs.inputs import breaking_switch, data_setting
from slt_core.labs.rademacher import calculus, calculus_text, ghost, ghost_text, signs, signs_text
from slt_core.labs.rademacher.ghost_charts import MOST_ROWS
from slt_core.labs.rademacher.signs import MOST_POINTS, SETS
from slt_core.spec import choice, number
from slt_core.theory import exact_erm

_VIEWS = {
    "signs": signs_text.SIGNS,
    "kernel": signs_text.KERNEL,
    "ghost": ghost_text.SWAP,
    "calculus": calculus_text.VIEWS["contraction"],  # which has the most settings
}


class RademacherLab(Lab):
    """This lab measures Rademacher averages and compares them with their bounds.

    A class's Rademacher average is the mean, over random signs, of the best agreement that any of
    its rules has with those signs.
    """

    name = "rademacher"
    title = "Rademacher averages"
    synonyms = ("Rademacher complexity",)
    question = "How well can a class fit pure noise?"
    views = _VIEWS
    as_in_version_1: ClassVar[Mapping[str, Any]] = {"move": "swap"}

    view: str = view_setting(_VIEWS)
    data: str = data_setting("moons")
    family: str = choice("stumps", "Rules", "The class that fits the signs.", exact_erm.FAMILIES)
    sigma: float = number(0.25, "Kernel width", "Of the Gaussian kernel.", (0.02, 5), log=True)
    move: str = choice("ghost", "Move", "Which step of the proof is shown.", ghost_text.MOVES)
    n: int = number(8, "Points n", "How many points get a sign.", (2, MOST_POINTS), log=True)
    draw: int = number(3, "Example toss", "Which ready-made toss gives the first signs.", (1, SETS))
    operation: str = choice(
        "hull", "Operation", "What is done to the class F.", calculus_text.OPERATIONS
    )
    factor: float = number(
        1.0, "Size a", "The factor, the shift, the size of G or the slope of φ.", (-1.5, 1.5)
    )
    one_coin: bool = breaking_switch("one coin for all signs", "Give every point the same sign.")
    peek: bool = breaking_switch(
        "swap after looking", "In each draw, choose the swaps that make the gap largest."
    )
    jump: bool = breaking_switch("a map that jumps", "Use the sign function in place of tanh.")
    functions: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=1, max_length=12)
    ] = ((-0.6, -0.2), (0.1, 0.7), (0.65, 0.1), (0.2, -0.55), (0.0, 0.1))
    pattern: Annotated[int, Field(ge=0, lt=4)] = 0
    """The pair of signs that the view `calculus` follows."""
    flips: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=MOST_POINTS)], ...], Field(max_length=MOST_POINTS)
    ] = ()
    """The points whose signs the user has flipped."""
    swaps: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=MOST_ROWS)], ...], Field(max_length=MOST_ROWS)
    ] = ()
    """The points that the user has swapped with their ghosts."""

    @property
    def current(self) -> View:
        if self.view == "calculus":
            return calculus_text.VIEWS[self.operation]
        return ghost_text.VIEWS[self.move] if self.view == "ghost" else self.views[self.view]

    def actions(self) -> dict[str, Action]:
        if self.view != "ghost":
            return super().actions()
        moves = list(ghost_text.MOVES)
        following = moves[(moves.index(self.move) + 1) % len(moves)]
        title = "Back to move 1" if following == moves[0] else "Next move"
        step = Action(title, f"{ghost_text.MOVES[following]}.", {"move": following})
        return {"next": step} | super().actions()

    def pressed(self, key: str, index: int) -> Changes:
        return {key: index if key == "pattern" else toggled(getattr(self, key), index)}

    def show_signs(self, context: Context) -> Iterator[Outcome]:
        return signs.rule_outcomes(self, context)

    def show_kernel(self, context: Context) -> Iterator[Outcome]:
        return signs.ball_outcomes(self, context)

    def show_ghost(self, context: Context) -> Iterator[Outcome]:
        return ghost.outcomes(self, context)

    def show_calculus(self, context: Context) -> Iterator[Outcome]:
        functions = floats(self.functions)
        yield calculus.outcome(functions, self.operation, self.factor, self.pattern, jump=self.jump)
