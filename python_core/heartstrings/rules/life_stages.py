"""Which stage of life an age is in."""

from collections.abc import Iterable

from heartstrings.rules.documents import Document, entries_at
from heartstrings.rules.tables.fields import MAX_AGE

USUAL_ADULTHOOD = 18
"""Where adulthood begins under rules that describe no stage."""


class LifeStages:
    """The stages, from each one's id, first age and whether it is adult.

    Attributes:
        ages: The ages in each stage, youngest first.
        minor_ages: The ages that are in no adult stage.
        adulthood: The first age that is in one.
    """

    def __init__(self, stages: Iterable[tuple[str, int, bool]]) -> None:
        ordered = sorted(stages, key=lambda stage: stage[1]) or [("", USUAL_ADULTHOOD, True)]
        ends = [start for _, start, _ in ordered[1:]] + [MAX_AGE + 1]
        self.ages = {
            id: range(start, end) for (id, start, _), end in zip(ordered, ends, strict=True)
        }
        minor = [range(ordered[0][1]), *(self.ages[id] for id, _, adult in ordered if not adult)]
        self.minor_ages: frozenset[int | None] = frozenset().union(*minor)
        first_adult = ((id, start) for id, start, adult in ordered if adult)
        self._ageless, self.adulthood = next(first_adult, ("", USUAL_ADULTHOOD))

    def at(self, age: int | None) -> str:
        """The stage of one who has this age, or "". One with no age is in the first adult stage."""
        if age is None:
            return self._ageless
        return next((id for id, ages in self.ages.items() if age in ages), "")


def stages_in(document: Document) -> LifeStages:
    """The stages of rules that may still hold mistakes."""
    return LifeStages(
        (id, stage["from"], stage.get("adult") is True)
        for id, stage in entries_at(document, "life_stages").items()
        if type(stage.get("from")) is int and 0 <= stage["from"] <= MAX_AGE
    )
