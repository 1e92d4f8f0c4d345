"""Plays a bot's calls again in a fresh world: to drop the needless ones, and to show the rest."""

from collections.abc import Callable, Sequence
from math import prod

from heartstrings.analysis.search.bot import Goal
from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.steps import WAIT, Call, Route, Step, label_of
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import DAY, HOUR

NewGame = Callable[[], Game]


def joined(calls: Sequence[Call]) -> list[Call]:
    """The calls, with consecutive waits merged into one."""
    following = [*(each.name for each in calls[1:]), ""]
    return [c for c, name in zip(calls, following, strict=False) if not c.name == name == WAIT]


def played(game: Game, calls: Sequence[Call], goal: Goal) -> bool:
    """Plays calls until the goal holds. False if one is refused, or the goal is not met."""
    for call in calls:
        try:
            if not game.play(call):
                return False
        except HeartstringsError:  # It names someone who is missing from this replay.
            return False
        if call.name != "add_character" and goal.met_by(game):
            return True
    return goal.met_by(game) is not None


def trimmed(
    new_game: NewGame, calls: Sequence[Call], goal: Goal, work: float
) -> tuple[list[Call], float]:
    """The calls less those that the goal can do without, and how much of the `work` it took."""
    best, spent = joined(calls), 0.0
    size = max(1, len(best) // 2)
    while size and spent < work:
        at = len(best) - size
        while at >= 0 and spent < work:
            # A scene's start goes with its end, and a wait is kept unless it is all that goes.
            end = at + size + (best[at + size - 1].name == "start_storylet")
            kept = [
                c for c in best[at:end] if c.name in _SETTING_UP or (c.name == WAIT and size > 1)
            ]
            if len(kept) < len(best[at:end]):
                game = new_game()
                if played(game, joined([*best[:at], *kept, *best[end:]]), goal):
                    best = joined(game.calls)
                spent += game.work
            at = min(at - size, len(best) - size)
        size //= 2
    return best, spent


_SETTING_UP = ("add_character", "set_trait")


def fill_in(route: Route, game: Game, calls: Sequence[Call]) -> bool:
    """Plays a route in a game that is at its start, which gives its steps. False if it fails."""
    usual, route.seed, route.steps = (route.who, route.toward), game.seed(), []
    if game.has_character(route.who):
        route.start = game.relationship(route.who, route.toward).values
    for call in joined(calls):
        step = _step(game, call, usual)
        if not game.play(call) or game.calls[-1].result != call.result != "":
            return False
        step.day, step.result = game.day(), game.calls[-1].result
        step.id = step.result if step.kind == "chat" else step.id
        if game.engine.find(route.who):
            view = game.relationship(route.who, route.toward)
            step.values, step.state = view.values, view.state
            route.start = route.start or view.values
        route.steps.append(step)
    route.verdict, route.days = "found", game.day()
    route.activities = sum(step.is_activity for step in route.steps)
    route.chance = prod((step.chance for step in route.steps), start=1.0)
    count = f"{route.activities} {'activity' if route.activities == 1 else 'activities'}"
    route.message = f"{count}, {f'by day {route.days}' if route.days else 'on the first day'}"
    return True


def _step(game: Game, call: Call, usual: tuple[str, ...]) -> Step:
    if call.name == WAIT:
        until, minutes = call.args[0], call.args[0] - game.time()
        day, minute = game.engine.clock.day_of(until), until % DAY
        label = f"Wait until day {day}, {minute // HOUR:02}:{minute % HOUR:02}"
        return Step("wait", "", label, WAIT, [minutes], minutes=minutes)
    deed = game.deed_of(call)
    label = label_of(game.engine.rules, call, deed.id if deed else "", usual)
    id = call.name if not deed else deed.id.split(":")[1] if ":" in deed.id else deed.id
    args = [list(each) if isinstance(each, tuple) else each for each in call.args]
    return Step(call.kind, id, label, call.name, args, "", game.chance(call), options=call.options)
