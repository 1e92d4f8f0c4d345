"""What a marriage does to two families."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.kinship import descendants
from heartstrings.engine.pairs.records import edit_all
from heartstrings.model.character import Character, People


def note_wedding(engine: Engine, a: Character, b: Character) -> None:
    """Their children and grandchildren are step-kin from now on, even after a divorce."""
    for who, other in (a, b), (b, a):
        engine.assign(who, "spouses", (*_without(who.spouses, other), other))
        engine.assign(who, "former_spouses", _without(who.former_spouses, other))
        engine.assign(who, "marriage_ends", _ends_but(who, other))
    _step_kin_changed(engine, a, b)


def note_divorce(engine: Engine, a: Character, b: Character) -> None:
    """Records the two as former spouses."""
    for who, other in (a, b), (b, a):
        engine.assign(who, "former_spouses", (*_without(who.former_spouses, other), other))
    _note_end(engine, a, b)


def note_death(engine: Engine, dead: Character) -> None:
    """Ends the dead character's marriages, without marking the widowed as former spouses."""
    for spouse in dead.spouses:
        if spouse.present and spouse not in dead.former_spouses:
            _note_end(engine, dead, spouse)


def annul(engine: Engine, a: Character, b: Character) -> None:
    """Erases a marriage from both families, as when a patch takes it out of the rules."""
    for who, other in (a, b), (b, a):
        engine.assign(who, "spouses", _without(who.spouses, other))
        engine.assign(who, "marriage_ends", _ends_but(who, other))
    _step_kin_changed(engine, a, b)


def step_kin_of(a: Character, b: Character) -> list[Character]:
    """The descendants who gain step-kin if these two marry."""
    return descendants(a, 2) + descendants(b, 2)


def would_join_a_couple(engine: Engine, a: Character, b: Character) -> bool:
    """Whether a marriage would make step-siblings of two who are together."""
    romantic = engine.rules.bonds.romantic
    return any(own.ties.get(each, 0) & romantic for own in a.children for each in b.children)


def _step_kin_changed(engine: Engine, a: Character, b: Character) -> None:
    if affected := step_kin_of(a, b):
        edit_all(engine, {pair for each in affected for pair in each.records()})
    engine.ancestries.clear()
    if engine.undo is not None:
        engine.undo.append(engine.ancestries.clear)


def _note_end(engine: Engine, a: Character, b: Character) -> None:
    """Records when the marriage ended, so that a later child is no step-child of either."""
    for who, other in (a, b), (b, a):
        engine.assign(who, "marriage_ends", (*_ends_but(who, other), (other, engine.serials)))
    engine.ancestries.clear()


def _ends_but(who: Character, other: Character) -> tuple[tuple[Character, int], ...]:
    return tuple(each for each in who.marriage_ends if each[0] is not other)


def _without(people: People, other: Character) -> People:
    return tuple(each for each in people if each is not other)
