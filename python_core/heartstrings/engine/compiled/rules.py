"""All the compiled rules together."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

from heartstrings.engine.compiled.activity import BACKFIRE, SUCCESS, Activity, Given, Result
from heartstrings.engine.compiled.bond_type import BondTypes
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.compiled.effect import EFFECTS, effects_in, rough_size
from heartstrings.engine.compiled.gifts import Gifts
from heartstrings.engine.compiled.limits import Limiter
from heartstrings.engine.events import ActivityPerformed
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.model.clock import DAY
from heartstrings.model.pair import Cause, Pair, Shifts, Uses
from heartstrings.model.thousandths import scaled, thousandths
from heartstrings.rules import Rules
from heartstrings.rules.conditions.compiler import Compiled, Compiler
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import asks_about, asks_of_self
from heartstrings.rules.conditions.words import OTHER
from heartstrings.rules.labels import label_tables
from heartstrings.rules.life_stages import LifeStages
from heartstrings.rules.names import (
    FREE,
    JEALOUSY,
    ROLES,
    TABLES,
    first_tag_memory,
    heard_memory,
    state_memory,
)
from heartstrings.rules.phrases import REASON, Phrase, Template, label_of, plain
from heartstrings.rules.placeholders import paths_in
from heartstrings.rules.tables import activities as tables
from heartstrings.rules.tables import feelings
from heartstrings.rules.texts import variants_of

T = TypeVar("T")

BACKFIRED = Template("{activity} (backfired)", "chance")
BECAME = Template("Became: {state}")
HEARD_OF = Template("Heard of: {activity}", "gossip")
FIRST_TIME = Template("First time: {tag}", "tags")


@dataclass(frozen=True, slots=True)
class State:
    """A state, with its place in the order of priority."""

    id: str
    index: int
    resting: str
    rule: feelings.State


@dataclass(frozen=True, slots=True)
class Feeling:
    """A timed feeling. `lasts` and `fades` are minutes, and `weights` thousandths, newest first."""

    label: Phrase
    effects: Shifts
    lasts: int
    fades: int
    weights: tuple[int, ...]


def compile_rules(rules: Rules) -> "CompiledRules":
    """The compiled form, which is made once for each set of rules."""
    if "engine" not in rules.compiled:
        rules.compiled["engine"] = CompiledRules(rules)
    return cast(CompiledRules, rules.compiled["engine"])


def compiled_once(make: Callable[["CompiledRules"], T]) -> Callable[["CompiledRules"], T]:
    """Keeps what a system compiles from the rules, for every world that shares them."""
    key = f"{make.__module__}.{make.__name__}"

    @wraps(make)
    def kept(rules: "CompiledRules") -> T:
        if key not in rules.shared:
            rules.shared[key] = make(rules)
        return cast(T, rules.shared[key])

    return kept


class CompiledRules:
    """Dimensions, states, feelings, activities and kinds of bond.

    Attributes:
        tables: The rules as they were loaded.
        shared: Where systems keep what they compile.
        is_open: Whether results may be compiled, as they may while a world is put together.
        week: Its length, and the day on which it starts.
        activities: What `perform` takes.
        gifts: What `give` takes, by item. `giving` makes them, and those of unlisted items.
        counters: For each name that `times` takes, the counters that it adds up.
        counted_apart: For a counter that is in no pair's record, what reads it.
        deeds: Activities, gifts and what systems add, by the id that happenings hold.
        results: Every result, by its cause.
        labels: For each kind, the labels by id.
        gated: A player's activities that have requirements; `offers` tests them all.
        state_topics: What states and caps read outside the pair; `offer_topics` likewise.
    """

    def __init__(self, rules: Rules) -> None:
        self.tables = rules
        self.shared, self.is_open = rules.compiled, True
        self.names = rules.names
        self.settings = rules.settings
        self.week = rules.settings.days_per_week, rules.calendar.week_starts_on
        self.labels = label_tables(rules)
        self.stages = LifeStages((id, s.start, s.adult) for id, s in rules.life_stages.items())
        self.platonic_emotions = {
            id: self._platonic_emotion(id) for id, each in rules.emotions.items() if each.romantic
        }
        self.story_memories = frozenset(rules.names.of("named memory")) - {JEALOUSY}
        self.results: dict[Cause, Result] = {}
        self.part = lru_cache(4096)(self._part)
        self.question = lru_cache(4096)(self._question)
        self.summed = lru_cache(4096)(self._summed)
        self.nothing_given = Given(rules.args)
        self.counters: dict[str, set[str]] = {}
        self.counted_apart: dict[str, Callable[[Any, Pair], Uses | None]] = {}
        self.names_of_counter: dict[str, list[str]] = {}
        states, offers = Compiler(rules.names, "state"), Compiler(rules.names).outside_calls()
        self._read_dimensions(states)
        self._read_states(states)
        self.feelings = {name: self._feeling(name) for name in rules.feelings}
        self.romantic_feelings = {id for id, f in self.feelings.items() if self.courts(f.effects)}
        self.reaction = Compiler(rules.names, "reaction").first(
            [(rule.when, 0)] for rule in rules.reactions
        )
        self.bonds = BondTypes(self)
        self.activities = {name: self._activity(name) for name in rules.activities}
        self.deeds = dict(self.activities)
        self.giving = Gifts(self)
        self.gifts = self.giving.listed
        self.deeds |= {each.id: each for each in self.gifts.values()}
        self.gated = [a for a in self.activities.values() if a.allowed and a.is_on_menus]
        self.offers = offers.each(each.terms.requires for each in self.gated)
        self.state_topics, self.offer_topics = states.topics, offers.topics - states.topics

    def shifts(self, effects: Mapping[str, int | str]) -> Shifts:
        """Effects by the dimensions' indexes, with a guess for each formula."""
        return tuple(
            (self.dimension[name].index, rough_size(n)) for name, n in effects.items() if n
        )

    def count_as(self, counter: str, *names: str) -> list[str]:
        """Adds a counter to what `times` sums under each name, except another activity's id."""
        own = [n for n in dict.fromkeys(names) if n == counter or n not in self.tables.activities]
        self.names_of_counter[counter] = own
        for name in own:
            self.counters.setdefault(name, set()).add(counter)
        return own

    def asks_for_away(self, condition: str) -> bool:
        """Whether a condition asks if one of the two is away, which opens its deed to them."""
        if "away" not in condition:
            return False
        tree = parse(condition)
        return asks_of_self(tree, "away") or any(
            asks_about(tree, n, "away") for n in (OTHER, *ROLES)
        )

    def condition(self, text: str, roles: tuple[str, ...] = ()) -> Compiled[bool] | None:
        """The function for a condition, or None for an empty one."""
        return self.part(parse(text), roles) if text.strip() else None

    def label(self, kind: str, id: str) -> Phrase:
        """The name that players see for an id."""
        if kind not in self.labels:
            raise HeartstringsError(unknown("kind of label", kind, self.labels))
        if kind == "activity" and id in self.deeds:
            return self.deeds[id].label
        if kind == "memory" and id not in self.labels[kind]:
            return self._memory_label(id)
        if id not in self.labels[kind] and kind in TABLES and kind not in (*FREE, "trait"):
            raise HeartstringsError(unknown(kind, id, self.labels[kind]))
        return self.any_label(kind, id)

    def any_label(self, kind: str, id: str) -> Phrase:
        """Like `label`, but accepts an id from a save whose rule is gone."""
        return label_of(kind, id, self.labels[kind].get(id, ""))

    def result(
        self,
        rule: tables.Result,
        cause: Cause,
        label: Phrase,
        tags: Sequence[str] = (),
        roles: tuple[str, ...] = (),
    ) -> Result:
        """Compiles a result's effects. Proofs count on there being no others once play begins."""
        if not self.is_open:
            raise RuntimeError("a result is compiled too late. Do it in a system's constructor.")
        said = effects_in(rule)
        result = Result(cause, label, rule.told, tuple(dict.fromkeys(tags)), roles)
        result.shifts = self.shifts(said.get("effects", {}))
        result.emotion, result.life_story = said.get("emotion", ""), said.get("life_story", "")
        if roles and rule.told:
            named = {path.partition(".")[0] for path in paths_in(*variants_of(rule.told))}
            result.told_roles = tuple(each for each in roles if each in named - {*ROLES})
        self.results.setdefault(cause, result)
        effects = (EFFECTS[key](value, self, result) for key, value in said.items())
        result.effects = sorted(effects, key=attrgetter("stage"))
        result.has_formulas = any(each.has_formulas for each in result.effects)
        return result

    def activity(
        self,
        id: str,
        label: Phrase,
        terms: tables.Terms,
        results: Mapping[str, tuple[tables.Result, Phrase]],
        roles: tuple[str, ...] = (),
        counter: str = "",
    ) -> Activity:
        """Compiles what every kind of activity has. Each result comes with its label."""
        tags = tuple(dict.fromkeys(terms.tags))
        compiled = {
            name: self.result(rule, Cause("activity", id, name), summary, tags, roles)
            for name, (rule, summary) in results.items()
        }
        certain = compiled[SUCCESS].effects if SUCCESS in compiled else []
        counter = counter or "".join(id.partition(":")[:2])
        limiter = Limiter(self.names, terms, roles)
        return Activity(
            id=id,
            label=label,
            counter=counter,
            terms=terms,
            tags=tags,
            results=compiled,
            first_memories=tuple(map(first_tag_memory, tags)),
            requires=(terms.requires,),
            allowed=self.condition(terms.requires, roles),
            guards=tuple(each for each in certain if each.can_refuse),
            limits=((counter, limiter),) if limiter else (),
            refusal=terms.refusal,
        )

    def _summed(self, shifts: Shifts) -> list[tuple[int, int, int, int]]:
        """For each dimension that these shift: its index, the sum, and its lowest and highest."""
        totals: dict[int, int] = {}
        for index, amount in shifts:
            totals[index] = totals.get(index, 0) + amount
        return [
            (at, n, self.dimensions[at].min, self.dimensions[at].max) for at, n in totals.items()
        ]

    def _part(self, tree: ast.expr, roles: tuple[str, ...] = ()) -> Compiled[bool]:
        """The function for a condition's tree, or for a part of one."""
        return Compiler(self.names, roles=roles).tree(tree)

    def _question(self, tree: ast.expr) -> Compiled[bool]:
        """Like `_part`, for a condition that the game or a playtest asks."""
        return Compiler(self.names, "question").tree(tree)

    def _platonic_emotion(self, id: str) -> str:
        """The first of an emotion's fallbacks that is not romantic."""
        while id and self.tables.emotions[id].romantic:
            id = self.tables.emotions[id].fallback
        return id or self.settings.default_emotion

    def _memory_label(self, id: str) -> Phrase:
        """The words for a memory that comes with a state, an activity or a tag."""
        for state in self.state:
            if id == state_memory(state):
                return BECAME(state=self.label("state", state))
        for name, activity in self.activities.items():
            if id == heard_memory(name):
                return HEARD_OF(activity=activity.results[SUCCESS].label)
        for tag in self.names.of("tag"):
            if id == first_tag_memory(tag):
                return FIRST_TIME(tag=self.label("tag", tag))
        return label_of("memory", id)

    def _read_dimensions(self, caps: Compiler) -> None:
        self.dimension = {
            name: Dimension(name, index, rule, caps, Compiler(self.names))
            for index, (name, rule) in enumerate(self.tables.dimensions.items())
        }
        self.dimensions = list(self.dimension.values())
        self.width = len(self.dimensions)
        self.romantic = [each for each in self.dimensions if each.romantic]
        self.caps = [cap for each in self.dimensions for cap in each.caps]
        self.decaying = [
            (each, each.rule.decay)
            for each in self.dimensions
            if each.rule.decay and self.settings.decay
        ]

    def _read_states(self, compiler: Compiler) -> None:
        ranked = sorted(self.tables.states.items(), key=lambda item: -item[1].priority)
        self.states = [
            State(name, index, rule.emotion or self.settings.default_emotion, rule)
            for index, (name, rule) in enumerate(ranked)
        ]
        self.state = {state.id: state for state in self.states}
        self.usual_state = next(
            s for s in self.states if not (s.rule.when + s.rule.requires).strip()
        )
        margin = self.settings.state_margin
        self.match_state = compiler.first(
            [(rule.when, margin if rule.margin is None else rule.margin), (rule.requires, 0)]
            for _, rule in ranked
        )

    def _feeling(self, name: str) -> Feeling:
        rule = self.tables.feelings[name]
        lasts, weights = rule.days * DAY + rule.minutes, [thousandths(1)]
        while len(weights) < rule.stack:
            weights.append(weights[-1] * thousandths(rule.stack_scale) // thousandths(1))
        fades = scaled(lasts, thousandths(rule.fade))
        return Feeling(
            label_of("feeling", name, rule.label),
            self.shifts(rule.effects),
            lasts,
            fades,
            tuple(weights),
        )

    def _activity(self, name: str) -> Activity:
        rule = self.tables.activities[name]
        label = label_of("activity", name, rule.label)
        backfire = rule.backfire or tables.Result.model_construct()
        summary = plain(REASON, rule.summary) or label
        backfired = plain(REASON, backfire.label) or BACKFIRED(activity=summary)
        results = {SUCCESS: (rule, summary), BACKFIRE: (backfire, backfired)}
        activity = self.activity(name, label, rule, results)
        activity.announce = partial(ActivityPerformed, name)
        activity.chance = self.chance(rule.chance, rule.min_chance, rule.max_chance)
        courts = self.courts(self._asked_by(rule))
        activity.romantic = courts if rule.romantic is None else rule.romantic
        activity.mutual, activity.townsfolk_only = rule.mutual, rule.townsfolk_only
        activity.in_reply = rule.in_reply
        activity.target = rule.target or (
            "optional" if self._stands_alone(activity) else "required"
        )
        activity.reaches_away = self.asks_for_away(rule.requires)
        activity.counted_as = self.count_as(name, name, *activity.tags)
        return activity

    def _stands_alone(self, activity: Activity) -> bool:
        """Whether an activity would still have some effect with no target."""
        keys = (activity.id, *activity.tags)
        if any(key in trait.approves for trait in self.tables.traits.values() for key in keys):
            return not activity.romantic
        return not any(each.needs_target for r in activity.results.values() for each in r.effects)

    def chance(
        self, formula: str | float, least: float, most: float, roles: tuple[str, ...] = ()
    ) -> Compiled[float] | None:
        """The function for a chance within limits, or None if it is certain."""
        if formula == 1 and most == 1:
            return None
        number = Compiler(self.names, roles=roles).formula(formula)
        return lambda values, pair, engine, extra=None: min(
            most, max(least, number(values, pair, engine, extra))
        )

    def is_courting(self, rule: tables.Result) -> bool:
        """Whether a result starts a romantic bond, or is mainly a romantic gain."""
        bonds = (self.bonds.by_id[name] for name in getattr(rule, "starts_bonds", ()))
        return self.courts(self._asked_by(rule)) or any(kind.romantic for kind in bonds)

    def _asked_by(self, rule: tables.Result) -> Shifts:
        """A result's own effects, and those of its timed feeling."""
        feeling = self.feelings.get(getattr(rule, "feeling", ""))
        return self.shifts(getattr(rule, "effects", {})) + (feeling.effects if feeling else ())

    def courts(self, shifts: Shifts) -> bool:
        """Whether the largest of these changes is a romantic gain."""
        largest = max((abs(amount) for _, amount in shifts), default=0)
        return any(self.dimensions[at].romantic and n == largest > 0 for at, n in shifts)
