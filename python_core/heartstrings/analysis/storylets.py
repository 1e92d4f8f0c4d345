"""Finds the storylets that can never play, dead ends, and roles that nobody can fill."""

import ast
from collections.abc import Collection, Iterable, Iterator

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.proofs.formulas import Formula, Range, Variable, joined, negated
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.reasons import (
    beyond_reach,
    contradiction,
    in_words,
    limits,
)
from heartstrings.analysis.proofs.regions import can_hold, variables_of
from heartstrings.analysis.proofs.sources import openings_of
from heartstrings.analysis.study_world import StudyWorld, is_own
from heartstrings.engine.condition_index import is_date
from heartstrings.engine.family.romance import is_adult
from heartstrings.model.character import Character
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.conditions.references import references
from heartstrings.rules.topics import DETAILS, FACTION
from heartstrings.systems.storylets.barks import barks_of
from heartstrings.systems.storylets.casting import Cast
from heartstrings.systems.storylets.compiled import Storylet, results_of, storylets_of

_OF_A_PERSON = {DETAILS, FACTION}
_CHANGED_BY_A_START = (
    "met",
    "played",
    "times",
    "times_today",
    "times_this_week",
    "days_since",
    "years_since",
    "days_apart",
    "interactions",
    "state",
    "unlocked",
    "emotion",
    "",
)
"""The words that starting a storylet can change. "" is a part that is no single word."""
_CHANGEABLE = ("alive", "taste")


class StoryReview:
    """The warnings for a game's own storylets and barks."""

    def __init__(self, logic: Logic, reach: Reach, world: StudyWorld) -> None:
        self._logic, self._reach, self._world = logic, reach, world
        self._all = storylets_of(world.engine.rules).by_id
        self._playable: set[str] = set()
        self._led_to: set[str] = set()
        waiting = list(self._all.values())
        while opened := [each for each in waiting if not self._why_never(each)]:
            for storylet in opened:
                self._playable.add(storylet.id)
                self._led_to.update(sequel for _, sequel in self._ways_on(storylet))
            waiting = [each for each in waiting if each.id not in self._playable]

    def findings(self) -> Iterator[Lint]:
        """Each warning's code, key path and message."""
        rules = self._world.engine.rules
        for storylet in self._world.own_storylets():
            path = "storylets", storylet.id
            if storylet.id not in self._playable:
                message = f"can never play: {self._why_never(storylet)}."
                yield "unplayable-storylet", (*path, "when"), message
                continue
            yield from self._dead_ends(storylet)
            yield from self._empty_roles(path, storylet.rule.cast, storylet.cast, storylet.who)
        for bark in barks_of(rules).ranked:
            if is_own(self._world.rules, "barks", bark.id):
                path = "barks", bark.id
                yield from self._empty_roles(path, bark.rule.cast, bark.cast, bark.who)

    def _domain(self, variable: Variable) -> Range:
        if variable.word == "played" and variable.subject not in self._playable:
            return 0, 0
        return self._reach.domain(variable)

    def _allows(self, formula: Formula) -> bool:
        return can_hold(formula, self._domain)

    def _why_never(self, storylet: Storylet) -> str:
        engine = self._world.engine
        if storylet.chained and storylet.id not in self._led_to:
            return "only a `next` leads to it, and none can be reached"
        owners = [each for id in storylet.who if (each := engine.characters.get(id))]
        owners = [] if storylet.rule.is_alone else owners
        if owners and all(each.player for each in owners):
            return "`who` names only players"
        if storylet.romantic and owners and not any(map(self._may_ever_love, owners)):
            return "it is romantic, and nobody in `who` can have a romance"
        for when in openings_of(self._logic, storylet):
            if not can_hold(when):
                why = contradiction(self._logic, clauses(storylet.when))
                return f"its condition can never hold. {why}".rstrip(".")
            if not self._allows(when):
                return self._why_waiting(when)
        return ""

    def _why_waiting(self, when: Formula) -> str:
        bounds = limits(when, self._domain)
        if any(each.word in ("played", "chose") for each in bounds):
            return f"it waits for a storylet that cannot play before it: {in_words(bounds)}"
        why = beyond_reach(self._reach, when).rstrip(".")
        return f"nothing in the rules brings its condition about: {why}"

    def _may_ever_love(self, who: Character) -> bool:
        rules = self._world.rules
        grows_up = rules.life.ageing or is_adult(self._world.engine, who)
        return who.romanceable and rules.settings.romance and grows_up

    def _ways_on(self, storylet: Storylet) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each `next` that can be taken, after its key."""
        rule = storylet.rule
        if rule.next:
            yield ("next",), rule.next
        for id, choice in rule.choices.items():
            if self._reach.allows(self._logic.condition(choice.requires)):
                if choice.next:
                    yield ("choices", id, "next"), choice.next
                if choice.backfire and choice.backfire.next:
                    yield ("choices", id, "backfire", "next"), choice.backfire.next

    def _dead_ends(self, storylet: Storylet) -> Iterator[Lint]:
        logic, rule, path = self._logic, storylet.rule, ("storylets", storylet.id)
        kept = self._still_true(storylet)
        when = logic.all_of(kept)
        needs = {id: logic.condition(choice.requires) for id, choice in rule.choices.items()}
        locked = [id for id, need in needs.items() if not self._allows(joined(True, [when, need]))]
        if needs and len(locked) == len(needs):
            yield "dead-end", (*path, "choices"), "is a dead end: no choice can ever be picked."
        elif needs and self._may_all_be_locked(storylet, needs.values()):
            message = "can be a dead end: every choice may be locked. Add one with no `requires`."
            yield "dead-end", (*path, "choices"), message
        for id in locked if len(locked) < len(needs) else ():
            why = self._why_locked(rule.choices[id].requires, kept)
            message = f"can never hold as this scene opens. {why}"
            yield "locked-choice", (*path, "choices", id, "requires"), message
        for keys, sequel in self._ways_on(storylet):
            if sequel not in self._playable:
                yield "dead-end", (*path, *keys), f'is a dead end: "{sequel}" can never play.'
        if self._never_ends(storylet):
            message = "goes round for ever: no storylet on the way has a choice or a condition."
            yield "dead-end", (*path, "next"), message

    def _still_true(self, storylet: Storylet) -> list[ast.expr]:
        """The clauses of its condition that hold once it has started."""
        if storylet.opening.results["success"].effects:
            return []
        logic = self._logic
        return [
            each
            for each in clauses(storylet.rule.when)
            if not (storylet.waits and is_date(logic.rules.names, ast.unparse(each)))
            if not any(
                v.word in _CHANGED_BY_A_START and v not in logic.clock.variables
                for v in variables_of(logic.all_of([each]))
            )
        ]

    def _may_all_be_locked(self, storylet: Storylet, needs: Iterable[Formula]) -> bool:
        is_unchanged = not storylet.opening.results["success"].effects
        when = self._logic.condition(storylet.rule.when) if is_unchanged else True
        return self._allows(joined(True, [when, *map(negated, needs)]))

    def _why_locked(self, requires: str, kept: list[ast.expr]) -> str:
        logic, need = self._logic, self._logic.condition(requires)
        if not can_hold(both := joined(True, [logic.all_of(kept), need])):
            return contradiction(logic, [*kept, *clauses(requires)])
        if not self._reach.allows(both):
            return f"In any game, {beyond_reach(self._reach, both)}"
        return f"In any game, {in_words(limits(both, self._domain))}."

    def _never_ends(self, start: Storylet) -> bool:
        at, seen = start, set()
        while at.id not in seen:
            seen.add(at.id)
            rule = at.rule
            if len(results_of(rule)) > 1 or rule.when.strip() or rule.once or not rule.next:
                return False
            at = self._all[rule.next]
        return at is start

    def _empty_roles(
        self, path: tuple[str, str], conditions: dict[str, str], cast: Cast, who: frozenset[str]
    ) -> Iterator[Lint]:
        bounds = {name: self._domain(each) for name, each in self._logic.values.items()}
        for role, text in conditions.items():
            needed = cast.threshold_of(role)
            is_beyond = needed and not any(
                map(needed.is_met, map(int, bounds[needed.dimension.id]))
            )
            if is_beyond or not can_hold(self._logic.condition(text)):
                yield "empty-role", (*path, "cast", role), "nobody can fill it: it can never hold."
            elif not self._is_in_the_cast(role, conditions, who):
                message = "nobody in [characters] can fill it. The game must add someone who can."
                yield "empty-role", (*path, "cast", role), message

    def _is_in_the_cast(self, role: str, conditions: dict[str, str], who: frozenset[str]) -> bool:
        """Whether anyone has the traits, tags and faction that it asks for, if there is a cast."""
        engine, pair = self._world.engine, self._world.pair
        cast = [each for each in engine.everyone if each.named and not each.player]
        lasting = [c for c in clauses(conditions[role]) if self._is_lasting(role, conditions, c)]
        tests = [engine.rules.part(each, (role,)) for each in lasting]
        return not (cast and (tests or who)) or any(
            all(test(pair.values, pair, engine, {role: each}) for test in tests)
            for each in cast
            if who != {each.id}
        )

    def _is_lasting(self, role: str, roles: Collection[str], clause: ast.expr) -> bool:
        """Whether a clause reads only details of the role that no result changes."""
        traits = (each.id for each in references(clause, ()) if each.kind == "trait")
        if any(self._reach.changes("trait", id) for id in traits):
            return False
        compiler = Compiler(self._world.rules.names, roles=tuple(roles))
        compiler.read(ast.unparse(clause))
        words, topics = compiler.reads.words, {each.base for each in compiler.topics}
        owners = {node.id for node in ast.walk(clause) if isinstance(node, ast.Name)}
        is_lasting = all(word.is_about_a_person and word.name not in _CHANGEABLE for word in words)
        return bool(words) and is_lasting and owners == {role} and topics <= _OF_A_PERSON
