"""What the debugger reads from a game."""

from heartstrings import World
from heartstrings.bridge.watching import MAX_LISTED, watch
from tests.godot.harness import Project


def test_watching_changes_nothing_and_its_reasons_add_up():
    world = World("village", seed=1)
    world.add_character("mira", location="square")
    world.perform("say_something_rude", "mira")
    before = world.snapshot()
    meters = watch(world, "mira", town=True)["pair"]["meters"]
    assert world.snapshot() == before
    assert meters[0]["value"] < 0
    assert all(sum(amount for _, amount in each["reasons"]) == each["value"] for each in meters)


def test_a_character_who_has_gone_gives_way_to_one_who_is_there():
    world = World(seed=1)
    assert watch(world, "mira", "tom")["pair"] == {}
    world.add_character("ana")
    pair = watch(world, "mira", "tom")["pair"]
    assert (pair["who"], pair["toward"]) == ("ana", "player")


def test_watching_goes_on_through_the_players_death_and_succession():
    world = World("village", seed=1)
    for id in "mira", "tom":
        world.add_character(id)
    world.die("player")
    pair = watch(world, "mira", town=True, why_not="", who_knows="")["pair"]
    assert (pair["who"], pair["toward"]) == ("mira", "tom")
    world.succeed("mira")
    pair = watch(world, "mira", town=True, why_not="", who_knows="")["pair"]
    assert (pair["who"], pair["toward"]) == ("player", "tom")


def test_in_a_large_town_anyone_can_be_found_and_is_drawn_with_their_bonds():
    world = World(seed=1)
    world.populate(MAX_LISTED + 50)
    world.add_character("mira", name="Mira [b]")
    world.add_character("tom")
    world.add_bond("tom", "rival_of", "mira")
    report = watch(world, "mira", search="[B]", town=True)
    assert report["roster"] == [("mira", "Mira [b]", "Stranger")]
    assert len(report["town"]["people"]) == MAX_LISTED
    assert ("tom", "rival_of", "mira") in report["town"]["bonds"]


def test_a_game_without_a_debugger_loads_no_debugging_or_editor_code(tmp_path):
    Project.create(tmp_path).run_script("""
        Heartstrings.add_character("mira")
        check(ResourceLoader.has_cached("res://addons/heartstrings/clock.gd"))
        for file: String in ["debug/probe.gd", "plugin.gd", "editor/session.gd"]:
            check(not ResourceLoader.has_cached("res://addons/heartstrings/" + file), file)
    """)
