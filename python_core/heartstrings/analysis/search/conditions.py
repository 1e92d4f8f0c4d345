"""Plans for conditions: all of some tests, any of them, and the best of several people."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.needs import Group, Leaf, Need, Roles, Test, Want
from heartstrings.analysis.search.plans import (
    DONE,
    IMPOSSIBLE,
    NO_WAY,
    Cause,
    Focus,
    Plan,
    Scope,
    Trust,
    all_of,
    together,
)
from heartstrings.analysis.search.ways import ways_of
from heartstrings.engine.compiled.effect import ATTRIBUTE, VALUE
from heartstrings.model.character import Character
from heartstrings.rules.conditions.words import DATE, TIME, WORDS

T = TypeVar("T")

FIXED_WORDS = frozenset(
    ("id", "player", "tag", "gender", "faction", "leads", "chemistry", "kin", "in_law")
) | {"relation", "age_gap", "attracted_to_other", "item", "item_tag", "taste", "granted"}
"""The words that no move changes."""
MAX_DEPTH = 300
"""How long a chain of scenes, each waiting on the one before, it can follow."""
_FAR = 1e6
# States and scenes that need each other can be tried in very many orders.
_MOST_LOOKS = 50
# The weight of an `or`'s other branches, since another need may bar the nearest one.
_OTHER_WAYS = 0.01
_CLOSE_LOOKS = 8
_DAYS_TO_A_NEW_LOOK = 7
_DEEPEST_WEIGHT = 12
_SIDE_DEPTH = -3


@dataclass(frozen=True, slots=True)
class Style:
    """How a bot plays. Tries differ in it, so that each finds what another misses.

    Attributes:
        noise: How much randomness goes into its choices, from 0 to 1.
        is_eager: Whether it works toward deeds that are still locked, even while others help.
        thrift: It skips deeds that give less than this share of the best deed's gain.
        only: The only deeds that it may do; None is any.
        is_sure: Whether it leaves out what can backfire.
    """

    seed: int = 0
    noise: float = 0.0
    is_eager: bool = False
    thrift: float = 0.0
    only: frozenset[str] | None = None
    is_sure: bool = False


class ConditionPlanner:
    """Works back from a condition to its leaves.

    Attributes:
        is_thorough: Whether to work toward locked deeds now, even if others are open.
    """

    def __init__(self, game: Game, style: Style) -> None:
        self.game, self.engine, self.style = game, game.engine, style
        self.ways, self.random = ways_of(game.engine), Random(style.seed)
        self.is_thorough = False
        self._under_way: set[object] = set()
        self._biases: dict[object, float] = {}
        self._picks: dict[object, tuple[Any, int]] = {}
        self._looks: Counter[object] = Counter()

    def start_afresh(self) -> None:
        """Forgets what it has worked out, as the world has changed."""
        self._looks.clear()

    @property
    def depth(self) -> int:
        """How many conditions are waiting on the one that is being planned for."""
        return len(self._under_way)

    def leaf(self, leaf: Leaf, want: Want, scope: Scope, test: Test) -> Plan:
        """How to change one thing that a test reads."""
        raise NotImplementedError

    def scope(self, who: Character, toward: Character, roles: Roles | None = None) -> Scope:
        """A scope with no args."""
        return Scope(who, toward, roles or {}, self.engine.rules.nothing_given)

    def context(self, scope: Scope) -> tuple[Any, ...]:
        """The arguments of a compiled condition. It reads the scope's args until the next call."""
        pair, self.engine.given = self.game.pair(scope.who, scope.toward), scope.given
        return pair.values, pair, self.engine, scope.roles

    def need(self, text: str, scope: Scope, holds: bool = True) -> Need:
        """A condition, which may name the scope's roles."""
        return self.ways.needs.of(text, tuple(scope.roles), holds)

    def condition(self, need: Need, scope: Scope) -> Plan:
        """How to make it hold."""
        if need.holds(*self.context(scope)):
            return DONE
        key = need, scope.who, scope.toward, *scope.roles.values()
        if key in self._under_way or self.depth > MAX_DEPTH:  # It depends on itself.
            return NO_WAY
        self._looks[key] += 1
        if self._looks[key] > _MOST_LOOKS:
            return NO_WAY
        self._under_way.add(key)
        plan = self._failing(need, scope)
        self._under_way.remove(key)
        return plan._replace(focuses=(Focus(self.depth, need, scope), *plan.focuses))

    def side_moves(self, need: Need, scope: Scope, but: str) -> Plan:
        """Moves toward an optional test that would help, by any subject except `but`."""
        key = need, scope.who, scope.toward
        if not isinstance(need, Test) or key in self._under_way or need.holds(*self.context(scope)):
            return DONE
        self._under_way.add(key)
        wants = [each for each in need.wants(*self.context(scope)) if each[0].subject != but]
        plans = [self.leaf(leaf, want, scope, need) for leaf, want in wants]
        self._under_way.remove(key)
        moves = (move for each in plans if each.is_possible for move in each.moves)
        measured = tuple(each._replace(trust=Trust.MEASURED) for each in moves)
        return Plan(0, measured, (Focus(_SIDE_DEPTH, need, scope),))

    def score(self, focuses: Sequence[Focus]) -> float:
        """The weighted distance of the focuses from holding. Prerequisites weigh the most."""
        return sum(
            4.0 ** min(depth, _DEEPEST_WEIGHT) * self.distance(need, self.context(scope))
            for depth, need, scope in focuses
        )

    def distance(self, need: Need, context: tuple[Any, ...]) -> float:
        """Roughly how many moves a need is from holding, ignoring what those moves require."""
        if isinstance(need, Group):
            parts = [self.distance(each, context) for each in need.parts]
            least = min(parts, default=_FAR)
            if need.needs_all or not least:
                return sum(parts) * need.needs_all
            return least + _OTHER_WAYS * sum(each for each in parts if each < _FAR)
        if need.holds(*context):
            return 0.0
        if all(map(self._is_fixed, need.leaves)):
            return _FAR
        return need.gap(*context) / self.step_of(need.leaves[0]) if need.gap else 1.0

    def step_of(self, leaf: Leaf) -> float:
        """About the most that one move changes a number."""
        if leaf.word == VALUE:
            return self.ways.largest[leaf.subject]
        word = WORDS.get(leaf.word)
        return 0.1 if word and word.type == "number" and not word.is_whole else 1

    def bias(self, key: object) -> float:
        """What multiplies the cost of one alternative, throughout a playthrough."""
        if not self.style.noise:
            return 1.0
        if key not in self._biases:
            self._biases[key] = 2 ** (self.style.noise * (6 * self.random.random() - 3))
        return self._biases[key]

    def cheapest(self, plans: Sequence[tuple[object, Plan]]) -> Plan:
        """The cheapest of some `(key, plan)` alternatives. The key selects its bias."""
        best = min(plans, key=lambda each: self._rank(*each), default=(None, NO_WAY))
        return best[1]

    def pick(
        self,
        key: object,
        options: Sequence[T],
        plan: Callable[[T], Plan],
        distance: Callable[[T], float] | None = None,
    ) -> tuple[T | None, Plan]:
        """The best option, such as whom to court. The pick is reused for days while possible."""
        if len(options) < 2:
            return (options[0], plan(options[0])) if options else (None, NO_WAY)
        today = self.engine.clock.day
        if key in self._picks and (picked := self._picks[key][0]) in options:
            made, day = plan(picked), self._picks[key][1]
            if day == today or (made.is_possible and today < day + _DAYS_TO_A_NEW_LOOK):
                return picked, made
        if distance and len(options) > _CLOSE_LOOKS:
            options = sorted(options, key=lambda e: (1 + distance(e)) * self.bias((key, e)))
        found: list[tuple[T, Plan]] = []
        for each in options[: 5 * _CLOSE_LOOKS]:
            found.append((each, plan(each)))
            if not found[-1][1].cost or sum(p.is_possible for _, p in found) == _CLOSE_LOOKS:
                break
        self.game.work += len(found)
        picked, made = min(found, key=lambda each: self._rank((key, each[0]), each[1]))
        self._picks[key] = picked, today
        return picked, made

    def _rank(self, key: object, plan: Plan) -> tuple[bool, float, int]:
        """A plan's sort key. Of two dead ends, the longer chain of causes explains more."""
        if plan.is_possible:
            return False, plan.cost * self.bias(key), 0
        return True, plan.cost // IMPOSSIBLE, -len(plan.why)

    def _failing(self, need: Need, scope: Scope) -> Plan:
        if isinstance(need, Test):
            wants = list(need.wants(*self.context(scope)))
            plans = [(leaf, self.leaf(leaf, want, scope, need)) for leaf, want in wants]
            are_gradual = all(leaf.word == VALUE for leaf, _ in plans)
            plan = together([p for _, p in plans]) if are_gradual else self.cheapest(plans)
            is_shown = wants and wants[0][0].word not in (TIME, DATE)
            now = wants[0][1].now if is_shown and (need.gap or len(wants) == 1) else None
            return plan.because(Cause(need.text, None if isinstance(now, bool) else now))
        failing = [each for each in need.parts if not each.holds(*self.context(scope))]
        plans_of_parts = [(each, self._failing(each, scope)) for each in failing]
        if need.needs_all:
            return all_of(plan for _, plan in plans_of_parts)
        best = self.cheapest(plans_of_parts)
        others = [plan for _, plan in plans_of_parts if plan is not best and _is_measured(plan)]
        return best._replace(moves=together([best, *others]).moves) if _is_measured(best) else best

    def _is_fixed(self, leaf: Leaf) -> bool:
        if leaf.word == "trait":
            return not self.ways.by_change.get(("trait", leaf.subject))
        if leaf.word != ATTRIBUTE:
            return leaf.word in FIXED_WORDS
        is_changed = self.ways.by_change.get((ATTRIBUTE, leaf.subject))
        return not (is_changed or self.ways.values.is_set_by_game(ATTRIBUTE, leaf.subject))


def _is_measured(plan: Plan) -> bool:
    return plan.is_possible and all(each.trust == Trust.MEASURED for each in plan.moves)
