"""What would change each word of the condition language. `word_plans` has those that differ."""

from collections.abc import Callable
from typing import NamedTuple

from heartstrings.analysis.search.conditions import FIXED_WORDS, Style
from heartstrings.analysis.search.deeds import DeedPlanner, Option
from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.needs import Leaf, Test, Want
from heartstrings.analysis.search.plans import (
    A_LITTLE,
    NO_WAY,
    Plan,
    Scope,
    waiting,
)
from heartstrings.analysis.search.ways import Way
from heartstrings.model.character import Character
from heartstrings.rules.conditions.turning_times import CLOCK_WORDS
from heartstrings.rules.conditions.words import WORDS
from heartstrings.rules.topics import NEW_DAY

_ONLY_RISING = ("day", "year", "days_known", "age", "interactions", "times")
_YEARLY = ("date", "day_of_year", "day_of_season", "season", "birthday", "year", "day", "era")
_OF_AGE = ("age", "life_stage", "adult", "youngest_child")
_ELAPSED = ("day", "year", "age", "days_known", "days_apart", "days_since", "days_remembered")
LUCKY_DAYS = 200
"""How long it is worth waiting for something that comes by chance."""
MOST_PEOPLE = 8
"""The most people that a plan works on at once, when each could help a little."""


class Fact(NamedTuple):
    """A leaf of a test, with its people and how it should change."""

    leaf: Leaf
    want: Want
    scope: Scope
    test: Test
    who: Character
    toward: Character

    @property
    def subject(self) -> str:
        """The id that its word takes, or its dimension or attribute."""
        return self.leaf.subject

    @property
    def is_wanted(self) -> bool:
        """Whether it should become true, or more."""
        return self.want.direction >= 0


WordPlan = Callable[["Planner", Fact], Plan]
_WORD_PLANS: dict[str, WordPlan] = {}


def plans_for(*words: str) -> Callable[[WordPlan], WordPlan]:
    """Declares how to change some words. Any other is planned for by how it is declared."""

    def declare(plan: WordPlan) -> WordPlan:
        _WORD_PLANS.update(dict.fromkeys(words, plan))
        return plan

    return declare


class Planner(DeedPlanner):
    """The whole planner.

    Attributes:
        of_many: The plan for each person in a count, with the calls made by then.
    """

    def __init__(self, game: Game, style: Style) -> None:
        super().__init__(game, style)
        self.of_many: dict[object, tuple[Plan | None, int]] = {}

    def leaf(self, leaf: Leaf, want: Want, scope: Scope, test: Test) -> Plan:
        _, pair, engine, roles = self.context(scope)
        who, toward = leaf.who(engine, pair, roles), leaf.toward(engine, pair, roles)
        if leaf.word in FIXED_WORDS or not who or not toward or engine.nobody in (who, toward):
            return NO_WAY
        if leaf.word in _ONLY_RISING and want.direction < 0:
            return NO_WAY
        fact = Fact(leaf, want, scope, test, who, toward)
        return _WORD_PLANS.get(leaf.word, for_any_word)(self, fact)


def for_any_word(planner: Planner, fact: Fact) -> Plan:
    """The default plan: deeds that declare the word, or waiting, or else trying any deed."""
    name, word, rules = fact.leaf.word, WORDS[fact.leaf.word], planner.engine.rules
    if name in CLOCK_WORDS:
        times = fact.test.times or [planner.engine.clock.day_start]
        return waiting(wake=planner.engine.clock.next_at(times), cost=A_LITTLE)
    if name in _OF_AGE and not rules.tables.life.ageing:
        return NO_WAY
    if not word.is_about_a_pair and (name in _OF_AGE or NEW_DAY in word.topics(fact.subject)):
        return in_time(planner, fact)
    toward = fact.toward if word.is_about_a_pair else None
    if options := declared(planner, fact, fact.who, toward):
        return planner.milestone(options, fact.want.gap)
    if (word.only_effects or word.fields == ()) and not planner.ways.undeclared:
        return NO_WAY
    return by_anything(planner, fact) if word.is_about_a_pair else NO_WAY


def declared(
    planner: Planner, fact: Fact, who: Character | None, toward: Character | None
) -> list[Option]:
    """The deeds that declare that they change a fact in the wanted direction."""
    return planner.changing(fact.leaf.word, fact.subject, fact.want, who, toward)


def by_anything(planner: Planner, fact: Fact, ways: list[Way] | None = None) -> Plan:
    """A plan that tries these ways, or by default every everyday deed."""
    if ways is None:
        is_chat = fact.leaf.word.startswith("companion.") or fact.leaf.word == "milestone"
        ways = [each for each in planner.ways.everyday if each.kind == "chat" or not is_chat]
    gap = fact.want.gap / planner.step_of(fact.leaf)
    return planner.anything(ways, fact.who, fact.toward, gap)


def or_undeclared(planner: Planner, fact: Fact, plan: Plan) -> Plan:
    """The plan if it is possible; or else one that tries deeds with undeclared effects."""
    undeclared = planner.ways.undeclared
    return by_anything(planner, fact, undeclared) if undeclared and not plan.is_possible else plan


def in_time(planner: Planner, fact: Fact) -> Plan:
    """Waiting, for as long as that word may take."""
    is_slow = fact.leaf.word in (*_YEARLY, *_OF_AGE)
    days = planner.engine.rules.settings.days_per_year if is_slow else 0
    if fact.leaf.word in ("life_stage", "adult"):
        days *= 20
    is_counted = fact.leaf.word in _ELAPSED
    return waiting(days, cost=0.5 + A_LITTLE * fact.want.gap * is_counted)


def town_acts(planner: Planner, who: Character, toward: Character) -> bool:
    """Whether two may come to feel something by themselves."""
    tables = planner.engine.rules.tables
    is_lively = tables.town.act_chance or any(each.chance for each in tables.bonds.values())
    return bool(is_lively) and not (who.player or toward.player)


def seen(planner: Planner, deed: str, who: Character, actor: Character) -> list[Option]:
    """The ways to do a deed before someone's eyes."""
    return planner.witnessed(
        ("seen", deed), planner.ways.by_change.get(("heard", deed), ()), who, actor
    )
