"""The shortest way to a state or a storylet that the search can find."""

from collections.abc import Collection
from functools import partial

from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.ruling_out import is_ruled_out
from heartstrings.analysis.search.bot import MAX_DAYS, Bot, Goal, Nearest
from heartstrings.analysis.search.conditions import Style
from heartstrings.analysis.search.game import Game, lucky_game
from heartstrings.analysis.search.plans import IMPOSSIBLE
from heartstrings.analysis.search.replaying import NewGame, fill_in, trimmed
from heartstrings.analysis.search.steps import Call, Route
from heartstrings.analysis.search.styles import FOR_FEW_DAYS, FOR_FEW_MOVES, styles
from heartstrings.analysis.study_world import StudyWorld
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.rules.loader import RulesSource
from heartstrings.rules.names import EACH, NOBODY, PLAYER, STORYLET
from heartstrings.world import arguments as check

STEPS = 16_000
MAX_STEPS = 2_000_000
# A route counts as the shortest once this share of the steps has gone by with none shorter.
_POLISHING_SHARE = 1 / 8
_LEAST_TRIES, _MOST_TRIES = 4, 150


def find_route(
    rules: RulesSource,
    state: str,
    who: str | None = None,
    *,
    fewest: str = "days",
    only: Collection[str] | None = None,
    sure: bool = False,
    traits: Collection[str] = (),
    steps: int = STEPS,
) -> Route:
    """The shortest way found for the player to bring someone into a state, from the first morning.

    Args:
        rules: The rules.
        state: The state; or a storylet, with `storylet:` before it if a state has its id.
        who: A member of the cast; else the storylet's own, or a newcomer.
        fewest: "days", and then the fewest activities in those days; or "activities".
        only: The only activities to use. A gift is `gift:` and its item, and a message `chat:` and
            its category, and a storylet `storylet:` and its id.
        sure: Whether to leave out the activities that can backfire.
        traits: Traits to give them first.
        steps: How many moves the search may try.
    """
    loaded = load_rules(rules)
    scene = "" if state in loaded.states else state.removeprefix(STORYLET)
    if not (storylet := loaded.storylets.get(scene)):
        check.entry({**loaded.states, **loaded.storylets}, "state", state)
    check.entry(dict.fromkeys(("days", "activities"), True), "measure", fewest)
    steps = check.whole("steps", steps, 1, MAX_STEPS)
    owners = [id for id in storylet.who if id not in (NOBODY, PLAYER)] if storylet else []
    if who and owners and who not in owners:
        raise HeartstringsError(f'"{scene}" is only for: {", ".join(owners)}.')
    world = StudyWorld(loaded, who or next(iter(owners), None), list(traits))
    for id in only or ():
        check.entry(world.engine.rules.deeds, "activity", id)
    named = [id for id in storylet.toward if id not in (EACH, NOBODY)] if storylet else []
    toward = PLAYER if not named or PLAYER in named else named[0]
    route = Route(state, world.who, "not_found", "", world.relationship(world.who).values)
    if toward == PLAYER and is_ruled_out(Logic(loaded), world, state, scene, only):
        route.verdict = "unreachable"
        route.message = f"Unreachable: nothing in the rules brings {world.who} there."
        return route
    condition = f"played({scene!r})" if storylet else f"self.state == {state!r} and self.alive"
    goal, route.toward = Goal(condition, (world.who,), (toward,)), toward
    new_game = partial(lucky_game, loaded, world.who, list(traits))
    style = Style(only=None if only is None else frozenset([*only, STORYLET + scene]), is_sure=sure)
    search = _Tries(new_game, goal, fewest == "days", steps)
    route.shortest = search.run(style)
    if search.best is None:
        route.message = _why_not(search.nearest, steps)
        return route
    # A route to a storylet ends where it is ready, unless only args can make it so.
    calls = search.best
    if calls and (calls[-1].name, *calls[-1].args[:1]) == ("start_storylet", scene):
        calls = calls if calls[-1].given else calls[:-1]
    if not fill_in(route, new_game(), calls):
        raise HeartstringsError(f'the route found to "{state}" does not replay. Report this.')
    luck = f", with a {route.chance * 100:.3g}% chance that its rolls go well" * (route.chance < 1)
    doubt = "" if route.shortest else "; more steps may find a shorter one"
    route.message += f"{luck}. It is the shortest found{doubt}."
    return route


class _Tries:
    """Tries one goal in many styles, and keeps the best."""

    def __init__(self, new_game: NewGame, goal: Goal, by_days: bool, steps: int) -> None:
        self._new_game, self._goal, self._by_days = new_game, goal, by_days
        self._steps, self._left = steps, float(steps)
        self.best: list[Call] | None = None
        self._rank = (MAX_DAYS + MAX_STEPS, 0, 0.0)
        self.nearest = Nearest()

    def run(self, base: Style) -> bool:
        """Tries styles in turn. True if it stopped because no shorter route was turning up."""
        since, left_then = 0, self._left
        for style in styles(base, FOR_FEW_DAYS if self._by_days else FOR_FEW_MOVES):
            if self._left <= 0:
                return False
            since += 1
            if self._try(style):
                since, left_then = 0, self._left
            is_spent = left_then - self._left > self._steps * _POLISHING_SHARE
            if since >= _MOST_TRIES or (
                since >= _LEAST_TRIES and is_spent and self.best is not None
            ):
                break
        return self.best is not None

    def _try(self, style: Style) -> bool:
        game = self._new_game()
        bot = Bot(game, self._goal, style)

        def should_stop() -> bool:
            is_late = self.best is not None and self._by_days and game.day() > self._rank[0]
            return is_late or game.work > self._left

        is_reached = bot.pursue(should_stop)
        self._left -= game.work
        self.nearest = min(self.nearest, bot.nearest, key=lambda each: each.cost)
        if not is_reached or self._rank_of(game, 2 / 3) >= self._rank:
            return False
        calls, work = trimmed(self._new_game, game.calls, self._goal, max(0, self._left) // 4)
        self._left -= work
        route, game = Route("", self._goal.who[0], "found", "", {}), self._new_game()
        if (
            not fill_in(route, game, calls)
            or (rank := (*self._rank_of(game), -route.chance)) >= self._rank
        ):
            return False
        self.best, self._rank = calls, rank
        return True

    def _rank_of(self, game: Game, share: float = 1) -> tuple[int, int]:
        """A game's rank, lowest best. `share` estimates how many of its moves survive trimming."""
        moves = int(share * sum(each.kind not in ("wait", "story") for each in game.calls))
        return (game.day(), moves) if self._by_days else (moves, game.day())


def _why_not(nearest: Nearest, steps: int) -> str:
    causes = [each.text for each in nearest.why[1:]]
    if nearest.cost < IMPOSSIBLE or not causes:
        return f"Not found within {steps:,} steps."
    return (
        f"Not found. It depends on {', and that on '.join(causes)}, which the search cannot change."
    )
