import csv

import pytest

from heartstrings import World
from heartstrings.analysis import check, find_route
from heartstrings.analysis.simulation import simulate, write_report
from tests.core.helpers import STILL, events, feel, rules_from, village_with
from tests.core.stories.test_storylets import CAST, FLOUR


def findings(toml):
    found = check("game.toml", lambda _: (CAST + toml).encode(), search=False)
    return [(each.code, ".".join(map(str, each.path[1:]))) for each in found]


@pytest.mark.parametrize(
    ("toml", "expected"),
    [
        ('a.when = "friendship > 50 and friendship < 40"', [("unplayable-storylet", "a.when")]),
        ('a.when = "awe > 50"\n[dimensions.awe]', [("unplayable-storylet", "a.when")]),
        ("a.when = \"played('a')\"", [("unplayable-storylet", "a.when")]),
        ("a.chained = true", [("unplayable-storylet", "a.when")]),
        (
            'a.next = "b"\nb.when = "false"',
            [("dead-end", "a.next"), ("unplayable-storylet", "b.when")],
        ),
        ('a.next = "b"\nb.next = "a"', [("dead-end", "a.next"), ("dead-end", "b.next")]),
        ('a.choices.x.requires = "trust > 5"', [("dead-end", "a.choices")]),
        (
            'a = { when = "trust < 0", choices = { x.requires = "trust > 5", y = {} } }',
            [("locked-choice", "a.choices.x.requires")],
        ),
        ('a.cast.x = "feels(x, trust, self) > 100"', [("empty-role", "a.cast.x")]),
        ("a.cast.x = \"x.trait('shy') and x.location == 'square'\"", [("empty-role", "a.cast.x")]),
        ('a.choices = { x.requires = "trust > 5", y.requires = "trust <= 5" }', []),
        ("a.next = 'b'\nb = {}\nc.when = \"played('b')\"", []),
    ],
)
def test_the_check_finds_what_can_never_play_dead_ends_and_empty_roles(toml, expected):
    assert sorted(findings("[storylets]\n" + toml)) == sorted(expected)


CHAIN = """
[storylets.ask]
who = ["mira"]
when = "friendship >= 20 and hour >= 18"
choices.no = {}
choices.yes = { next = "picnic", memory = "asked" }
[storylets.picnic]
who = ["mira"]
when = "day >= 1"
[states.sweetheart]
priority = 999
when = "remembers('asked')"
"""


def test_a_route_reaches_a_storylet_through_its_chain_and_replays():
    rules = rules_from(CAST + CHAIN)
    route, world = find_route(rules, "picnic"), World(rules, seed=1)
    assert (route.verdict, route.who, route.days, route.activities) == ("found", "mira", 1, 3)
    assert all(getattr(world, step.call)(*step.args).ok for step in route.steps)
    assert world.ready_storylets("mira") == ["picnic"] or world.active_storylet().id == "picnic"


def test_a_route_to_a_state_plays_the_storylet_that_opens_it():
    route = find_route(rules_from(CAST + CHAIN), "sweetheart", "mira")
    assert [step.call for step in route.steps][-2:] == ["start_storylet", "choose"]


def test_a_route_works_toward_filling_a_role():
    rules = rules_from(CAST + FLOUR)
    route, world = find_route(rules, "flour_fight", sure=True), World(rules)
    assert all(getattr(world, step.call)(*step.args).ok for step in route.steps)
    assert world.value("tom", "romance", "mira") >= 40
    assert world.ready_storylets("mira") == ["flour_fight"]


def test_an_ordinary_player_meets_ten_storylets_in_100_days_and_is_never_mobbed(tmp_path):
    simulation = simulate("village", seeds=2, days=100, players=["kind", "random"])
    for run in simulation.runs:
        assert len(run.storylets) >= 10, (run.player, run.storylets)
        assert 0 < max(run.approaches.values()) <= 2
    write_report(simulation, tmp_path)
    with (tmp_path / "storylets.csv").open(encoding="utf-8-sig") as file:
        assert ["kind", "0", "welcome", "1"] in list(csv.reader(file))
    assert "First impressions" in (tmp_path / "report.html").read_text("utf-8")


def test_a_new_village_has_stories_on_its_first_day():
    world = village_with()
    assert world.bark("mira") == "I don’t think we’ve met."
    world.advance_hours(1)
    assert world.approach().storylet == "welcome"
    assert check("village", search=False) == []


def test_one_key_turns_the_presets_stories_off_and_keeps_the_games_own():
    world = village_with("[stories]\npreset = false\n[storylets.mine]")
    assert (world.storylets(), world.bark("mira")) == (["mine"], "")


def test_a_presets_storylet_goes_with_whatever_the_game_disables():
    world = village_with("[promises.visit]\nenabled = false")
    assert "invitation" not in world.storylets() and "favour" in world.storylets()


def test_a_game_that_starts_no_storylet_plays_as_it_would_with_none():
    worlds = [village_with(), village_with("[stories]\npreset = false")]
    approaches = []
    for world in worlds:
        world.populate(12)
        for _ in range(15):
            world.perform("friendly_chat", "mira")
            approaches += events(world.advance_days(1), "approached")
    assert approaches
    assert worlds[0].relationships() == worlds[1].relationships()
    assert worlds[0].bonds() == worlds[1].bonds()


def test_a_games_own_storylet_comes_before_the_presets_of_the_same_priority():
    rules = rules_from('extends = "village"\n[characters.mira]\n[storylets.own]\nwhen = "met"')
    world = World(rules)
    outcome = world.perform("friendly_chat", "mira")
    signalled = [event.storylet for event in outcome.events if event.type == "storylet_ready"]
    for world_or_copy in (world, World.restore(world.snapshot())):
        ready = world_or_copy.ready_storylets("mira")
        assert ready.index("own") < ready.index("first_impressions")
    assert signalled.index("own") < signalled.index("first_impressions")


def test_a_route_uses_a_deed_with_no_target():
    rules = (
        CAST
        + """[activities.pray]
    target = "none"
    sets = { blessed = true }
    [storylets.omen]
    when = "flag('blessed')"
    """
    )
    route = find_route(rules_from(rules), "omen")
    assert [(step.call, step.args) for step in route.steps] == [("perform", ["pray"])]


def test_in_village_someone_confesses_grows_jealous_and_breaks_up():
    world = village_with(STILL, "mira", "tom")
    for who in "mira", "tom", "player":
        world.move(who, "square")
    world.meet("mira")
    world.advance_days(7)
    feel(world, friendship=60, romance=75)
    world.start_storylet("confession", "mira")
    world.choose("accept")
    assert world.state("mira") == "romantic_partner"
    world.perform("flirt", "tom")
    world.start_storylet("jealous_words", "mira")
    assert world.active_storylet().text.endswith("about you and Tom?”")
    world.choose("admit")
    for _ in range(2):
        world.perform("act_dismissive", "mira")
    assert world.ready_storylets("mira")[0] == "parting"
    world.start_storylet("parting", "mira")
    assert events(world.choose("agree"), "bond_ended") and not world.bonds(kind="lover_of")


def test_in_village_nothing_romantic_comes_up_with_a_child():
    world = village_with(STILL)
    world.update_character("mira", age=12)
    world.meet("mira")
    world.advance_days(8)
    world.advance_hours(10)
    feel(world, friendship=90, romance=90)
    romantic = {id for id, rule in world.rules.storylets.items() if rule.romantic}
    assert len(romantic) >= 7 and romantic.isdisjoint(world.ready_storylets("mira"))
