"""The rules, compiled into the form that play reads fastest."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from heartstrings.errors import HeartstringsError, unknown
from heartstrings.relationships.activity import BACKFIRE, SUCCESS, Activity, Result
from heartstrings.relationships.clock import DAY
from heartstrings.relationships.dimension import Dimension
from heartstrings.relationships.events import ActivityPerformed, GiftGiven
from heartstrings.relationships.relationship import Shifts
from heartstrings.relationships.thousandths import scaled, thousandths
from heartstrings.rules import Rules
from heartstrings.rules.conditions.compiler import Compiler, Reader
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.labels import DEFINED, label_tables
from heartstrings.rules.names import JEALOUSY, first_tag_memory, heard_memory, state_memory
from heartstrings.rules.phrases import Phrase, Template, label_of, noun_of
from heartstrings.rules.tables import activities as tables

MAX_PARTS = 4096
GIFT = "gift:"
BACKFIRED = Template("{activity} (backfired)")
BECAME = Template("Became: {state}")
HEARD_OF = Template("Heard of: {activity}")
FIRST_TIME = Template("First time: {tag}")
GIFT_LABEL = Template("Gift: {item}")
GIFT_WITH_TASTE = Template("Gift: {item} ({taste})")


@dataclass(frozen=True, slots=True)
class State:
    """A state, with its place in the order of priority."""

    id: str
    index: int
    resting: str
    notability: int


@dataclass(frozen=True, slots=True)
class Feeling:
    """A timed feeling. `lasts` and `fades` are minutes, and `stack_scale` is thousandths."""

    label: Phrase
    effects: Shifts
    lasts: int
    fades: int
    stack: int
    stack_scale: int


class Book:
    """The rules for relationships.

    Attributes:
        activities: What `perform` takes.
        gifts: What `give` takes, by item.
        deeds: Both, and what later layers add, by the id that history and `explain` hold.
        labels: For each kind, the labels by id. Later layers add their own kinds.
        gated: The activities that have requirements; `offers` tests them all.
        standing: The compiler of states and caps, which knows what they depend on.
        gates: The same for requirements.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.names = rules.names
        self.settings = rules.settings
        self.recent = rules.settings.recent
        self.standing = Compiler(rules.names, "standing")
        self.gates = Compiler(rules.names)
        self.labels = label_tables(rules)
        self.story_memories = frozenset(rules.names.of("named memory")) - {JEALOUSY}
        self._parts: dict[ast.expr, Reader[bool]] = {}
        self._read_dimensions()
        self._read_states()
        self.feelings = {name: self._feeling(name) for name in rules.feelings}
        self.reaction = Compiler(rules.names, "reaction").first(
            [(rule.when, 0)] for rule in rules.reactions
        )
        self.activities = {name: self._activity(name) for name in rules.activities}
        self.gifts = {name: self._gift(name) for name in rules.items}
        self.deeds = {each.id: each for each in (*self.activities.values(), *self.gifts.values())}
        self.gated = [each for each in self.activities.values() if each.allowed]
        self.offers = self.gates.each(each.requires for each in self.gated)

    def shifts(self, effects: Mapping[str, int]) -> Shifts:
        """Effects by the dimensions' indexes."""
        return tuple((self.dimension[name].index, n) for name, n in effects.items() if n)

    def part(self, tree: ast.expr) -> Reader[bool]:
        """The function for a condition's tree, or for a part of one."""
        if tree not in self._parts:
            if len(self._parts) >= MAX_PARTS:
                self._parts.clear()
            self._parts[tree] = Compiler(self.rules.names).tree(tree)
        return self._parts[tree]

    def condition(self, text: str) -> Reader[bool] | None:
        """The function for a condition, or None for an empty one."""
        return self.part(parse(text)) if text.strip() else None

    def label(self, kind: str, id: str) -> Phrase:
        """The name that players see for an id."""
        if kind not in self.labels:
            raise HeartstringsError(unknown("kind of label", kind, self.labels))
        if kind == "activity" and id in self.deeds:
            return self.deeds[id].label
        if kind == "memory" and id not in self.labels[kind]:
            return self._memory_label(id)
        if kind in DEFINED and id not in self.labels[kind]:
            raise HeartstringsError(unknown(kind, id, self.labels[kind]))
        return label_of(id, self.labels[kind].get(id, ""))

    def result(
        self, activity: str, name: str, rule: tables.Result, tags: list[str], label: Phrase
    ) -> Result:
        """One way in which an activity with these tags turns out."""
        memories = (*map(first_tag_memory, tags), *([rule.memory] if rule.memory else []))
        return Result(
            name=name,
            cause=("activity", activity, name),
            label=label,
            told=rule.told,
            effects=self.shifts(rule.effects),
            emotion=rule.emotion,
            feeling=rule.feeling,
            memories=memories,
            forgets=tuple(rule.forgets),
            ends_bonds=tuple(rule.ends_bonds),
            sets=rule.sets,
            adds=rule.adds,
        )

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
        return label_of(id)

    def _read_dimensions(self) -> None:
        self.dimension = {
            name: Dimension(name, index, rule, self.standing)
            for index, (name, rule) in enumerate(self.rules.dimensions.items())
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

    def _read_states(self) -> None:
        ranked = sorted(self.rules.states.items(), key=lambda item: -item[1].priority)
        self.states = [
            State(name, index, rule.emotion or self.settings.default_emotion, rule.notability)
            for index, (name, rule) in enumerate(ranked)
        ]
        self.state = {state.id: state for state in self.states}
        margin = self.settings.state_margin
        self.match_state = self.standing.first(
            [(rule.when, margin if rule.margin is None else rule.margin), (rule.requires, 0)]
            for _, rule in ranked
        )

    def _feeling(self, name: str) -> Feeling:
        rule = self.rules.feelings[name]
        lasts = rule.days * DAY + rule.minutes
        return Feeling(
            label=label_of(name, rule.label),
            effects=self.shifts(rule.effects),
            lasts=lasts,
            fades=scaled(lasts, thousandths(rule.fade)),
            stack=rule.stack,
            stack_scale=thousandths(rule.stack_scale),
        )

    def _activity(self, name: str) -> Activity:
        rule = self.rules.activities[name]
        label = label_of(name, rule.label)
        backfire = rule.backfire or tables.Result.model_construct()
        summary = Phrase(rule.summary) or label
        backfired = Phrase(backfire.label) or BACKFIRED(activity=summary)
        return Activity(
            id=name,
            label=label,
            counter=name,
            terms=rule,
            tags=tuple(dict.fromkeys(rule.tags)),
            requires=rule.requires,
            allowed=self.condition(rule.requires),
            results={
                SUCCESS: self.result(name, SUCCESS, rule, rule.tags, summary),
                BACKFIRE: self.result(name, BACKFIRE, backfire, rule.tags, backfired),
            },
            announce=partial(ActivityPerformed, name),
            chance=self._chance(rule),
            romantic=self._courts(rule.effects) if rule.romantic is None else rule.romantic,
            mutual=rule.mutual,
        )

    def _gift(self, name: str) -> Activity:
        item, terms = self.rules.items[name], self.rules.gifts
        label = label_of(name, item.label)
        results = {}
        for taste, rule in self.rules.tastes.items():
            told = GIFT_WITH_TASTE(item=label, taste=noun_of(taste, rule.label))
            results[taste] = self.result(GIFT + name, taste, rule, terms.tags, told)
        gates = [gate for text in (terms.requires, item.requires) if (gate := self.condition(text))]
        return Activity(
            id=GIFT + name,
            label=GIFT_LABEL(item=label),
            counter=GIFT,
            terms=terms,
            tags=tuple(dict.fromkeys(terms.tags)),
            requires=item.requires,
            allowed=(lambda v, p, f: all(gate(v, p, f) for gate in gates)) if gates else None,
            results=results,
            announce=partial(GiftGiven, name),
            romantic=item.romantic,
            birthday_lifts_weekly_limit=terms.birthday_lifts_weekly_limit,
        )

    def _chance(self, rule: tables.Activity) -> Reader[float] | None:
        if rule.chance == 1 and rule.max_chance == 1:
            return None
        formula = Compiler(self.rules.names).formula(rule.chance)
        return lambda v, p, f: min(rule.max_chance, max(rule.min_chance, formula(v, p, f)))

    def _courts(self, effects: Mapping[str, int]) -> bool:
        largest = max(map(abs, effects.values()), default=0)
        return any(
            self.dimension[name].romantic and amount == largest > 0
            for name, amount in effects.items()
        )
