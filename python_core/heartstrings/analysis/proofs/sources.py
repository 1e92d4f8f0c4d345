"""All that can act on a relationship, gathered from what effects and systems declare."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from heartstrings.analysis.proofs.logic import Formula, Logic
from heartstrings.engine.activity import SUCCESS, Activity, Result
from heartstrings.engine.compiled import CompiledRules
from heartstrings.engine.effects.effect import VALUE, Change
from heartstrings.engine.engine import Engine
from heartstrings.rules.names import PROMISE, state_memory


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """Something that can happen again and again, while its gate holds.

    Attributes:
        changes: What it can do; None if that is not declared, so that it may do anything.
        romantic: Whether it is refused where romance is shut off.
    """

    changes: list[Change] | None
    gate: Formula = True
    romantic: bool = False


def results_of(activity: Activity) -> list[Result]:
    """The ways in which it can turn out."""
    certain = activity.chance is None and SUCCESS in activity.results
    is_gift = activity.id != activity.counter
    return [activity.results[SUCCESS]] if certain and not is_gift else [*activity.results.values()]


def activity_source(logic: Logic, activity: Activity, result: Result) -> Source:
    """One result of an activity, with what the pipeline itself records of it."""
    changes = _declared(result)
    if changes is not None:
        changes += [
            Change("times", activity.counter, 1, adds=True),
            *(Change("habit", tag, True) for tag in activity.tags),
            *(Change("remembers", memory, True) for memory in activity.first_memories),
        ]
    return Source(changes, logic.condition(*activity.requires), activity.romantic)


def state_sources(logic: Logic) -> Iterator[Source]:
    """Entering each state."""
    for state in logic.ranked:
        marks = [Change("unlocked", state, True), Change("remembers", state_memory(state), True)]
        yield Source([Change("state", "", state), *marks], logic.entry(state))


def every_source(
    logic: Logic, engine: Engine, only: Iterable[tuple[Activity, Result]] | None = None
) -> list[Source]:
    """What can happen between any two, short of the game calling `adjust` or `set_value`.

    Args:
        logic: The rules' conditions.
        engine: Any world under the rules.
        only: The only results of activities to allow for. Then nobody else acts, either.
    """
    rules = engine.rules
    deeds = [(deed, result) for deed in rules.deeds.values() for result in results_of(deed)]
    sources = [*state_sources(logic), _game_calls(rules)]
    for deed, result in deeds if only is None else only:
        source = activity_source(logic, deed, result)
        is_exact = deed.id in rules.activities and not deed.mutual
        changes = source.changes and _widened(rules, result, source.changes, is_exact)
        sources.append(Source(changes, source.gate, source.romantic))
    if only is not None:  # A promise that is made goes on to be kept or broken.
        made = {c.subject for each in sources for c in each.changes or () if c.word == "promised"}
        for result in (
            r for id in sorted(made) for r in rules.deeds[PROMISE + id].results.values()
        ):
            changes = _declared(result)
            sources.append(Source(changes and _widened(rules, result, changes, False)))
    of_deeds = {result for deed in rules.deeds.values() for result in deed.results.values()}
    for result in rules.results.values():
        if result not in of_deeds:
            changes = _declared(result)
            sources.append(Source(changes and _widened(rules, result, changes, False)))
    for system in engine.systems.values():
        declared = system.can_change()
        changes = None if declared is None else list(declared)
        sources.append(Source(changes and [c for c in changes if only is None or not c.elsewhere]))
    return sources


def given_by_rules(rules: CompiledRules, word: str) -> set[str]:
    """The flags, memories or the like that some result gives. Spending alone does not count."""
    effects = (effect for result in rules.results.values() for effect in result.effects)
    return {
        change.subject
        for effect in effects
        for change in effect.can_change() or ()
        if change.word == word and not (change.adds and int(change.to or 0) < 0)
        if word == "flag" or change.to
    }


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


def _widened(
    rules: CompiledRules, result: Result, changes: list[Change], is_exact: bool
) -> list[Change]:
    """An amount that anything can enlarge becomes `elsewhere`, so that no gate limits it."""
    widened = []
    for change in changes:
        if change.word != VALUE or not change.adds or not isinstance(change.to, int):
            widened.append(change)
            continue
        dimension, keys = rules.dimension[change.subject], (result.cause.subject, *result.tags)
        gain = dimension.is_gain(change.to)
        tables = [trait.gains if gain else trait.losses for trait in rules.tables.traits.values()]
        scales = [each[key] for each in tables for key in (*keys, dimension.id) if key in each]
        grows = any(abs(scale) > 1 for scale in scales) or (gain and dimension.gain_scales)
        widened.append(change._replace(elsewhere=True) if grows or not is_exact else change)
        if any(scale < 0 for scale in scales):
            widened.append(change._replace(to=-change.to, elsewhere=True))
    return widened
