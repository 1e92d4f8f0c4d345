"""Storylets, choices and barks whose condition does not fit the people who have them."""

import ast
from collections.abc import Iterator
from functools import cache

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Subject, assignments_in
from heartstrings.analysis.lint.whereabouts import PLACE_WORDS, Stay, stays_of
from heartstrings.analysis.proofs.formulas import Formula, Range, Variable, hull, joined
from heartstrings.analysis.proofs.reasons import conflict, minimal, quoted
from heartstrings.analysis.proofs.regions import Domain, can_hold, variables_of
from heartstrings.analysis.written import is_in_a_preset
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.engine.condition_index import is_date
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.conditions.questions import asks_about
from heartstrings.rules.conditions.words import COUNT_PEOPLE, OTHER, SELF
from heartstrings.rules.names import ACTOR, EACH, TARGET
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.cast import Stop
from heartstrings.rules.tables.stories import Situation
from heartstrings.systems.storylets.compiled import storylets_of

People = dict[str, list[str]]
"""For a name in a condition, the ids of those whom it may stand for."""


def unfit_cast(subject: Subject) -> Iterator[Lint]:
    """Finds conditions that the starting cast can never meet. A script could still change it."""
    cast, rules = _Cast(subject), subject.rules
    for id, storylet in storylets_of(subject.compiled).by_id.items():
        rule, path = storylet.rule, ("storylets", id)
        parts = [
            c
            for c in clauses(rule.when)
            if not (storylet.waits and is_date(rules.names, ast.unparse(c)))
        ]
        if not rule.is_alone:
            yield from cast.misfits((*path, "when"), rule, parts)
        for name, choice in rule.choices.items():
            yield from cast.misfits(
                (*path, "choices", name, "requires"), rule, clauses(choice.requires)
            )
    for id, bark in rules.barks.items():
        yield from cast.misfits(("barks", id, "when"), bark, clauses(bark.when))


class _Cast:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._logic, self._rules = subject, subject.logic, subject.rules
        self._stays = cache(self._stays_of)
        moves = any(vars(each).get("moves") for _, each in subject.results)
        cast = self._rules.characters
        self._new_homes = [cast[id].home for id in subject.players if moves and id in cast]
        self._swaps = set(_given_either_way(subject))

    def misfits(self, path: Keys, rule: Situation, parts: list[ast.expr]) -> Iterator[Lint]:
        """Each in `who` must be able to meet a `when`, and one of them a choice's `requires`."""
        subject = self._subject
        named = [id for id in rule.who if id in subject.npcs]
        if not (parts and subject.npcs and subject.reach.allows(self._logic.all_of(parts))):
            return
        groups = [[id] for id in named] if named and path[-1] == "when" else [named]
        for group in groups:
            people = {id: [id] for id in subject.npcs if id not in rule.cast}
            people |= {"": group} if group else {}
            if rule.toward and EACH not in rule.toward:
                people[OTHER] = rule.toward
            elif not rule.toward and path[0] == "storylets":
                people[OTHER] = subject.players
            why = self._why_not(parts, people) or self._why_elsewhere(parts, people)
            if why and not is_in_a_preset(path[:2]):
                yield "unfit-cast", path, why

    def _why_not(self, parts: list[ast.expr], people: People) -> str:
        domain = self._domain(people)
        if can_hold(self._logic.all_of(parts), domain):
            return ""
        parts = conflict(self._logic, parts, domain)
        variables = variables_of(self._logic.all_of(parts))
        narrowed = [each for each in variables if domain(each) != self._subject.reach.domain(each)]
        first = (narrowed or variables)[0]
        whom = " or ".join(people.get(first.who, ["any NPC"])) if first.word else "this cast"
        way = "Change the condition, `who`, or their entry under [characters]."
        if first.word == ATTRIBUTE:
            id = first.subject
            way = (
                f"`{id}` is the NPC's, and `other.{id}` the player's. If your scripts set it, give"
                f" attributes.{id} set_by_game = true."
            )
        return f"{quoted(parts)} is never true of {whom}. {way}"

    def _why_elsewhere(self, parts: list[ast.expr], people: People) -> str:
        """Why no schedule puts these people where a condition asks, or "". All need a schedule."""
        logic, domain, cast = self._logic, self._domain(people), self._rules.characters
        group = people.get("") or self._subject.npcs
        asks = any(v.word in PLACE_WORDS and not v.who for v in variables_of(logic.all_of(parts)))
        if not (asks and all(cast[id].schedule in self._rules.schedules for id in group)):
            return ""

        def is_met(some: list[ast.expr]) -> bool:
            when = logic.all_of(some)
            return any(
                self._is_there(id, stay, when, domain) for id in group for stay in self._stays(id)
            )

        if is_met(parts):
            return ""
        parts = minimal(parts, lambda some: not is_met(some))
        whose = f"the schedule of {' or '.join(group)}" if "" in people else "anyone's schedule"
        return f"{whose} never has {quoted(parts)}. Change the condition, or add a stop."

    def _stays_of(self, id: str) -> list[Stay]:
        rule = self._rules.characters[id]
        first = Stop.model_construct(location=rule.location)
        return list(stays_of(self._logic, self._rules.schedules[rule.schedule], first))

    def _is_there(self, id: str, stay: Stay, when: Formula, outer: Domain) -> bool:
        stop, home = stay.stop, self._rules.characters[id].home
        has = {"spot": [stop.spot], "doing": [stop.doing]}
        if stop.location or home:
            has["location"] = [stop.location] if stop.location else [home, *self._new_homes]

        def domain(variable: Variable) -> Range:
            if variable.word in has and not variable.who and variable.form == "equals":
                return hull(map(variable.reading, has[variable.word]))
            return stay.times if variable == self._logic.clock.time else outer(variable)

        return can_hold(joined(True, [when, stay.days]), domain)

    def _domain(self, people: People) -> Domain:
        reach = self._subject.reach

        @cache
        def domain(variable: Variable) -> Range:
            ids = people.get(variable.who)
            if variable.word == ATTRIBUTE and (ids or not variable.who):
                return self._attribute(variable, ids)
            if not variable.word and variable.source.startswith(f"{COUNT_PEOPLE}("):
                return self._count(variable)
            facts = [self._fact(variable, id) for id in ids or ()]
            known = [each for each in facts if each is not None]
            if not known or len(known) < len(facts):
                return reach.domain(variable)
            return hull(map(variable.reading, known))

        return domain

    def _attribute(self, variable: Variable, ids: list[str] | None) -> Range:
        """An attribute's range for these people. Players count as actors, and NPCs as targets."""
        subject = self._subject
        is_player = bool(ids) and set(ids or ()) <= set(subject.players)
        is_npc = not ids or set(ids).isdisjoint(subject.players)
        others = set(self._rules.characters) - set(ids) - {*subject.players} if ids else set()
        if variable.subject not in self._swaps:
            others |= {TARGET, SELF} if is_player else {ACTOR} if is_npc else set()
        changes = [
            c for c in subject.reach.changes(ATTRIBUTE, variable.subject) if c.who not in others
        ]
        return subject.reach.stored.domain(variable, changes, ids)

    def _count(self, variable: Variable) -> Range:
        """The range of a `count`. If it asks for a tag, at most the cast who have that tag."""
        node = parse(variable.source)
        if not (isinstance(node, ast.Call) and variable.form == "number"):
            return variable.bounds
        fits = self._logic.all_of(node.args)
        tags = {each.subject for each in variables_of(fits) if each.word == "tag"}
        if not tags or tags & set(self._rules.crowd.tags) or can_hold(fits, _untagged):
            return variable.bounds
        has_players = asks_about(node, EACH, "player")
        counted = [*self._subject.npcs, *self._subject.players * has_players]
        count = sum(can_hold(fits, self._domain({EACH: [id]})) for id in counted)
        return (0, count) if count else variable.bounds

    def _fact(self, variable: Variable, id: str) -> bool | int | str | None:
        """What a word gives for someone, if no rule changes that."""
        if not (rule := self._rules.characters.get(id)) or (
            id in self._subject.players and self._rules.life.ageing
        ):
            return None
        is_npc = id in self._subject.npcs
        can_change = self._subject.ungated.changes("trait", variable.subject)
        facts: dict[str, bool | int | str | None] = {"id": id, "player": not is_npc}
        if is_npc:  # A script often describes the player.
            facts |= {
                "tag": variable.subject in rule.tags,
                "trait": None if can_change else variable.subject in rule.traits,
                "gender": rule.gender or None,
                "faction": rule.faction or None,
                "age": None if self._rules.life.ageing else rule.age,
            }
        return facts.get(variable.word)


def _untagged(variable: Variable) -> Range:
    return (0, 0) if variable.word == "tag" and variable.who == EACH else variable.bounds


def _given_either_way(subject: Subject) -> Iterator[str]:
    """The attributes that a result gives where an NPC may be the actor, or a player the target."""
    for path, result in subject.results:
        entry = getattr(subject.rules, str(path[0]), None)
        entry = vars(entry[path[1]]) if isinstance(entry, dict) else {}
        if not entry or any(entry.get(key) for key in ("inclination", "mutual", "toward")):
            yield from (each.id for key in ("sets", "adds") for each in assignments_in(result, key))
