"""How a kind of happening, or of a cause in a ledger, is declared."""

from collections.abc import Callable
from typing import NamedTuple

from heartstrings.engine.engine import Engine
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Pair
from heartstrings.rules.phrases import Phrase


class Kind(NamedTuple):
    """How to rename and word one kind of happening or cause.

    Attributes:
        subject: The kind of id that its subject is, for renames. Default: the kind's own name.
        sentence: How news tells such a happening.
        reason: What `explain` calls such a cause, where no result of the rules has a label.
    """

    subject: str = ""
    sentence: Callable[[Engine, Happening], Phrase] | None = None
    reason: Callable[[Engine, Pair, Cause], Phrase] | None = None


KINDS: dict[str, Kind] = {}
"""A system adds its own, as it is imported."""
PLAIN = Kind()
