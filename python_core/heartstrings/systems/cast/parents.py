"""Gives close family the bond of kin, and checks parents that are set in play."""

from collections.abc import Iterable
from operator import attrgetter

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.kinship import MAX_DEGREE, descendants
from heartstrings.engine.family.relatives import close_kin
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character, People
from heartstrings.rules.families import age_mistake, circles
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.bonds.commands import add_bond, end_barred


def kin_bond(engine: Engine) -> BondType | None:
    """The kind of bond that parents, children and siblings have, if the rules give one."""
    return next((kind for kind in engine.rules.bonds.all if kind.kin), None)


def bind_family(
    engine: Engine, who: Character, before: Iterable[Character] = (), quiet: bool = False
) -> None:
    """Updates bonds after a change of parents. `before` is the close kin before the change."""
    close = close_kin(who)
    if kind := kin_bond(engine):
        for other in before:
            if other not in close:
                end(engine, (other, kind, who), "removed", quiet=True)
        for other in close:
            add_bond(engine, (other, kind, who), "set", quiet)
    for each in who, *descendants(who, MAX_DEGREE):
        end_barred(engine, each, "kin", quiet)


def check_family(who: Character, age: int | None, parents: People) -> None:
    """Raises if someone cannot have this age and these parents. Dead parents are not checked."""
    found = circles([who], lambda each: parents if each is who else each.parents, attrgetter("id"))
    mistakes = [message for _, message in found]
    mistakes += [age_mistake(each.id, each.age, who.id, age) for each in parents if each.present]
    mistakes += [age_mistake(who.id, age, each.id, each.age) for each in who.children]
    if mistake := next(filter(None, mistakes), ""):
        raise HeartstringsError(f"parents: {mistake}")
