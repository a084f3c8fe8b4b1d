"""This module says what the search knows about each thing that it can find."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class FoundText:
    """An explanation is shown in the search's own panel, such as the definition of a term."""

    text: str
    formula: tuple[str, ...] = ()
    """Lines of LaTeX."""


@dataclass(frozen=True, eq=False)
class SearchEntry:
    """An entry is one thing that can be found, with the names that find it."""

    kind: str
    """What sort of thing it is, such as "Learner". Typing the kind lists all of that sort."""
    title: str
    choose: Callable[[], object]
    """This does what the user chose it for. If it returns an `FoundText`, that is shown."""
    synonyms: tuple[str, ...] = ()
    about: str = ""
    """A sentence or two, shown while the entry is highlighted."""
    within: str = ""
    """The title of the lab, lesson or menu that it is part of."""
    keys: str = ""
    weight: float = 1.0
    """Its score is multiplied by this, which settles close calls between different kinds."""

    @property
    def label(self) -> str:
        return f"{self.within} › {self.title}" if self.within else self.title
