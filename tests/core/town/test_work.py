"""Village's trades and ambitions."""

from heartstrings import World
from tests.core.helpers import feel, village_with


def person(trade, ambition):
    attributes = f'{{ preset_trade = "{trade}", preset_ambition = "{ambition}" }}'
    return village_with(f"characters.ana.attributes = {attributes}")


def test_everyone_has_a_trade_and_an_ambition_and_children_tend_to_a_parents_trade():
    world = World("village", seed=1)
    world.populate(400)
    trades = {id: world.attribute(id, "preset_trade") for id in world.characters()}
    del trades["player"]
    assert len(set(trades.values())) == 8
    assert all(world.attribute(id, "preset_ambition") for id in trades)
    parents = {id: [r.who for r in world.family(id) if r.relation == "parent"] for id in trades}
    follows = [trades[id] in map(trades.get, own) for id, own in parents.items() if own]
    assert 0.55 < sum(follows) / len(follows) < 0.85


def test_left_to_themselves_some_win_their_ambition_and_some_give_it_up():
    world = World("village", seed=1)
    for id in (people := [f"npc_{number}" for number in range(40)]):
        world.add_character(id)
        world.meet(id)
    world.advance_days(448)
    assert {-3, 6} <= {world.attribute(id, "preset_progress") for id in people}


def test_a_smith_asks_for_help_and_help_moves_their_ambition_on():
    world = person("smith", "house")
    world.meet("ana")
    feel(world, "ana", friendship=40)
    while "preset_smith_needs_help" not in world.ready_storylets("ana"):
        assert world.evaluate("day", "ana") < 60
        world.advance_days(1)
    before = world.attribute("ana", "preset_progress")
    world.start_storylet("preset_smith_needs_help", "ana")
    world.choose("help")
    assert world.attribute("ana", "preset_progress") == before + 1
    assert world.value("ana", "respect") == 10


def test_an_insult_is_judged_by_what_it_does_to_their_ambition():
    for ambition, progress in ("standing", -1), ("travel", 0):
        world = person("smith", ambition)
        world.perform("say_something_rude", "ana")
        assert world.attribute("ana", "preset_progress") == progress
