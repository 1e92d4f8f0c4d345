"""Finds the third parties of a storylet or a bark."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.pairs.values import value_between
from heartstrings.model.character import Character, by_serial
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiled
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.conditions.questions import Question, asks_about, question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.conditions.words import OTHER, SELF

MAX_TRIES = 20_000
"""A search for several roles that cannot all be filled gives up after this many people."""


class Threshold(NamedTuple):
    """A clause such as `feels(rival, romance, self) >= 40`, which no stranger meets.

    Attributes:
        anchor: The other end: `self`, `other` or an earlier role.
        felt_by_role: Whether it is the role's feeling for the anchor, and not the reverse.
        sign: 1 if the value must be at least `bound`, and −1 if at most.
    """

    anchor: str
    felt_by_role: bool
    dimension: Dimension
    sign: int
    bound: int

    def is_met(self, value: int) -> bool:
        """Whether this value is enough."""
        return (value - self.bound) * self.sign >= 0


@dataclass(slots=True)
class _Role:
    name: str
    tests: list[Compiled[bool]] = field(default_factory=list)
    threshold: Threshold | None = None
    courts: list[str] = field(default_factory=list)
    takes_dead: bool = False
    takes_away: bool = False
    takes_unsimulated: bool = True
    is_bonded: bool = False
    """Whether its condition needs a bond with `self`."""

    def is_open_to(self, who: Character) -> bool:
        """The dead and those who are away have it only if its condition asks about that."""
        if who.present:
            return (self.takes_away or not who.away) and (who.simulated or self.takes_unsimulated)
        return self.takes_dead and who.died is not None


class Cast:
    """The roles of one storylet or bark.

    Args:
        rules: The compiled rules.
        conditions: Each role's.
        couples: Roles, `self` and `other`, in twos between whom romance must be possible.

    Attributes:
        key: The same for two casts that find the same people.
        other_clauses: Those of its conditions' clauses that are no role's threshold.
    """

    def __init__(
        self,
        rules: CompiledRules,
        conditions: Mapping[str, str],
        couples: Collection[tuple[str, str]] = (),
    ) -> None:
        self.names = names = tuple(conditions)
        self.key = repr((conditions, couples))
        self.has_couples, self._conditions = bool(couples), conditions
        self.other_clauses: list[ast.expr] = []
        self._roles, order = [_Role(name) for name in names], (SELF, OTHER, *names)
        for place, text in enumerate(conditions.values()):
            for clause in clauses(text):  # Each is tested as soon as all that it names are cast.
                named = (node.id for node in ast.walk(clause) if isinstance(node, ast.Name))
                role = self._roles[max([place, *(names.index(n) for n in named if n in names)])]
                role.tests.append(rules.part(clause, names))
                role.is_bonded |= _bond_between(clause) == {SELF, role.name}
                for each in self._roles:
                    each.takes_dead |= asks_about(clause, each.name, "alive")
                    each.takes_away |= asks_about(clause, each.name, "away")
                if not role.threshold and (
                    threshold := _threshold(rules, role.name, order, clause)
                ):
                    role.threshold = threshold
                else:
                    self.other_clauses.append(clause)
        for couple in couples:
            first, last = sorted(couple, key=order.index)
            if last in names:
                self._roles[names.index(last)].courts.append(first)

    def keep_to_the_town(self) -> None:
        """Keeps every role from characters who are not `simulated`."""
        for role in self._roles:
            role.takes_unsimulated = False

    def conditions_so_far(self) -> Iterator[tuple[str, str]]:
        """Each role, with all the clauses that name no later one."""
        every = [clause for text in self._conditions.values() for clause in clauses(text)]
        for place, role in enumerate(self.names):
            later = {*self.names[place + 1 :]}
            known = (
                c for c in every if later.isdisjoint(getattr(n, "id", "") for n in ast.walk(c))
            )
            yield role, " and ".join(f"({ast.unparse(each)})" for each in known)

    def is_among_bonds(self) -> bool:
        """Whether every role goes to someone who has a bond with `self`."""
        return all(role.is_bonded for role in self._roles)

    def threshold_of(self, role: str) -> Threshold | None:
        """The feeling by which one role is found, if any."""
        return self._roles[self.names.index(role)].threshold

    def fill(self, engine: Engine, pair: Pair, given: Roles | None = None) -> Roles | None:
        """Someone for each role, or None. Those who are `given` keep theirs, untested."""
        people = {SELF: pair.who, OTHER: pair.toward}
        for role in self._roles if given else ():
            if given and (each := given.get(role.name)) and (each.present or role.is_open_to(each)):
                people[role.name] = each
        unfilled = [role for role in self._roles if role.name not in people]
        if not _search(engine, pair, unfilled, people, iter(range(MAX_TRIES, 0, -1))):
            return None
        roles = {name: people[name] for name in self.names}
        return roles if not given or self.allows(engine, pair.who, pair.toward, roles) else None

    def allows(self, engine: Engine, who: Character, toward: Character, roles: Roles) -> bool:
        """Whether romance is still possible for those of them whose roles need it."""
        people = {SELF: who, OTHER: toward, **roles}
        return all(_may_court(engine, role, people) for role in self._roles)


def _search(
    engine: Engine,
    pair: Pair,
    roles: list[_Role],
    people: dict[str, Character],
    tries: Iterator[int],
) -> bool:
    if not roles:
        return True
    role, taken, values = roles[0], set(people.values()), pair.values
    for candidate in _candidates(engine, role, people):
        if candidate in taken or candidate.player or not role.is_open_to(candidate):
            continue
        if not next(tries, 0):
            break
        people[role.name] = candidate
        for test in role.tests:
            if not test(values, pair, engine, people):
                break
        else:
            if _may_court(engine, role, people) and _search(engine, pair, roles[1:], people, tries):
                return True
    people.pop(role.name, None)
    return False


def _may_court(engine: Engine, role: _Role, people: Roles) -> bool:
    return not any(why_no_courting(engine, people[role.name], people[n]) for n in role.courts)


def _candidates(engine: Engine, role: _Role, people: Roles) -> Iterable[Character]:
    """Who might fill a role: by the feeling that it asks for, or else acquaintances first."""
    bonded = people[SELF].ties if role.is_bonded else None
    if (needed := role.threshold) is None or role.takes_dead:
        living: Iterable[Character] = _circle_first(engine, people[SELF], people[OTHER])
        living = living if bonded is None else sorted(bonded, key=by_serial)
        return chain(living, engine.dead()) if role.takes_dead else living
    anchor, dimension = people[needed.anchor], needed.dimension
    records = anchor.felt_by if needed.felt_by_role else anchor.pairs
    if bonded is not None:
        records = {each: records[each] for each in bonded if each in records}
    index, sign, least = dimension.index, needed.sign, needed.bound * needed.sign
    found = [(v, each) for each, p in records.items() if (v := p.values[index] * sign) >= least]
    for each in anchor.ties:
        if each not in records and (bonded is None or each in bonded):
            ends = (each, anchor) if needed.felt_by_role else (anchor, each)
            if (value := value_between(engine, *ends, dimension) * sign) >= least:
                found.append((value, each))
    found.sort(key=lambda entry: (-entry[0], entry[1].serial))
    return [each for _, each in found]


def _circle_first(engine: Engine, who: Character, player: Character) -> Iterator[Character]:
    circle = {*who.ties, *who.pairs, *who.felt_by}
    yield from sorted(circle, key=by_serial)
    others = {*player.felt_by, *engine.main_cast}
    yield from sorted(others - circle, key=by_serial)


def _bond_between(clause: ast.expr) -> set[str]:
    """The two people whom a clause such as `toward(partner).bond('lover_of')` names, if any."""
    name, args, who, toward = question_in(clause) or Question("", None)
    if name != "bond" or not args or not toward:
        return set()
    return {ast.unparse(who) if who else SELF, ast.unparse(toward)}


def feeling_in(rules: CompiledRules, node: ast.AST) -> tuple[str, Dimension, str] | None:
    """Who feels what toward whom, if a node is `feels(…)` or a value with a name before it."""
    name, args, who, toward = question_in(node) or Question("", None)
    if name == "feels" and args:
        return (
            ast.unparse(args[0]),
            rules.dimension[str(argument_of(args[1]))],
            ast.unparse(args[2]),
        )
    if args is None and name in rules.dimension and (who or toward):
        first = ast.unparse(who) if who else SELF
        second = ast.unparse(toward) if toward else SELF if first == OTHER else OTHER
        return first, rules.dimension[name], second
    return None


def _threshold(
    rules: CompiledRules, role: str, known: Collection[str], clause: ast.expr
) -> Threshold | None:
    match clause:
        case ast.Compare(
            left=left,
            ops=[ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE() as op],
            comparators=[ast.Constant() | ast.UnaryOp(operand=ast.Constant()) as number],
        ) if (felt := feeling_in(rules, left)) and type(bound := ast.literal_eval(number)) is int:
            a, dimension, b = felt
            sign = 1 if isinstance(op, ast.Gt | ast.GtE) else -1
            bound += sign * isinstance(op, ast.Gt | ast.Lt)
            most = rules.bonds.most_for_strangers(dimension.index)
            is_anchored = (a == role) != (b == role) and a in known and b in known
            if is_anchored and (bound - dimension.start) * sign > most:
                return Threshold(b if a == role else a, a == role, dimension, sign, bound)
    return None
