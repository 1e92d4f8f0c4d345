"""Bots play a whole game, and try its expectations."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import pytest

from heartstrings import HeartstringsError, World
from heartstrings.analysis import Playtester, check, playtest
from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.steps import Call
from tests.core.analysis.made_up import BLANK
from tests.core.helpers import problems_in, rules_from, world_with

GAME = (
    BLANK
    + """
dimensions.like = {}
attributes = { gold = 0, title = "" }
flags = { rain = false, sworn = false }
args = { tip = 0, share = 0.0 }
town.gossip = { dimension = "like", sympathy = 0, steps = 0 }
traits.gentle.approves.mercy = 2
secrets.past = { label = "Her past", about = "wren", text = "A thief" }
[characters]
player.location = "road"
sela = { location = "camp", traits = ["gentle"] }
wren.location = "inn"
vex = { location = "inn", away = true }
[activities]
work = { target = "none", adds.actor.gold = 5, daily_limit = 1 }
spare = { target = "none", tags = ["mercy"], notability = 4, daily_limit = 1 }
hire = { requires = "away and other.gold >= 10", returns = "target", adds.actor.gold = -10 }
talk = { requires = "id != 'sela'", effects.like = 10, daily_limit = 1 }
"""
)
QUICK = {"runs": 1, "days": 3, "tries": 3}


def played(rules, route):
    world = World(rules, route.seed)
    for step in route.steps:
        outcome = getattr(world, step.call)(*step.args, **step.options)
        assert outcome if isinstance(outcome, str) else outcome.ok, step
    return world


def entry(found, id):
    return next(each for each in found.coverage if each.id == id)


@pytest.mark.parametrize(
    ("scene", "day"),
    [
        ('who = ["sela"], when = "like >= 24"', 2),  # Only as a witness: 8 a day.
        ('who = ["vex"], when = "like >= 10"', 1),  # Two days' work pays for the hire.
        ('who = ["sela"], toward = ["wren"], when = "wren.toward(sela).like >= 20"', 1),
        ("when = \"flag('rain') and other.title == 'duke' and arg('tip') >= 7\"", 0),
        ("when = \"count(each.like >= 20) >= 3 and time >= '21:15'\"", 2),
        ("when = \"day == 40 and together and location == 'camp'\"", 40),
        ('cast.lost = "not lost.alive and lost.like >= 20"', 1),
        ("when = \"luck('x') < 0.3 and times('work') >= 4\", tags = ['camp']", None),
    ],
)
def test_a_storylet_is_reached_by_a_route_that_replays(scene, day):
    rules = rules_from(f"{GAME}[storylets]\nx = {{ {scene}, choices = {{ a = {{}}, b = {{}} }} }}")
    tester = Playtester(rules, **QUICK)
    list(tester.run())
    found = tester.report()
    assert day in (None, entry(found, "x").day) and entry(found, "x:b").is_reached
    route = tester.route("choice", "x:b")
    assert played(rules, route).check("chose('x', 'b')", route.who, route.toward)


def test_a_one_time_scene_is_kept_for_the_choice_that_needs_more():
    choices = "{ a.effects.like = 30, b.requires = 'like >= 30' }"
    rules = rules_from(f"{GAME}[storylets]\nx = {{ who = ['wren'], choices = {choices} }}")
    assert entry(playtest(rules, runs=0, tries=1), "x:b").is_reached


@pytest.mark.parametrize(
    ("result", "scene"),
    [("betrayed", "who = ['wren']"), ("learned", "who = ['sela'], toward = ['wren']")],
)
def test_a_secret_is_told_for_what_comes_of_it(result, scene):
    text = GAME.replace('"A thief"', f'"A thief", leaks = 0, {result}.memory = "hurt"')
    scenes = f"[memories.hurt]\n[storylets]\nx = {{ {scene}, when = \"remembers('hurt')\" }}"
    assert entry(playtest(rules_from(text + scenes), runs=0, tries=1), "x").is_reached


def test_a_count_that_falls_short_names_whom_it_lacks():
    scene = "x.when = \"count(each.id != 'player' and not each.flown) == 0\""
    text = GAME.replace('title = ""', 'title = "", flown = false')
    text += "fly = { requires = \"id != 'sela'\", sets.target.flown = true }\n[storylets]\n"
    held_back = entry(playtest(rules_from(text + scene), runs=0, tries=1), "x").held_back
    assert "sela, as each" in held_back and "id != 'sela'" in held_back


def test_a_long_chain_of_scenes_is_followed_to_its_end():
    scenes = (f"s{n} = {{ who = ['wren'], when = \"played('s{n - 1}')\" }}" for n in range(1, 120))
    rules = rules_from(f"{GAME}[storylets]\ns0 = {{ who = ['wren'] }}\n" + "\n".join(scenes))
    tester = Playtester(rules, runs=0, tries=1, kinds=["storylet"])
    next(tester.run())
    assert all(each.is_reached for each in tester.coverage())


def test_what_is_missed_comes_with_its_clause_and_the_nearest_that_a_run_came():
    found = playtest(
        rules_from(f"""{GAME}
            wave = {{ effects.like = 1, once = true }}
            [storylets]
            far = {{ who = ["sela"], when = "met and times('wave') >= 2" }}
            oath = {{ who = ["wren"], when = "like >= 20 and tag('knight')", sets.sworn = true }}
            after = {{ when = "flag('sworn')" }}
            [barks]
            loud = {{ lines = ["Hey"], priority = 5 }}
            soft = {{ lines = ["Psst"] }}
        """),
        **QUICK,
    )
    assert entry(found, "oath").clause == "tag('knight')"
    assert "flag('sworn'), and that by tag('knight')" in entry(found, "after").held_back
    assert "times('wave') >= 2 (it was 1)" in entry(found, "far").held_back
    assert "the bark loud" in entry(found, "soft").held_back
    assert entry(found, "loud").day == 0 and entry(found, "loud").random_days == [0]
    assert [each.id for each in found.coverage if each.proof and each.id != "after"] == ["soft"]


def test_only_what_follows_from_the_rules_is_called_proven():
    rules = rules_from(f"{GAME}[storylets]\nx.when = 'like > 5 and like < 3'")
    assert "can never hold" in entry(playtest(rules, **QUICK), "x").proof


def test_the_game_sets_only_what_is_its_own():
    scene = "[storylets.rich]\nwhen = 'other.gold >= 50'"
    own = GAME.replace("gold = 0", "gold.set_by_game = true")
    days = [entry(playtest(rules_from(text + scene), **QUICK), "rich").day for text in (GAME, own)]
    assert days == [9, 0]


@pytest.mark.parametrize(
    ("expectation", "passed", "words"),
    [
        ('reachable = "like >= 30"', True, "Reached on day 2."),
        ('reachable = "like >= 30", not_before_day = 2', True, "That is no proof"),
        ('reachable = "like >= 30", not_before_day = 3', False, "before day 3"),
        ('reachable = "like >= 30", by_day = 1', False, "after day 1"),
        ('reachable = "like >= 30", who = "sela", by_day = 3', True, "day 3"),
        ("reachable = \"tag('king')\"", False, "Held back by tag('king')"),
        ("never = \"like >= 30 and flag('rain')\"", False, "happens on day 2"),
        ('never = "like < 0"', True, "That is no proof"),
        ('never = "not alive and ready(\'camp\')", who = "wren"', True, "Never happened in"),
        ('never = "not sela.alive and ready(\'camp\')", who = "wren"', False, "to wren"),
    ],
)
def test_an_expectation_is_met_or_broken_with_its_steps(expectation, passed, words):
    rules = rules_from(f"{GAME}[storylets.camp]\n[expect]\nit = {{ {expectation} }}")
    found = playtest(rules, **QUICK)
    [verdict], rule = found.expectations, rules.expect["it"]
    assert (verdict.passed, found.passed) == (passed, passed) and words in verdict.message
    if route := verdict.route:
        assert played(rules, route).check(rule.reachable or rule.never, route.who)


def verdict(more, expectation, **options):
    rules = rules_from(f"{GAME}{more}\n[expect.it]\n{expectation}")
    return rules, playtest(rules, **QUICK | options).expectations[0]


def test_an_expectation_about_a_scene_between_npcs_is_asked_of_those_two():
    scene = "[storylets]\nx = { who = ['wren'], toward = ['sela'] }"
    found = verdict(scene, "never = \"played('x')\"")[1]
    assert not found.passed and (found.route.who, found.route.toward) == ("wren", "sela")


def test_a_route_is_about_the_one_whose_scene_it_plays():
    found = verdict("[storylets]\nx.who = ['wren']", "reachable = \"played('x')\"")[1]
    assert found.route.who == "wren"


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_lucky_shortcut_is_found_with_a_seed_that_replays_it(seed):
    song = "sing = { chance = 0.01, once = true, shared = true, effects.like = 90 }"
    rules, found = verdict(song, "reachable = 'like >= 90'\nnot_before_day = 3", seed=seed)
    assert found.passed is False and played(rules, found.route).value(found.route.who, "like") >= 90


@pytest.mark.parametrize(
    ("more", "condition"),
    [
        ("[bonds.sworn_to]", "bond('sworn_to')"),
        ("[storylets]\nx.when = \"arg('share') > 2 and arg('share') < 3\"", "played('x')"),
    ],
)
def test_bots_do_what_is_left_to_scripts(more, condition):
    assert verdict(more, f'reachable = "{condition}"')[1].passed


def test_a_route_with_rolls_replays_under_its_seed():
    text = "bet = { chance = 0.3, effects.like = 30, backfire.effects.like = -1 }"
    rules = rules_from(f"{GAME}{text}\n[expect.it]\nreachable = 'like >= 90'\nby_day = 0")
    route = playtest(rules, seed=5, **QUICK).expectations[0].route
    assert route.chance < 1 and played(rules, route).value(route.who, "like") >= 90


def test_a_seed_gives_one_result_on_any_number_of_cores():
    rules = rules_from(f"{GAME}[storylets.x]\nwhen = \"luck('x') < 0.2 and like > 20\"")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        spread = playtest(rules, seed=3, runs=4, days=9, executor=pool)
    assert spread == playtest(rules, seed=3, runs=4, days=9)
    assert spread.coverage != playtest(rules, seed=4, runs=4, days=9).coverage


def test_one_that_is_stopped_settles_nothing_that_more_play_could_change():
    expect = "[expect]\na.never = 'like < 0'\nb.never = 'like >= 0'\nc.reachable = 'like > 90'"
    tester = Playtester(rules_from(GAME + expect), **QUICK)
    list(islice(tester.run(), 1))
    found = tester.report()
    assert [each.passed for each in found.expectations] == [None, False, None]
    assert (found.runs, found.is_complete) == (1, False)


def test_rules_with_no_cast_get_newcomers():
    tester = Playtester("village", runs=0, tries=2, kinds=["state"])
    list(tester.run())
    # No newcomer is the player's kin.
    assert [each.id for each in tester.coverage() if not each.is_reached] == ["preset_family"]
    route = tester.route("state", "friend")
    assert played("village", route).state(route.who) == "friend"


def test_not_found_is_never_more_than_a_note():
    rules = rules_from(f"{GAME}[states.odd]\npriority = 1\nwhen = 'like == 33'")
    found = {each.code: each.severity for each in check(rules)}
    assert found == {"state-not-found": "note", "left-to-scripts": "note"}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "either reachable or never"),
        ('reachable = "met", never = "met"', "either reachable or never"),
        ('never = "met", by_day = 3', "never holds on every day"),
        ('reachable = "met", by_day = 3, not_before_day = 4', "by_day is before"),
        ('reachable = "frendship > 3"', 'Did you mean "friendship"'),
        ("never = \"ready('picnik')\"", 'Did you mean "picnic"'),
        ('never = "met", who = "mria"', 'Did you mean "mira"'),
        ('never = "met", who = "player"', '"other."'),
    ],
)
def test_a_mistake_in_an_expectation_is_an_error_like_any_other(keys, words):
    text = f"characters.mira = {{}}\nstorylets.picnic = {{}}\nexpect.it = {{ {keys} }}"
    assert words in problems_in(text)[0]


@pytest.mark.parametrize(
    ("condition", "is_idle"),
    [
        ("like >= 500", True),
        ("day_of_season == 0", True),
        ("ready('tick')", True),
        ("played('tick') and like >= 100 and not alive", False),
    ],
)
def test_an_expectation_that_tests_nothing_is_a_warning(condition, is_idle):
    rules = rules_from(
        f'{GAME}[storylets]\ntick.automatic = true\n[expect]\na.never = "{condition}"'
    )
    assert ("idle-expectation" in [each.code for each in check(rules, search=False)]) == is_idle


def test_ready_is_for_questions_from_outside_the_rules():
    world = world_with("storylets.picnic = { tags = ['park'], when = 'friendship >= 10' }")
    assert not world.check("ready('picnic')", "mira")
    world.perform("friendly_chat", "mira")
    assert world.matching("ready('picnic')") == ["mira"]
    assert "under [expect]" in problems_in("storylets.a.when = \"ready('a')\"")[0]


def test_expectations_change_nothing_in_play():
    worlds = [World(rules_from(GAME + more), 1) for more in ("", "[expect.a]\nnever = 'met'")]
    for world in worlds:
        world.perform("talk", "wren"), world.advance_days(3)
    assert worlds[0].relationships() == worlds[1].relationships()


def test_a_route_is_asked_for_by_a_known_name():
    with pytest.raises(HeartstringsError, match='Did you mean "stranger"'):
        Playtester(rules_from(GAME)).route("state", "strangr")


def test_a_bot_waits_out_a_long_cooldown():
    rules = rules_from("""
activities.ask = { cooldown_days = 40, effects.trust = 5 }
expect.twice.reachable = "times('ask') >= 2"
""")
    (verdict,) = playtest(rules, runs=0).expectations
    assert verdict.passed


@pytest.mark.parametrize("suspect", "abcde")
def test_a_bot_stores_the_very_person_whom_an_ending_needs(suspect):
    rules = rules_from(f"""{BLANK}
        characters = {{ a = {{}}, b = {{}}, c = {{}}, d = {{}}, e = {{}} }}
        flags.accused = ""
        activities.accuse.requires = "day >= 2 and flag('accused') == ''"
        activities.accuse.sets.accused = "{{target}}"
        expect.solved.reachable = "flag('accused') == '{suspect}'"
        expect.lost.never = "flag('accused') == 'nobody'"
    """)
    solved, lost = playtest(rules, runs=0, days=3, tries=1).expectations
    assert solved.passed and lost.passed
    assert "lacked flag('accused') == 'nobody'" in lost.message


def test_no_bot_picks_a_whole_group_for_one_place():
    rules = rules_from(f"""{BLANK}
        attributes.starting = false
        characters = {{ a = {{}}, b = {{}} }}
        activities.pick = {{ requires = "count(each.starting) < 1", sets.target.starting = true }}
        expect.one.never = "count(each.starting) > 1"
    """)
    assert playtest(rules, runs=8, days=3, tries=1).expectations[0].passed


def test_a_bark_with_an_items_id_does_not_hide_whose_gifts_are_counted():
    rules = rules_from("""
        extends = "village"
        characters = { mira = {}, tom = {} }
        items.cake = {}
        barks.cake = { who = ["mira"], lines = ["Hi"] }
        expect.fed = { reachable = "times('gift:cake') >= 2", who = "tom" }
    """)
    tester = Playtester(rules, runs=0, tries=1)
    next(tester.run())
    assert tester.report().expectations[0].passed


def test_a_choices_chance_in_a_route_reads_the_args_that_its_scene_started_with():
    rules = rules_from("""
        args.odds = 0.25
        characters.mira = {}
        storylets.bet.choices.call.chance = "arg('odds')"
    """)
    game = Game(rules)
    game.play(Call("start_storylet", ("bet", "mira"), (("odds", 0.75),)))
    assert game.chance(Call("choose", ("call",), result="success")) == 0.75
