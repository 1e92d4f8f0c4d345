"""What a playtest reports."""

from dataclasses import dataclass, field

from heartstrings.analysis.search.steps import Route


@dataclass(slots=True)
class Coverage:
    """How one storylet, choice, secret, bark, state or activity fared.

    Attributes:
        id: A choice's is `storylet:choice`, and a gift's `gift:item`.
        path: Its keys in the rules.
        day: The earliest on which any run reached it; None if none did.
        random_days: For each random run that reached it, the day.
        is_inherited: Whether it is a preset's, unchanged. In a game, no bot sets out for those.
        was_sought: Whether a bot set out for it.
        clause: If it was missed, the part of its condition that held it back.
        held_back: The same as sentences, with the nearest that any run came.
        proof: Why it can never be reached, if that follows from the rules alone.
    """

    kind: str
    id: str
    path: tuple[str, ...]
    day: int | None = None
    random_days: list[int] = field(default_factory=list)
    is_inherited: bool = False
    was_sought: bool = False
    clause: str = ""
    held_back: str = ""
    proof: str = ""

    @property
    def is_reached(self) -> bool:
        """Whether any run reached it."""
        return self.day is not None


@dataclass(slots=True)
class Verdict:
    """How one expectation fared.

    Attributes:
        passed: None if the playtest was stopped before that was settled.
        route: The steps that meet it or break it, replayed in a fresh world.
    """

    id: str
    passed: bool | None
    message: str
    route: Route | None = None


@dataclass(slots=True)
class Playtest:
    """All that a playtest found.

    Attributes:
        runs: The playthroughs, of which `random_runs` had no goal and lasted `random_days` each.
        steps: The calls made in them all, and `days` the days played.
        is_complete: False if it was stopped early.
    """

    seed: int
    expectations: list[Verdict]
    coverage: list[Coverage]
    runs: int
    random_runs: int
    random_days: int
    steps: int
    days: int
    is_complete: bool

    @property
    def passed(self) -> bool:
        """Whether every expectation is met."""
        return all(each.passed for each in self.expectations)
