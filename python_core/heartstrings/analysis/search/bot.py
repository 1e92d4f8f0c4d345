"""Plays one game toward one goal: the best move while any helps, and otherwise a wait."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from heartstrings.analysis.search.conditions import MAX_DEPTH, Style
from heartstrings.analysis.search.game import Game, fits_a_trial, toward_arguments
from heartstrings.analysis.search.planner import Planner
from heartstrings.analysis.search.plans import IMPOSSIBLE, NO_WAY, Cause, Focus, Move, Plan, Trust
from heartstrings.analysis.search.steps import WAIT, Call
from heartstrings.engine.compiled.activity import BACKFIRE, SUCCESS
from heartstrings.model.character import Character
from heartstrings.rules.conditions.parser import parse
from heartstrings.systems.storylets.scenes import Scene, SceneSystem

MAX_DAYS = 1000
_TINY = 1e-9
_SETBACKS_A_DAY = 3
# A move stops counting as progress after this many uses, in case it leads in a circle.
_MILESTONES_A_MOVE = 30
_RANDOM_MOVE_CHANCE = 0.3
_EARLY_CALLS = 6
_TRIALS = 24
_FRAMES_A_LEVEL = 30


class Goal(NamedTuple):
    """A condition, for any one of some people toward any one of others.

    Attributes:
        who: Their ids; with none, any NPC. For `toward`, none is any player.
        first: The ids to prefer when the condition holds for several people.
    """

    condition: str
    who: tuple[str, ...] = ()
    toward: tuple[str, ...] = ()
    first: tuple[str, ...] = ()

    def pairs(self, game: Game) -> list[tuple[Character, Character]]:
        """Every pair for whom the condition would meet the goal."""
        engine = game.engine
        anyone = [each for each in engine.countable() if not each.player]
        people = [each for each in map(engine.in_rules, self.who) if each] if self.who else anyone
        if self.first:
            people.sort(key=lambda each: each.entry not in self.first)
        named = [each for each in map(engine.in_rules, self.toward) if each]
        others = named if self.toward else engine.players
        return [(who, toward) for toward in others for who in people if who is not toward]

    def met_by(self, game: Game, strangers: bool = True) -> tuple[str, str] | None:
        """The ids of the first pair for whom it holds. Skipping `strangers` is faster."""
        engine = game.engine
        holds = engine.rules.question(parse(self.condition))
        with engine.counting_once():
            for who, toward in self.pairs(game):
                if not (strangers or self.who or toward in who.pairs):
                    continue
                pair = game.pair(who, toward)
                if holds(pair.values, pair, engine):
                    return who.id, toward.id
        return None


@dataclass(slots=True)
class Nearest:
    """The closest that a bot came to a goal, and what held it back there.

    Attributes:
        ending: What then ruled it out, if anything did.
    """

    cost: float = inf
    why: tuple[Cause, ...] = ()
    who: str = ""
    day: int = 0
    ending: tuple[Cause, ...] = ()


class Bot:
    """One attempt at a goal, in one style."""

    def __init__(self, game: Game, goal: Goal, style: Style) -> None:
        self._game, self._goal, self._style = game, goal, style
        self._planner = Planner(game, style)
        self.nearest = Nearest()
        self._useless: set[object] = set()
        self._spent: Counter[object] = Counter()
        self._milestones: Counter[object] = Counter()

    def pursue(self, should_stop: Callable[[], bool], last_day: int = MAX_DAYS) -> bool:
        """Plays until the goal holds, which it returns, or until it gives up or is stopped."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _FRAMES_A_LEVEL))
        game, clock = self._game, self._game.engine.clock
        usual = game.rules.settings.days_per_week + 2
        plan, least, good_day = self._plan(), inf, clock.day
        while plan.cost:
            if should_stop():
                return False
            if plan.cost < least - _TINY:
                least, good_day = plan.cost, clock.day
            if move := self._next_move(plan, is_stuck=clock.day > good_day + 1):
                before, plan = plan.cost, self._play(move)
                if self._is_a_milestone(move, before, plan.cost):
                    least = inf
                continue
            patience = usual + plan.patience if plan.is_possible else self._style.noise and usual
            day, tomorrow = clock.day, clock.start_of(clock.day + 1)
            if day >= min(last_day, good_day + patience) and plan.wake >= tomorrow:
                return False
            game.play(Call(WAIT, (min(plan.wake, tomorrow),)))
            if clock.day != day:
                self._spent.clear()
            earlier, plan = plan, self._plan()
            if not (earlier.moves or plan.moves) and plan.cost < earlier.cost - _TINY:
                good_day = clock.day  # Time alone is bringing it nearer.
        return True

    def _plan(self, is_thorough: bool = False) -> Plan:
        planner, game = self._planner, self._game
        planner.start_afresh()
        planner.is_thorough = is_thorough
        game.work += 1
        need = planner.ways.needs.of(self._goal.condition)
        picked, plan = planner.pick(
            self._goal,
            self._goal.pairs(game),
            lambda two: planner.condition(need, planner.scope(*two)),
            lambda two: planner.distance(need, planner.context(planner.scope(*two))),
        )
        game.engine.given = game.engine.rules.nothing_given
        if plan.given and not plan.moves:  # No call is left to take them.
            plan = NO_WAY._replace(why=plan.why)
        if plan.cost < self.nearest.cost:
            self.nearest = Nearest(plan.cost, plan.why, picked[0].id if picked else "", game.day())
        self.nearest.ending = (
            () if plan.is_possible or self.nearest.cost >= IMPOSSIBLE else plan.why
        )
        return plan

    def _next_move(self, plan: Plan, is_stuck: bool) -> Move | None:
        if scenes := self._game.open_scenes():
            going_on = tuple(each for each in plan.moves if each.calls[0].kind == "storylet")
            return self._best(plan._replace(moves=going_on)) or self._end_scene(scenes[0])
        is_early = len(self._game.calls) < _EARLY_CALLS
        if move := (self._random_move(plan) if is_early else None) or self._best(plan):
            return move
        if is_stuck or self._style.is_eager:
            move = self._best(self._plan(is_thorough=True))
        return move or (self._random_move(plan) if is_stuck else None)

    def _best(self, plan: Plan) -> Move | None:
        moves = [each for each in plan.moves if self._spent[each.key, each.trust] < each.repeats]
        if sure := next((each for each in moves if each.trust == Trust.SURE), None):
            return sure
        if not moves:
            return None
        focuses, gains = list(plan.focuses), dict[object, float | None]()
        now, helping = self._planner.score(focuses), list[tuple[float, Move]]()
        # What did not help a moment ago comes last, and a long list is tried only in part.
        for move in sorted(moves, key=lambda each: each.key in self._useless):
            is_enough = len(gains) >= _TRIALS or (
                move.key in self._useless and not self._style.is_eager
            )
            if helping and is_enough:
                break
            if move.key not in gains and fits_a_trial(move.calls):
                gains[move.key] = gain = self._gain(move, focuses, now)
                if gain and gain > _TINY:
                    helping.append((gain * self._noise_factor(), move))
        self._useless |= gains.keys() - {move.key for _, move in helping}
        self._game.engine.given = self._game.engine.rules.nothing_given
        if helping:
            return max(helping, key=lambda each: each[0])[1]
        hopes = [m for m in moves if m.trust == Trust.HOPEFUL and gains.get(m.key, 0) == 0]
        hopes = hopes or [each for each in moves if each.trust == Trust.BLIND]
        return min(hopes, key=lambda each: self._spent[each.key, each.trust], default=None)

    def _gain(self, move: Move, focuses: list[Focus], now: float) -> float | None:
        """A move's expected progress on the focuses; None if it must not be made."""
        chance, gain = self._tried(move.calls, focuses, now)
        if gain is None or chance == 1 or gain <= 0:
            return gain
        if self._game.is_lucky:  # Break ties by chance of success.
            return gain * (1 - (1 - chance) * 1e-6)
        *first, roll = move.calls
        other = roll._replace(result=SUCCESS if roll.result == BACKFIRE else BACKFIRE)
        otherwise = self._tried((*first, other), focuses, now)[1] or 0
        return chance * gain + (1 - chance) * otherwise * (1 - self._style.noise)

    def _tried(
        self, calls: Sequence[Call], focuses: list[Focus], now: float
    ) -> tuple[float, float | None]:
        """The chance that they go as hoped, and the gain; None if refused, or someone is lost."""
        game = self._game
        game.engine.given = game.engine.rules.nothing_given
        with game.trying(calls) as chance:
            if not chance or (game.engine.later and not self._style.noise):
                return chance, None
            return chance, now - self._planner.score(focuses)

    def _noise_factor(self) -> float:
        return 1 - self._style.noise * self._planner.random.random() if self._style.noise else 1.0

    def _random_move(self, plan: Plan) -> Move | None:
        """Sometimes a random move, which may get the bot unstuck."""
        planner = self._planner
        if not plan.focuses or planner.random.random() >= _RANDOM_MOVE_CHANCE * self._style.noise:
            return None
        scope = planner.random.choice(plan.focuses).scope
        ways = [each for each in planner.ways.everyday if each.kind != "chat"]
        moves = planner.anything(ways, scope.who, scope.toward, 1).moves
        self._game.engine.given = self._game.engine.rules.nothing_given
        return planner.random.choice(moves) if moves else None

    def _end_scene(self, scene: Scene) -> Move:
        """Ends a scene that has no more to give: by the first choice, or with noise by any."""
        game, toward = self._game, toward_arguments(scene.toward)
        choices = game.engine.system(SceneSystem).choices(scene)
        allowed = [id for id in choices if game.can_choose(id, *toward)]
        if self._style.is_sure:
            allowed = [id for id in allowed if not choices[id].chance]
        call = Call("leave_storylet", toward)
        if allowed and self._spent[scene.storylet, Trust.SURE] < _MILESTONES_A_MOVE:
            id = self._planner.random.choice(allowed) if self._style.noise else allowed[0]
            call = Call("choose", (id, *toward), result=SUCCESS)
        return Move(scene.storylet, (call,))

    def _play(self, move: Move) -> Plan:
        for call in move.calls:
            if not self._game.play(call):
                self._spent[move.key, move.trust] = move.repeats
                break
        return self._plan()

    def _is_a_milestone(self, move: Move, before: float, after: float) -> bool:
        """Whether a move counts as progress. Useless and harmful ones use up their repeats."""
        if abs(after - before) <= _TINY:
            self._spent[move.key, move.trust] += 1
            return False
        if after > before:
            self._spent[move.key, move.trust] += move.repeats / _SETBACKS_A_DAY  # type: ignore[assignment]
        self._milestones[move.key] += 1
        is_needed = move.trust in (Trust.SURE, Trust.BLIND)
        return is_needed and self._milestones[move.key] <= _MILESTONES_A_MOVE
