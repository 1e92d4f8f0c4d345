"""Story flags, and the effects on them and on attributes."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from heartstrings.engine.attributes import attribute_of, set_attribute
from heartstrings.engine.compiled.activity import Result, Roles
from heartstrings.engine.compiled.effect import ATTRIBUTE, Change, Effect, effect
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.deeds.action import Action, person_named
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import FlagChanged
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiled, Compiler, as_number, nearest
from heartstrings.rules.names import ACTOR, ROLES, TARGET
from heartstrings.rules.phrases import Phrase, Template, signed
from heartstrings.rules.placeholders import STORED_PERSON
from heartstrings.rules.tables.assignments import Adds, Sets, is_formula
from heartstrings.rules.tables.fields import MAX_FLAG
from heartstrings.rules.tables.variables import Value
from heartstrings.rules.topics import FLAG

AMOUNT = Template("{what}: {amount}", "adds")


def set_flag(engine: Engine, name: str, value: bool | int | str) -> None:
    """Sets a flag, and recomputes what reads that one."""
    old, rule = engine.flags.get(name), engine.rules.tables.flags.get(name)
    if rule and type(value) is int:
        value = rule.clamp(value)
    if old != value or type(old) is not type(value):
        engine.put(engine.flags, name, value)
        engine.emit(FlagChanged(name))
        engine.changed(FLAG.of(name))


class Assignments(Effect[dict[str, Any]]):
    """What `sets` and `adds` share.

    Attributes:
        entries: For each: the person, or "" for a flag; the id; and the value or the amount.
    """

    once = targetless = True

    def __init__(self, value: dict[str, Any], rules: CompiledRules, result: Result) -> None:
        super().__init__(value, rules, result)
        self.entries: list[tuple[str, str, Any]] = []
        for key, each in value.items():
            is_person = isinstance(each, dict)
            self.entries += (
                [(key, id, v) for id, v in each.items()] if is_person else [("", key, each)]
            )
        self._formulas: dict[int, Compiled[object]] = {}
        for at, (whose, id, written) in enumerate(self.entries):
            if is_formula(rules.names, "attribute" if whose else "flag", id, written):
                with suppress(ValueError):  # The rules of a 0.2.0 save may put text in any flag.
                    compiler = Compiler(rules.names, roles=result.roles)
                    is_truth = self._is_truth(whose, id)
                    self._formulas[at] = (compiler.condition if is_truth else compiler.formula)(
                        written
                    )
        self.has_formulas = bool(self._formulas)
        self.per_member = isinstance(value.get(TARGET), dict)

    def worked_out(self, engine: Engine, pair: Pair, roles: Roles) -> Self:
        plain = self.with_value(self.value)
        plain.entries = self.entries[:]
        for at, formula in self._formulas.items():
            whose, id, _ = self.entries[at]
            found: Any = formula(pair.values, pair, engine, roles)
            is_truth = self._is_truth(whose, id)
            plain.entries[at] = whose, id, found if is_truth else _within_64_bits(nearest(found))
        return plain

    def apply(self, action: Action) -> None:
        engine = action.engine
        for whose, id, value in self.entries:
            if action.further and whose != TARGET:
                continue
            if isinstance(value, str) and (named := STORED_PERSON.fullmatch(value)):
                value = _stands_for(action, named[1], value)
            if not whose:
                set_flag(engine, id, self.new_value(engine.flags.get(id, 0), value))
            elif who := person_named(engine, action.pair, action.roles, whose):
                set_attribute(engine, who, id, self.new_value(attribute_of(engine, who, id), value))

    def new_value(self, old: Value, value: Any) -> Value:
        """What a flag or an attribute becomes."""
        raise NotImplementedError

    def _varies(self, at: int) -> bool:
        return at in self._formulas or bool(STORED_PERSON.fullmatch(str(self.entries[at][2])))

    def _is_truth(self, whose: str, id: str) -> bool:
        return type(self.rules.names.starts["attribute" if whose else "flag"][id]) is bool

    def changes(self, adds: bool) -> Iterable[Change]:
        """What it can do. A formula may give anything."""
        changes = []
        for at, (whose, id, value) in enumerate(self.entries):
            to = None if self._varies(at) else value
            changes.append(
                Change(ATTRIBUTE, id, to, adds, whose) if whose else Change("flag", id, to, adds)
            )
        return changes


@effect("sets", Sets, {})
class SetValues(Assignments):
    """Flags to set, and attributes under a person: `sets.target.in_party = true`."""

    def new_value(self, old: Value, value: Any) -> Value:
        return int(value) if isinstance(value, float) else value

    def can_change(self) -> Iterable[Change]:
        return self.changes(adds=False)


@effect("adds", Adds, {})
class AddToValues(Assignments):
    """Amounts to add to number flags, and to attributes under a person: `adds.actor.gold = -5`."""

    def new_value(self, old: Value, value: Any) -> Value:
        return _within_64_bits(as_number(old) + value)

    def describe(self) -> Iterable[Phrase]:
        label = self.rules.label
        return [
            AMOUNT(what=label("attribute" if whose else "flag", id), amount=signed(amount))
            for whose, id, amount in self.entries
            if whose in ("", ACTOR) and amount
        ]

    def can_change(self) -> Iterable[Change]:
        return self.changes(adds=True)


def _stands_for(action: Action, name: str, written: str) -> str:
    """Text such as "{target}" is that person's id, or "" for nobody; or else an arg's value."""
    if name in ROLES or name in (action.roles or ()):
        who = person_named(action.engine, action.pair, action.roles, name)
        return who.id if who else ""
    return str(action.engine.given.args.get(name, written))


def _within_64_bits(number: int) -> int:
    return max(-MAX_FLAG, min(MAX_FLAG, number))
