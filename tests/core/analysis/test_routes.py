import pytest

from heartstrings import HeartstringsError, World
from heartstrings.analysis import find_route
from heartstrings.analysis.search.ways import CHAT_LINES
from heartstrings.rules import load_rules
from tests.core.analysis.made_up import BLANK
from tests.core.helpers import rules_from

PLAIN = ["friendly_chat", "flirt", "say_something_rude", "act_dismissive"]
SLOW = (
    BLANK
    + """
[dimensions.like]
min = 0
max = 2500
decay = { after_days = 1, amount = 2 }
caps.bouquet = { max = 2000, until = "remembers('bouquet')" }

[dimensions.love]

[activities]
talk = { effects = { like = 20 }, daily_limit = 1 }
help = { effects = { like = 30 }, weekly_limit = 2 }
tease = { effects = { like = -30 } }
kiss = { effects = { love = 25 }, daily_limit = 1, requires = "like >= 1500" }
bouquet = { memory = "bouquet", requires = "like >= 2000" }

[states.goal]
priority = 1
"""
)


def replay(rules, route):
    """Plays a route by the public calls, under the first seed whose rolls go as it needs."""
    for seed in range(5000):
        world = World(rules, seed)
        if not world.has_character(route.who):
            world.add_character(route.who)
        for step in route.steps:
            outcome = getattr(world, step.call)(*step.args)
            assert outcome.ok
            if outcome.result != step.result:
                assert step.chance < 1
                break
            view = world.relationship(route.who)
            assert (world.day(), view.values, view.state) == (step.day, step.values, step.state)
        else:
            return world
    raise AssertionError("no seed gave the route's rolls")


@pytest.mark.parametrize(
    ("preset", "state"), [(p, s) for p in ("classic", "village") for s in load_rules(p).states]
)
def test_every_state_of_a_preset_has_a_route_that_replays(preset, state):
    if who := "pip" if state == "preset_family" else None:  # It takes a relative.
        preset = rules_from('extends = "village"\ncharacters.pip.parents = ["player"]')
    route = find_route(preset, state, who)
    assert route.verdict == "found"
    assert replay(preset, route).state(route.who) == state


@pytest.mark.parametrize(
    ("state", "activities"),
    [
        ("friend", 5),
        ("enemy", 7),
        ("romantic_partner", 11),
        ("in_love", 12),
        ("close_romantic_partner", 16),
    ],
)
@pytest.mark.parametrize("fewest", ["days", "activities"])
def test_the_plain_activities_take_the_counts_of_the_rules(state, activities, fewest):
    route = find_route("classic", state, only=PLAIN, fewest=fewest)
    assert (route.activities, route.days, route.shortest) == (activities, 0, True)
    assert {step.id for step in route.steps} <= set(PLAIN)


def test_luck_is_counted_and_can_be_left_out():
    lucky, sure = (find_route("classic", "unrequited", sure=on) for on in (False, True))
    assert (lucky.activities, lucky.chance) == (3, pytest.approx(0.5 * 0.6 * 0.7))
    assert "21%" in lucky.message
    assert (sure.activities, sure.chance) == (6, 1)


def test_fewer_activities_can_take_more_days():
    rules = rules_from(
        BLANK + 'dimensions.like = {}\nstates.friend = { priority = 1, when = "like >= 30" }\n'
        "activities.wave.effects.like = 5\n"
        "activities.dine = { effects.like = 15, daily_limit = 1 }"
    )
    soonest, fewest = (find_route(rules, "friend", fewest=each) for each in ("days", "activities"))
    assert (soonest.days, soonest.activities, soonest.shortest) == (0, 4, True)
    assert (fewest.days, fewest.activities, fewest.shortest) == (1, 2, True)


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ("like >= 1000", 34),  # 35 talks and 5 weeks' help give 1,000.
        ("like >= 2500", 85),  # 86 talks and 13 weeks' help give 2,500.
        ("love >= 100", 53),  # 51 talks and 8 weeks' help pass 1,500 on day 50; then 4 kisses.
    ],
)
def test_a_slow_game_is_followed_through_limits_gates_and_caps(when, days):
    rules = rules_from(f'{SLOW}when = "{when}"')
    route = find_route(rules, "goal", steps=4000)
    assert route.days == days
    assert replay(rules, route).state(route.who) == "goal"


def test_a_route_chats_where_that_is_quickest():
    rules = rules_from('extends = "village"\ncompanion.messages.grateful.effects.friendship = 30')
    route = find_route(rules, "friend")
    assert [(step.kind, step.id) for step in route.steps] == [("chat", "grateful")] * 2
    assert (route.days, route.activities) == (0, 2)
    assert replay(rules, route).state(route.who) == "friend"


def test_a_route_of_many_messages_repeats_none():
    rules = rules_from("companion.progress.repeat_window = 10")
    route = find_route(rules, "friend", only=["chat:joke"])
    assert route.activities == 50 // 2
    assert replay(rules, route).state(route.who) == "friend"


@pytest.mark.parametrize(("category", "line"), CHAT_LINES.items())
def test_each_line_of_chat_is_read_as_it_is_meant(category, line):
    world = World("village")
    world.add_character("ann")
    assert world.chat("ann", line).result == category


def test_a_route_goes_to_meet_someone_rather_than_chat_from_afar():
    rules = rules_from("characters.ann.location = 'inn'\nactivities.flirt.requires = 'together'")
    route = find_route(rules, "attracted", "ann", only=["flirt", "chat:flirt"])
    assert [step.id for step in route.steps] == ["move", "flirt", "flirt"]


def test_a_route_waits_out_a_cooldown_within_the_day():
    rules = rules_from("activities.flirt.cooldown_minutes = 90")
    route = find_route(rules, "attracted", only=["flirt"])
    assert [step.minutes for step in route.steps] == [0, 90, 0]


def test_a_route_holds_in_the_whole_cast_though_it_is_sought_in_part_of_it():
    cast = "".join(f"characters.extra_{n}_ = {{}}\n" for n in range(6))
    for edge in -0.6, -0.3, 0, 0.3, 0.6:
        rules = rules_from(f"{cast}activities.flirt.requires = 'chemistry > {edge}'")
        world = World(rules, 0)
        world.add_character("newcomer")
        route = find_route(rules, "attracted", only=["flirt"])
        assert (route.verdict == "found") == world.can("flirt", "newcomer")


def test_a_route_can_wait_for_decay():
    rules = rules_from(f'{SLOW}when = "met and 0 < like <= 4"')
    route = find_route(rules, "goal", only=["talk"])
    assert [step.kind for step in route.steps] == ["activity", "wait"]
    assert route.days == 1 + (20 - 4) // 2
    assert replay(rules, route).state(route.who) == "goal"


def test_tastes_birthdays_and_traits_are_those_of_the_character():
    rules = rules_from(
        BLANK
        + """dimensions.like = {}
        states.friend = { priority = 1, when = "like >= 60" }
        gifts = { default_taste = "fine", daily_limit = 1, birthday_scale = 3 }
        tastes = { fine.effects.like = 1, loved.effects.like = 10 }
        items = { boot = {}, rose = {} }
        traits.warm.gains.like = 1.5
        characters.ann = { birthday = 1, traits = ["warm"], tastes.rose = "loved" }"""
    )
    route = find_route(rules, "friend", "ann")
    assert [(each.id, each.values["like"]) for each in route.steps] == [
        ("rose", 15),
        ("", 15),
        ("rose", 60),
    ]
    assert replay(rules, route).state("ann") == "friend"


def test_the_story_takes_the_steps_that_only_it_can():
    rules = rules_from(
        """flags.act = 1
        memories.rescued = {}
        characters.ann.location = "inn"
        [activities.propose]
        requires = "flag('act') >= 3 and remembers('rescued') and together and hour >= 20"
        memory = "engaged"
        [states.engaged]
        priority = 999
        when = "remembers('engaged') and friendship >= 20"
        """
    )
    route = find_route(rules, "engaged", "ann")
    story = {step.call for step in route.steps if step.kind == "story"}
    assert story == {"set_flag", "remember", "move"}
    assert (route.activities, route.days) == (3, 0)
    assert replay(rules, route).state("ann") == "engaged"


def test_one_who_is_not_romanceable_is_proven_out_of_reach():
    rules = rules_from("characters.ann.romanceable = false")
    assert find_route(rules, "attracted", "ann").verdict == "unreachable"
    assert find_route(rules, "friend", "ann").verdict == "found"


def test_what_is_not_proven_is_only_not_found():
    rules = rules_from('states.odd = { priority = 999, when = "friendship == 33" }')
    route = find_route(rules, "odd", only=["friendly_chat", "flirt"], steps=5)
    assert (route.verdict, route.message) == ("not_found", "Not found within 5 steps.")


def test_a_route_that_ran_out_of_steps_does_not_claim_to_be_shortest():
    route = find_route("village", "close_friend", steps=800)
    assert (route.verdict, route.shortest) == ("found", False)
    assert "more steps may" in route.message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"state": "freind"}, 'Did you mean "friend"'),
        ({"who": "nobody"}, 'no character "nobody"'),
        ({"who": "player"}, "themselves"),
        ({"only": ["flirty"]}, 'Did you mean "flirt"'),
        ({"traits": ["shyy"]}, 'Did you mean "shy"'),
        ({"fewest": "hours"}, "days, activities"),
        ({"steps": 0}, "steps"),
    ],
)
def test_a_bad_argument_is_named(options, words):
    with pytest.raises(HeartstringsError, match=words):
        find_route("village", **{"state": "friend", **options})


def test_decay_leads_back_to_what_the_cast_began_with():
    rules = rules_from(
        f"""{SLOW}when = "met and like >= 100"
        [characters.ann]
        feels.player.like = 100"""
    )
    route = find_route(rules, "goal", "ann", only=["tease"])
    assert (route.activities, route.days, route.shortest) == (1, 1 + 30 // 2, True)


def test_a_route_earns_what_it_spends():
    rules = rules_from(
        BLANK
        + """dimensions.like = {}
        flags.gold = 0
        states.friend = { priority = 1, when = "like >= 20" }
        activities.work.adds.gold = 5
        activities.dine = { effects.like = 10, adds.gold = -10, requires = "flag(gold) >= 10" }"""
    )
    route = find_route(rules, "friend")
    assert (route.activities, route.shortest) == (4 + 2, True)
    assert replay(rules, route).state(route.who) == "friend"


def test_a_route_starts_from_the_bonds_that_the_rules_set():
    rules = rules_from('extends = "village"\ncharacters.ann.bonds.lover_of = ["player"]')
    route = find_route(rules, "close_romantic_partner", "ann")
    assert route.verdict == "found"
    assert replay(rules, route).has_bond("ann", "lover_of", "player")


def test_a_route_says_when_a_bond_is_what_is_missing():
    rules = rules_from("""states.family = { priority = 999, when = "bond('kin_of')" }""")
    assert "depends on bond('kin_of')" in find_route(rules, "family").message
