"""Playtests and routes, as the editor's service and the game's give them."""

import json
import time
from dataclasses import fields
from pathlib import Path

import pytest

from heartstrings import HeartstringsError, World
from heartstrings.analysis.search.steps import Route, Step
from heartstrings.bridge.recording import record
from heartstrings.bridge.routes import play, read_route
from heartstrings.bridge.variant import encode
from heartstrings.editor import background
from tests.core.helpers import world_with
from tests.editor.game import Game

RULES = Path(__file__).with_name("playtest.toml")
STEP = ["step", [], {}]


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path, RULES.read_bytes())


def result_of(service):
    deadline = time.monotonic() + 120
    while "result" not in (status := service.task_status()):
        assert "error" not in status and time.monotonic() < deadline, status
        time.sleep(0.02)
    return status["result"]


def test_a_playtest_finds_the_same_where_there_can_be_no_workers(game, monkeypatch):
    settings = {"runs": 1, "days": 3, "tries": 2}
    game.service.playtest(settings)
    found = result_of(game.service)
    monkeypatch.setattr(background, "_new_pool", lambda: None)
    game.service.playtest(settings)
    assert result_of(game.service) == found
    route = read_route(game.service.playtest_route("expect", "wedding").encode())
    world = route.new_world(game.rules())
    assert not play(world, route, None)["problem"] and world.check("played('wedding')", "mira")


def test_a_playtest_that_is_stopped_at_once_leaves_expectations_unsettled(game):
    game.service.playtest({"runs": 10_000})
    game.service.stop_task()
    found = result_of(game.service)
    assert not found["is_complete"] and {e["passed"] for e in found["expectations"]} == {None}


def test_mistakes_come_first_and_the_search_after(game):
    game.edit("set", "storylets.wedding.when", "times('talk') > 5000")
    assert ("storylets", "ghost", "when") in [each.path for each in game.service.check()]
    game.service.search()
    assert [(e.severity, e.path[1]) for e in result_of(game.service)] == [("note", "wedding")]


def test_a_route_from_the_map_gets_the_rolls_that_it_needs(game):
    game.edit("add", "states.bold")
    game.edit("set", "states.bold.priority", 2)
    game.edit("set", "states.bold.when", "remembers('dared')")
    game.edit("set", "activities.dare.chance", 0.05)
    route = game.service.route("bold", "", "days", False)
    assert route["chance"] < 0.1
    moves, wanted = [STEP] * len(route["steps"]), {"who": route["who"]}
    report = game.service.play(moves, wanted, route["json"].encode(), True)
    assert (report["pair"]["state"], report["route_problem"]) == ("Bold", "")


@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_recorded_game_replays_to_the_same_bytes(game, is_loaded):
    live = World(game.rules(), seed=7)
    save = live.perform("talk", "tom") and live.snapshot() if is_loaded else b""
    calls = [["perform", ["talk", "mira"]]] * 2 + [["advance_hours", [12]]] * 3
    calls += [["perform", ["dare", "mira"], {"notes": "[b]“x”"}], ["set_flag", ["sworn", True]]]
    start = World.restore(live.snapshot(), live.rules)
    for name, args, *options in calls:
        getattr(live, name)(*args, **dict(*options))
    text = record(start, save, list(map(encode, calls)), "mira", "player")
    written = json.loads(text)
    assert written.keys() - {"save"} == {each.name for each in fields(Route)}
    assert written["steps"][0].keys() == {each.name for each in fields(Step)}
    assert [step["args"][0] for step in written["steps"]] == ["talk", 36 * 60, "dare", "sworn"]
    route = read_route(text.encode())
    assert play(route.new_world(live.rules), route, None)["snapshot"] == live.snapshot()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "it is not a route"),
        ("{}", "steps: Field required"),
        ('{"steps": [{"call": "_attach"}]}', "step 1, call: no call that changes the world"),
        ('{"steps": [{"call": "snapshot"}]}', "step 1, call: no call that changes the world"),
        ('{"steps": [{"call": "give", "args": 3}]}', "step 1, args: "),
        ('{"steps": [], "save": "?"}', "save is damaged"),
    ],
)
def test_a_file_that_is_no_route_says_where(game, text, message):
    with pytest.raises(HeartstringsError, match=message):
        game.service.play([], {}, text.encode())


def test_a_step_with_the_wrong_arguments_is_refused(game):
    route = b'{"steps": [{"call": "perform", "options": {"nope": 1}}]}'
    problem = game.service.play([STEP], {}, route)["route_problem"]
    assert problem.startswith("Step 1 (perform) was refused: perform: missing")


def test_the_sandbox_names_the_others_whom_a_choice_moves(game):
    moves = [["rehearse", ["oath", "mira", "player"], {}]]
    hint = game.service.play(moves, {"who": "mira"})["scene"]["choices"][0]["hint"]
    assert "Tom" in hint and "no change" not in hint
    report = game.service.play([*moves, ["choose", ["swear"], {}]], {"who": "mira"})
    assert report["said"] == "Chosen: Tom: Like −4."


def recorded_and_replayed(toml, calls):
    """The snapshots of a game that makes these calls, and of its recording played again."""
    live, start = (world_with(toml) for _ in range(2))
    for name, args in calls:
        getattr(live, name)(*args)
    route = read_route(record(start, b"", list(map(encode, calls)), "mira", "player").encode())
    return live.snapshot(), play(route.new_world(live.rules), route, None)["snapshot"]


def test_a_recording_does_not_turn_short_waits_into_a_time_skip_for_walkers():
    rules = """
        characters.mira = { location = "inn", schedule = "day" }
        schedules.day.stops = [{ at = "8:10", location = "mill" }]
    """
    calls = [["set_walkers", [["mira"]]], *[["advance_minutes", [10]]] * 5]
    live, replayed = recorded_and_replayed(rules, calls)
    assert live == replayed


def test_a_recording_goes_on_when_the_watched_character_becomes_the_player():
    live, replayed = recorded_and_replayed("[characters.mira]", [["succeed", ["mira"]]])
    assert live == replayed
