"""What a playtest looks for, each as a goal for a bot."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from heartstrings.analysis.search.bot import Goal
from heartstrings.analysis.study_world import is_own, npcs_of
from heartstrings.rules import Rules
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.references import references
from heartstrings.rules.names import BARK, EACH, GIFT, NOBODY, PLAYER
from heartstrings.rules.own_entries import PRESET_PREFIX
from heartstrings.rules.tables.expectations import Expectation
from heartstrings.rules.tables.stories import Situation
from heartstrings.systems.secrets.rules import secrets_in

Kind = Literal["storylet", "choice", "secret", "bark", "state", "activity"]
KINDS: tuple[Kind, ...] = ("storylet", "choice", "secret", "bark", "state", "activity")
EXPECT = "expect"
Key = tuple[str, str]
"""A kind, or `EXPECT`, and an id. A choice's is `storylet:choice`, and a gift's `gift:item`."""


class Subject(NamedTuple):
    """One thing to reach.

    Attributes:
        path: Where it is in the rules.
        is_inherited: Whether it is a preset's scene, line or secret, as the preset has it.
    """

    kind: Kind
    id: str
    path: tuple[str, ...]
    goal: Goal
    is_inherited: bool = False

    @property
    def key(self) -> Key:
        """Its key in a run's `seen`."""
        return self.kind, self.id


def subjects_of(rules: Rules) -> Iterator[Subject]:
    """All that a playtest covers, in the order of `KINDS`. Only lockable activities count."""
    cast = npcs_of(rules)
    for id, storylet in rules.storylets.items():
        goal = _goal(f"played({id!r})", storylet, cast)
        yield Subject(
            "storylet", id, ("storylets", id, "when"), goal, not is_own(rules, "storylets", id)
        )
    for id, storylet in rules.storylets.items():
        for name in storylet.choices:
            goal = _goal(f"chose({id!r}, {name!r})", storylet, cast)
            path = "storylets", id, "choices", name
            yield Subject("choice", f"{id}:{name}", path, goal, not is_own(rules, "storylets", id))
    for id in secrets_in(rules):
        yield Subject("secret", id, ("secrets", id), Goal(f"other.knows({id!r})"))
    for id, bark in rules.barks.items():
        goal = _goal(f"times({BARK + id!r}) > 0", bark, cast)
        yield Subject("bark", id, ("barks", id, "when"), goal, not is_own(rules, "barks", id))
    for id in rules.states:
        goal = Goal(f"self.state == {id!r} and self.alive")
        yield Subject("state", id, ("states", id), goal, id.startswith(PRESET_PREFIX))
    for id, activity in rules.activities.items():
        if activity.requires.strip() and not activity.townsfolk_only:
            goal = Goal(f"times({id!r}) > 0")
            yield Subject("activity", id, ("activities", id, "requires"), goal)
    for id, item in rules.items.items():
        if item.requires.strip():
            goal = Goal(f"times({GIFT + id!r}) > 0")
            yield Subject("activity", GIFT + id, ("items", id, "requires"), goal)


def goal_of(rules: Rules, expectation: Expectation) -> Goal:
    """An expectation as a goal: toward a player, or anyone whom its storylets can be with."""
    who, toward = (tuple(filter(None, [id])) for id in (expectation.who, expectation.toward))
    condition = expectation.reachable.strip() or expectation.never
    named = (each.id for each in references(parse(condition), ()) if each.kind == "storylet")
    scenes = [_goal("", rules.storylets[id], npcs_of(rules)) for id in named]
    if not toward and (others := [id for each in scenes for id in each.toward]):
        players = [PLAYER, *(id for id, each in rules.characters.items() if each.player)]
        toward = tuple(dict.fromkeys((*players, *others)))
    return Goal(condition, who, toward, tuple(id for each in scenes for id in each.who))


def _goal(condition: str, situation: Situation, cast: list[str]) -> Goal:
    who = tuple(id for id in situation.who if id not in (NOBODY, PLAYER))
    named = tuple(id for id in situation.toward if id not in (EACH, NOBODY))
    return Goal(condition, who, (*named, PLAYER, *cast) if EACH in situation.toward else named)
