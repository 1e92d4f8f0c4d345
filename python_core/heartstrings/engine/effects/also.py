"""Results for other pairs."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from heartstrings.engine.compiled.activity import Result, Roles
from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.deeds.action import Action, apply_effects, person_named
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character
from heartstrings.model.happening import MEMBER
from heartstrings.model.pair import Cause, Pair
from heartstrings.rules.conditions.asking import TOWARD, WHO
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.conditions.questions import asks_about, asks_of_self
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import ACTOR, EACH, ROLES, TARGET
from heartstrings.rules.phrases import REASON, Phrase, Template, plain, signed
from heartstrings.rules.tables.activities import Also

FOR_OTHERS = Template("{who}, toward {toward}: {what}", "also")
AMOUNT = Template("{what} {amount}", "also")


class _Chosen(NamedTuple):
    rule: Also
    who: Character
    toward: Character
    result: Result
    roles: Roles


@effect("also", list[Also], [], max_length=100)
class ApplyToOthers(Effect[list[Also]]):
    """Results for other pairs of characters. One that names a missing character is skipped."""

    stage = Stage.OTHERS
    once = targetless = True
    needs_target = False  # An entry that names a missing target is skipped.

    def __init__(self, value: list[Also], rules: CompiledRules, result: Result) -> None:
        super().__init__(value, rules, result)
        roles = (*result.roles, *ROLES, EACH)
        self.results = [
            rules.result(
                each,
                Cause("reason", each.label) if each.label else result.cause,
                plain(REASON, each.label) or result.label,
                result.tags,
                roles,
            )
            for each in value
        ]
        self._tests = [rules.condition(each.when, roles) for each in value]
        self._candidates = [
            _Candidates(rules, each, roles) if EACH in (each.who, each.toward) else None
            for each in value
        ]
        self.has_formulas = any(self._tests) or any(each.has_formulas for each in self.results)
        self.per_member = any(TARGET in (each.who, each.toward) for each in value)
        self._chosen: list[_Chosen] | None = None

    def worked_out(self, engine: Engine, pair: Pair, roles: Roles) -> Self:
        plain = self.with_value(self.value)
        outer, engine.counts = engine.counts, {}  # Nothing changes while they are chosen.
        plain._chosen = list(self._choose(engine, pair, roles))
        engine.counts = outer
        return plain

    def apply(self, action: Action) -> None:
        engine, chosen = action.engine, self._chosen
        if chosen is None:
            roles = {**dict(action.happening.others), **(action.roles or {})}
            chosen = list(self._choose(engine, action.pair, roles))
        members = {each for role, each in action.happening.others if role == MEMBER}
        for rule, who, toward, result, people in chosen:
            if people[EACH] in members or (
                action.further and TARGET not in (rule.who, rule.toward)
            ):
                continue
            if not rule.label and result.cause != action.result.cause:  # Gifts share their results.
                result = result.called(action.result.cause, action.result.label)
            pair = pair_of(engine, who, toward)
            also = Action(engine, pair, result, action.happening, None, action.scale, False, people)
            also.repeat_scale = action.repeat_scale
            apply_effects(also)
            if engine.undo is not None:
                action.consequences += tuple(self._described(also, action.pair))
            action.consequences += also.consequences

    def _described(self, also: Action, own: Pair) -> Iterator[Phrase]:
        """Lines for a preview. The deed's own pair's changes in values are listed elsewhere."""
        who, toward, dimensions = also.pair.who, also.pair.toward, self.rules.dimensions
        said = [text for each in also.result.effects for text in each.describe()]
        if (who, toward) == (own.who, own.toward):
            yield from said
            return
        said += [AMOUNT(what=dimensions[at].noun, amount=signed(n)) for at, n in also.asked if n]
        yield from (FOR_OTHERS(who=who.mention, toward=toward.mention, what=each) for each in said)

    @property
    def can_refuse(self) -> bool:
        return any(each.can_refuse for result in self.results for each in result.effects)

    def refusal(self, engine: Engine, pair: Pair, roles: Roles) -> str:
        reasons = (
            each.refusal(engine, pair_of(engine, who, toward), people)
            for rule, who, toward, result, people in self._choose(engine, pair, roles)
            if EACH not in (rule.who, rule.toward)
            for each in result.effects
        )
        return next(filter(None, reasons), "")

    def can_change(self) -> Iterable[Change] | None:
        changes: list[Change] = []
        for rule, result in zip(self.value, self.results, strict=True):
            ends = {SELF: rule.who, OTHER: rule.toward}
            for each in result.effects:
                if (declared := each.can_change()) is None:
                    return None
                changes += [
                    change._replace(
                        who=ends.get(change.who, change.who),
                        toward=ends.get(change.toward, change.toward),
                        when=(rule.who, rule.toward, rule.when) if rule.when.strip() else None,
                    )
                    for change in declared
                ]
        return changes

    def _choose(self, engine: Engine, pair: Pair, roles: Roles) -> Iterator[_Chosen]:
        """The entries that apply, with their people. `toward` may be dead only if it is a role."""
        target = roles.get(TARGET, engine.nobody) if pair.who is pair.toward else pair.who
        people = {**dict.fromkeys(self.result.roles, engine.nobody), **roles}
        people |= {ACTOR: pair.toward, TARGET: target}
        entries = zip(self.value, self._tests, self._candidates, self.results, strict=True)
        for rule, test, candidates, result in entries:
            for each in candidates.of(engine, pair) if candidates else [engine.nobody]:
                cast = people | {EACH: each}
                who = person_named(engine, pair, cast, rule.who)
                toward = person_named(engine, pair, cast, rule.toward)
                if not (who and toward and who is not toward and who.present):
                    continue
                if toward.present or (toward.died is not None and rule.toward in self.result.roles):
                    own = pair_of(engine, who, toward) if self.has_formulas else pair
                    if not test or test(own.values, own, engine, cast):
                        yield _Chosen(rule, who, toward, result.worked_out(engine, own, cast), cast)
                    elif candidates and not candidates.for_any(own.values, own, engine, cast):
                        break


class _Candidates:
    """The characters that "each" stands for in one entry of `also`.

    Attributes:
        for_any: The clauses of its condition that are the same for all of them.
    """

    def __init__(self, rules: CompiledRules, rule: Also, roles: tuple[str, ...]) -> None:
        tree, is_self = parse(rule.when.strip() or "true"), rule.who == EACH
        self._players, self._away = (
            asks_about(tree, EACH, name) or (is_self and asks_of_self(tree, name))
            for name in ("player", "away")
        )
        compiler, end = Compiler(rules.names, roles=roles), WHO if is_self else TOWARD
        same = [each for each in clauses(rule.when) if not compiler.depends_on(each, end, EACH)]
        self.for_any = compiler.tree(ast.BoolOp(ast.And(), [ast.Constant(True), *same]))

    def of(self, engine: Engine, pair: Pair) -> Iterator[Character]:
        """All whom `count` covers but the two in the deed, and players or the absent if it asks."""
        people = engine.countable()
        for each in people if people is engine.main_cast else sorted(people):
            is_open = (self._players or not each.player) and (self._away or not each.away)
            if is_open and each is not pair.who and each is not pair.toward:
                yield each
