"""Replays a route from the state map, forcing each roll to the result that the route expects."""

from heartstrings.analysis.search.game import Game, lucky_game
from heartstrings.analysis.search.steps import WAIT, Call
from heartstrings.bridge import routes
from heartstrings.engine.outcome import Outcome
from heartstrings.errors import HeartstringsError
from heartstrings.rules import Rules
from heartstrings.world import World


def new_world(rules: Rules, route: routes.Route) -> World:
    """The world that the search began with. The route may be about someone not in the cast."""
    return lucky_game(rules, route.who, seed=route.seed)


def take(world: World, step: routes.Step) -> Outcome:
    """Makes a step's call in such a world, as the search made it."""
    assert isinstance(world, Game)
    if step.call == WAIT:
        return routes.take(world, step)
    args = tuple(tuple(each) if isinstance(each, list) else each for each in step.args)
    given, tag = tuple(step.options.get("args", {}).items()), step.options.get("tag", "")
    outcomes: list[Outcome] = []
    world.on_call = lambda _, outcome: outcomes.append(outcome)
    try:
        world.play(Call(step.call, args, given, tag, step.result))
    except (HeartstringsError, KeyError):  # The rules have since lost what it names.
        outcomes.clear()
    # A refusal changes nothing, so the plain call can say why.
    return outcomes[0] if outcomes else routes.take(world, step)
