"""What can fill a storylet's roles or empty them, so that only those are cast again."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.rules.conditions.compiler import reads_of
from heartstrings.rules.conditions.words import OTHER, PERSON, SELF
from heartstrings.rules.names import EACH
from heartstrings.rules.topics import (
    ANYONE,
    AWAY,
    BOND,
    DETAILS,
    FACTION,
    FEELINGS,
    OWN,
    PRESENCE,
    RECORD,
    Topic,
)
from heartstrings.systems.promises.system import PROMISES
from heartstrings.systems.storylets.casting import Threshold, feeling_in
from heartstrings.systems.storylets.compiled import Storylet, sequels_of, storylets_of


class CastInputs:
    """Masks of storylets, by what their casts and their openings depend on.

    Attributes:
        thresholds: By dimension, each threshold on a feeling to or from `self` or `other`.
        bounds: By dimension, each other number that a `feels` is compared with. None is any.
        by_topic: The storylets to cast again when a topic changes for anyone.
        by_own_topic: The same, when it changes for the NPC or the player.
        by_bonded_topic: The same, when it changes for someone who has a bond with the NPC.
        by_pair: Those with a role that reads the pair itself.
        by_acquaintance: Those with a role that someone can fill by meeting the player.
    """

    def __init__(self, rules: CompiledRules) -> None:
        self._rules = rules
        self.thresholds: dict[int, dict[Threshold, int]] = {}
        self.bounds: dict[int, dict[float | None, int]] = {}
        self.by_topic: dict[Topic, int] = defaultdict(int)
        self.by_own_topic: dict[Topic, int] = defaultdict(int)
        self.by_bonded_topic: dict[Topic, int] = defaultdict(int)
        self.by_pair = self.by_acquaintance = 0
        # A `next` hands its cast on untested, so those people may have no bond with the NPC.
        self._sequels = {id for rule in rules.tables.storylets.values() for id in sequels_of(rule)}
        for storylet in (each for each in storylets_of(rules).ranked if not each.is_alone):
            self._add_roles(storylet)
            for clause in storylet.cast.other_clauses:
                self._add_clause(storylet, clause)
            if storylet.opening.guards:
                for topic in BOND, DETAILS, PROMISES.topic:
                    self.by_own_topic[topic] |= storylet.bit

    def _add_roles(self, storylet: Storylet) -> None:
        cast, bit = storylet.cast, storylet.bit
        if cast.names:
            self.by_topic[FACTION] |= bit  # It moves the values of those with no record.
            self.by_topic[AWAY] |= bit
        if cast.has_couples:
            self.by_topic[DETAILS] |= bit
        for needed in map(cast.threshold_of, cast.names):
            if needed is None:
                self.by_topic[PRESENCE] |= bit
                self.by_acquaintance |= bit
            elif needed.anchor in (SELF, OTHER):
                masks = self.thresholds.setdefault(needed.dimension.index, {})
                masks[needed] = masks.get(needed, 0) | bit
                self.by_own_topic[BOND] |= bit
            else:
                self._add_bound(needed.dimension.id, needed.bound, bit)
                self.by_topic[BOND] |= bit

    def _add_clause(self, storylet: Storylet, clause: ast.expr) -> None:
        names, bit = self._rules.names, storylet.bit
        reads = reads_of(names, ast.unparse(clause), storylet.cast.names)
        topics, bounds = reads.topics, list(_bounds_in(self._rules, clause))
        if bounds and all(each.base is not RECORD for each in topics):
            # Bounds wake it far less often than every change of a value would.
            topics = {each for each in topics if each.base is not FEELINGS}
        # ANYONE in a topic is a role, except for presence, a count, or an id that is worked out.
        has_others = any(getattr(node, "id", "") in (EACH, PERSON) for node in ast.walk(clause))
        is_among_bonds = storylet.cast.is_among_bonds() and not has_others
        is_among_bonds &= storylet.id not in self._sequels
        for topic in topics:
            if is_among_bonds and topic.people.count(ANYONE) == 1 and topic.kind is not PRESENCE:
                of_role = (OWN if each == ANYONE else ANYONE for each in topic.people)
                self.by_bonded_topic[topic.base.about(*of_role)] |= bit
            else:
                (self.by_own_topic if OWN in topic.people else self.by_topic)[topic] |= bit
        for dimension, bound in bounds:
            self._add_bound(dimension, bound, bit)
        self.by_pair |= bit * bool(reads.dimensions or reads.own_words)

    def _add_bound(self, dimension: str, bound: float | None, bit: int) -> None:
        masks = self.bounds.setdefault(self._rules.dimension[dimension].index, {})
        masks[bound] = masks.get(bound, 0) | bit


@compiled_once
def cast_inputs_of(rules: CompiledRules) -> CastInputs:
    """The masks for these rules."""
    return CastInputs(rules)


def _bounds_in(rules: CompiledRules, clause: ast.expr) -> Iterator[tuple[str, float | None]]:
    """Each dimension read of another pair, with each number that it is compared with, or None."""
    neighbours: dict[ast.AST, list[ast.expr]] = defaultdict(list)
    for node in ast.walk(clause):  # A comparison comes before the calls in it.
        match node:
            case ast.Compare(left=left, comparators=rights):
                for a, b in pairwise([left, *rights]):
                    neighbours[a].append(b)
                    neighbours[b].append(a)
            case _ if felt := feeling_in(rules, node):
                for bound in [_number(each) for each in neighbours[node]] or [None]:
                    yield felt[1].id, bound


def _number(node: ast.expr) -> float | None:
    try:
        return float(ast.literal_eval(node))
    except (ValueError, TypeError):
        return None
