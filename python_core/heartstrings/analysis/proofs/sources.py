"""All that can act on a relationship, gathered from what effects and systems declare."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from heartstrings.analysis.proofs.formulas import Formula, Variable, holds
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.engine.compiled.activity import BACKFIRE, Activity, Result
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.condition_index import is_date
from heartstrings.engine.engine import Engine
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import GIFT, PROMISE, state_memory
from heartstrings.systems.storylets.compiled import Storylet, storylets_of

NEXT = "(next)"
"""Stands, in a `Change`, for a `next` having led to a storylet."""


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """Something that can happen again and again, once its gates can hold.

    Attributes:
        changes: What it can do; None if that is not declared, so that it may do anything.
        gates: What must hold for it, though not all at the same time.
        romantic: Whether it is refused where romance is shut off.
    """

    changes: list[Change] | None
    gates: tuple[Formula, ...] = ()
    romantic: bool = False


def results_of(activity: Activity) -> list[Result]:
    """The ways in which it can turn out."""
    is_certain = activity.chance is None and activity.counter != GIFT
    return [
        each for each in activity.results.values() if not (is_certain and each.name == BACKFIRE)
    ]


def activity_source(logic: Logic, activity: Activity, result: Result) -> Source:
    """One result of an activity, with what the pipeline itself records of it."""
    changes = _declared(result)
    if changes is not None:
        changes += [
            *(Change("times", name, 1, adds=True) for name in activity.counted_as),
            *(Change("habit", tag, True) for tag in activity.tags),
            *(Change("remembers", memory, True) for memory in activity.first_memories),
        ]
    return Source(changes, (logic.condition(*activity.requires),), activity.romantic)


def state_sources(logic: Logic) -> Iterator[Source]:
    """Entering each state."""
    for state in logic.ranked:
        marks = [Change("unlocked", state, True), Change("remembers", state_memory(state), True)]
        yield Source([Change("state", "", state), *marks], (logic.entry(state),))


def every_source(
    logic: Logic, engine: Engine, only: Iterable[tuple[Activity, Result]] | None = None
) -> list[Source]:
    """What can happen between any two, short of the game calling `adjust` or `set_value`.

    Args:
        logic: The rules' conditions.
        engine: Any world under the rules.
        only: The only results of activities to allow for, whoever does them.
    """
    rules = engine.rules
    deeds = [(deed, result) for deed in rules.deeds.values() for result in results_of(deed)]
    sources = [*state_sources(logic), _game_calls(rules), *_inheritance(logic)]
    scenes = dict(_scene_sources(logic, rules))
    for deed, result in deeds if only is None else only:
        source = _with_reversals(rules, result, activity_source(logic, deed, result))
        if (scene := scenes.get(result)) and source.changes is not None:
            changes = [*source.changes, *(scene.changes or ())]
            source = replace(source, changes=changes, gates=source.gates + scene.gates)
        sources.append(source)
    of_deeds = {result for deed in rules.deeds.values() for result in deed.results.values()}
    for result in rules.results.values():
        if result not in of_deeds:
            sources.append(_with_reversals(rules, result, Source(_declared(result))))
    if only is not None:  # A promise that is made goes on to be kept or broken.
        made = {c.subject for each in sources for c in each.changes or () if c.word == "promised"}
        for id in made:
            for result in rules.deeds[PROMISE + id].results.values():
                sources.append(_with_reversals(rules, result, Source(_declared(result))))
    for system in engine.systems.values():
        declared = system.can_change()
        sources.append(Source(None if declared is None else list(declared)))
    return sources


def openings_of(logic: Logic, storylet: Storylet) -> tuple[Formula, ...]:
    """What holds as it starts; and for one that waits, what held on its day."""
    if not storylet.waits:
        return (logic.condition(storylet.when),)
    parts, names = clauses(storylet.when), logic.rules.names
    return tuple(
        logic.all_of(each for each in parts if is_date(names, ast.unparse(each)) == is_dated)
        for is_dated in (False, True)
    )


def led_to(storylet: str) -> Formula:
    """That a `next` has led to it."""
    return holds(Variable(f"a next to {storylet}", word=NEXT, subject=storylet))


def _scene_sources(logic: Logic, rules: CompiledRules) -> Iterator[tuple[Result, Source]]:
    """What each result in a storylet needs and records, beside what any deed's does."""
    for id, storylet in storylets_of(rules).by_id.items():
        gates = (*openings_of(logic, storylet), led_to(id) if storylet.chained else True)
        marks = [Change("played", id, True), Change(NEXT, storylet.rule.next, True)]
        for result in storylet.opening.results.values():
            yield result, Source(marks, gates)
        for name, choice in storylet.choices.items():
            for key, result in choice.results.items():
                sequel = Change(NEXT, storylet.next_after(name, key), True)
                yield result, Source([Change("chose", f"{id}:{name}", True), sequel], gates)


def _declared(result: Result) -> list[Change] | None:
    changes: list[Change] = []
    for effect in result.effects:
        if (declared := effect.can_change()) is None:
            return None
        changes += declared
    return changes


def _game_calls(rules: CompiledRules) -> Source:
    """The game may start any feeling, and give what `[memories]` lists. `Reach` has its flags."""
    feelings = (Change("feeling", name, None) for name in rules.feelings)
    return Source([*feelings, *(Change("remembers", id, True) for id in rules.tables.memories)])


def _inheritance(logic: Logic) -> Iterator[Source]:
    """An heir gets a share of what was felt for the player, on top of their own."""
    for id, rule in logic.rules.dimensions.items():
        for sign, step in (">", 1), ("<", -1):
            if logic.rules.life.legacy and not rule.romantic:
                gate = logic.condition(f"{id} {sign} {rule.start}")
                yield Source([Change(VALUE, id, step, adds=True)], (gate,))


def _with_reversals(rules: CompiledRules, result: Result, source: Source) -> Source:
    """Adds the opposite of each amount that a trait's negative scale can turn round."""
    traits, reversals = rules.tables.traits.values(), []
    for change in source.changes or ():
        if change.word == VALUE and change.adds and isinstance(change.to, int):
            is_gain = rules.dimension[change.subject].is_gain(change.to)
            keys = result.cause.subject, *result.tags, change.subject
            if any((t.gains if is_gain else t.losses).get(k, 0) < 0 for t in traits for k in keys):
                reversals.append(change._replace(to=-change.to))
    return replace(source, changes=source.changes and source.changes + reversals)
