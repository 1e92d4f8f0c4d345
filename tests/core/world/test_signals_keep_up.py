"""After any write, signals have said all that a fresh test of each condition would."""

import re
from random import Random

import pytest

from heartstrings import World
from heartstrings.engine.pairs.records import pair_of
from heartstrings.systems.storylets.readiness import ReadinessSystem
from tests.core.helpers import events, patched, rules_from, world_with
from tests.core.world.playing import RULES, any_write, attempt

CONDITIONS = [
    *("crowding > 1", "crowding < 1", "together", "kin", "in_law", "relation == 'sibling'"),
    *("children > 0", "other.children > 0", "other.youngest_child < 1", "age_gap > 3", "adult"),
    *("attracted_to_other", "grieving", "other.grieving", "other.trait('shy')", "birthday"),
    *("other.faction == 'guild'", "other.bonds('lover_of') > 0", "bonds('spouse_of') > 0"),
    *("for_partner(romance) > 30", "other.for_partner(romance) > 30", "hurt(friendship) > 0"),
    *("feels('tom', respect, 'mira') != 0", "feels('tom', friendship, 'mira') > 20"),
    *("feels(self, friendship, 'tom') > 5", "feels('mira', respect, self) != 0"),
    *("feels(other, respect, 'mira') != 0", "feels(other, friendship, self) > 5"),
    *("knows('debt')", "other.knows('debt')", "promised('cake')", "reputation('guild') > 0"),
    *("heard('rude', 2)", "other.heard('rude', 2)", "played('prank')", "chose('prank', 'join')"),
    *("companion.warmth > 0.4", "companion.rupture != ''", "era == 'great_thaw'", "hour > 13"),
]
ROLES = [
    *("third.trait('proud')", "third.faction == 'watch'", "third.location == 'bakery'"),
    *("third.bonds('spouse_of') > 0", "third.age < 18", "third.knows('debt') and third.grieving"),
    *("flag('festival') and third.trait('shy')", "feels(third, trust, other) > 30"),
    *("feels(third, friendship, self) >= 45 and feels(third, trust, other) < 5",),
    *("feels(self, respect, third) < 0", "third.trait('shy') and friendship > 5"),
    *("third.in_party", "third.away", "not third.alive", "third.gold > other.gold", "third.met"),
    *("third.toward(tom).trust > 0", "third.times('toast') > 0", "third.luck('x') < 0.2"),
    *("third.id == mentor", "third.spot == 'well'", "third.state == 'comrade'"),
]
ABOUT_OTHERS = [
    *("in_party", "other.gold < 5", "mira.in_party", "person(mentor).alive", "away", "other.away"),
    *("person(mentor).gold > 5", "mira.away", "not tom.alive", "person('new').alive", "tom.met"),
    *("mira.trust > 0", "other.trust > 0", "toward(mira).friendship > 0", "mira.mood > 0"),
    *("mira.toward(self).friendship > 0", "tom.toward(guest).respect != 0", "mira.together"),
    *("id != mira.id and mira.state == 'stranger'", "mira.interactions % 2 == 1"),
    *("mira.days_apart > 0", "mira.heard('rude', 2)"),
    *("mira.promised('visit')", "mira.played('watch')", "mira.companion.interactions % 2 == 1"),
    *("mira.feeling('insulted') > 0", "mira.hurt(friendship) > 0", "mira.habit('friendly')"),
    *("mira.remembers('confession')", "mira.bond('spouse_of')", "other.times('toast') > 0"),
    *("mira.location == 'bakery'", "mira.spot == 'well'", "doing == 'nap'"),
    *("times('hire') % 2 == 1", "times_today('gift') > 0", "times_this_week('pray') > 0"),
    *("days_since('locket') < 2", "times('cheer') % 2 == 1", "times('camp') > 0"),
    *("times('watch:join') > 0", "mira.times_today('toast') > 0", "times('fish') > 0"),
    *("count(true) % 2 == 1", "count(each.alive) % 2 == 1", "count(each.away) > 0"),
    *("count(each.in_party) % 2 == 1", "count(each.friendship > 0) % 2 == 1"),
    *("count(each.toward(self).friendship > 0) > 0", "count(each.met) % 2 == 1"),
    *("count(each.player) == 2", "count(each.together) % 2 == 1", "count(each.gold > gold) > 1"),
    *("count(each.bonds('spouse_of') > 0) > 0", "count(each.times_today('toast') > 0) > 0"),
    *("sum(each.gold) % 2 == 1", "highest(each.trust, each.alive) > 5", "played('tithe')"),
    *("lowest(each.toward(self).friendship) < 0", "times('census') % 2 == 1"),
    *("luck('x') < 0.5", "mira.luck('x') < 0.5", "minute >= 20", "'9:00' <= time <= '18:45'"),
    *("time > '0:00'", "date >= 'spring 4'", "floor(hour / 5) == 2"),
]
SELDOM = [
    *[("set_away", ("mira", away), {}) for away in (True, False, False)],
    *[("perform", (id, "mira"), {}) for id in ("friendly_chat", "friendly_chat", "toast")],
    ("start_storylet", ("watch", "mira"), {}),
    ("choose", ("join",), {}),
    ("remember", ("mira", "confession"), {}),
    ("forget", ("mira",), {}),
    *[(name, ("visit", "mira"), {}) for name in ("promise", "keep_promise")],
    *[("set_value", ("tom", "respect", value, "guest"), {}) for value in (0, 5)],
    ("update_character", ("pedlar",), {"player": True}),
]
"""Calls that random play makes too seldom with the people whom those conditions name."""
FINAL = {
    "not tom.alive": [("die", ("tom",), {})],
    "mira.bond('spouse_of')": [("add_bond", ("mira", "spouse_of", "player"), {})],
    "times('fish') > 0": [("give", ("carp", "mira"), {"tags": ["fish"]})],
}
"""More of them, which would keep the other conditions from changing."""


@pytest.fixture(scope="module")
def rules():
    tables = [RULES, "[characters.ada]\n[characters.bo]\n[stories]\npreset = false"]
    for n, text in enumerate(CONDITIONS):
        tables += [f'[activities.a{n}]\nrequires = "{text}"', f'[storylets.s{n}]\nwhen = "{text}"']
    tables += [f'[storylets.r{n}]\ncast.third = "{text}"' for n, text in enumerate(ROLES)]
    tables += ['[storylets.propose]\nstarts_bonds = ["spouse_of"]']
    tables += ['[storylets.offer]\npromise = "cake"']
    return rules_from("\n".join(tables))


def stale(world):
    engine = world._engine
    readiness = engine.system(ReadinessSystem)
    has_crowd = any(each.crowd for each in engine.everyone)
    for player in engine.players:
        for pair in player.felt_by.values():
            fresh = engine.rules.offers(pair.values, pair, engine)
            for activity, old, new in zip(engine.rules.gated, pair.offers, fresh, strict=True):
                if old != new:
                    yield "activity", activity.terms.requires
        for who, watch in readiness.watches[player].items():
            announced = watch.ready & readiness._storylets.tagged("")
            wrong = announced ^ sum(s.bit for s in readiness.ready(pair_of(engine, who, player)))
            for each in readiness._storylets.ranked:
                # One of the crowd who fills a role by coming to know someone is found at midnight.
                if wrong & each.bit and not (has_crowd and each.cast.names):
                    yield "storylet", each.when or each.rule.cast.get("third", each.id)


@pytest.mark.parametrize("seed", range(4))
def test_no_activity_or_storylet_waits_for_a_later_change(rules, seed):
    world, random = World(rules, seed=seed), Random(seed)
    world.populate(6 * (seed % 2), locations=["square", "bakery"])
    for _ in range(150):
        if not world.characters():
            break
        if (call := any_write(world, random))[0] != "populate":
            attempt(world, call)
        assert list(stale(world)) == [], call


def with_a_sign(condition):
    """The game's rules, with a state and a storylet that read this. No other state reads others."""
    own = re.sub(r'(?m)^(priority = 6[45]\nwhen = )".*"', r'\1"trust > 50"', RULES)
    return f"""{own}
        [states.sign]
        priority = 9000
        margin = 0
        when = "{condition}"
        [storylets.sign]
        when = "{condition}"
        waits = false
        [stories]
        preset = false
    """


def signs_in(world):
    living = set(world.characters())
    pairs = [each for each in world.relationships() if {each.who, each.toward} <= living]
    return {(each.who, each.toward): each.state == "sign" for each in pairs}


@pytest.mark.parametrize("condition", ABOUT_OTHERS)
def test_a_state_and_a_storylet_keep_up_with_others_counts_luck_and_the_time(condition):
    """Games are played until it has changed a few times. A patch works every state out afresh."""
    rules, flips = rules_from(text := with_a_sign(condition)), 0
    seldom = SELDOM + FINAL.get(condition, [])
    for seed in range(40):
        world, random, before = World(rules, seed=seed), Random(seed), {}
        world.populate(2 * (seed % 2), locations=["square", "bakery"])
        for _ in range(100):
            if not world.characters():
                break
            call = random.choice(seldom) if random.random() < 0.25 else any_write(world, random)
            attempt(world, call)
            signs = signs_in(world)
            assert signs == {pair: world.check(condition, *pair) for pair in signs}, (seed, call)
            assert list(stale(world)) == [], (seed, call)
            flips += any(signs[pair] != before[pair] for pair in signs.keys() & before.keys())
            before = signs
        if flips >= 4:
            break
    assert flips >= 4, "Random play hardly changes it."
    assert signs_in(patched(world, f"{text}[lore]")).items() >= signs.items()


def test_a_newcomer_who_crowds_the_town_opens_an_activity_at_once():
    world = world_with("[life]\ntown_size = 2\n[activities.grumble]\nrequires = 'crowding >= 1'")
    world.meet("mira")
    offered = events(world.add_character("tom"), "activity_available")
    assert offered == [("mira", "player", "grumble")]


def test_a_storylet_is_announced_by_the_change_that_completes_its_cast():
    rules = "[storylets.tip]\nwho = ['mira']\ncast.guard = \"guard.faction == 'watch'\""
    world = world_with(f"[characters.mira]\n{rules}", "tom")
    ready = events(world.set_faction("tom", "watch"), "storylet_ready")
    assert ready == [("tip", "mira", "player")]


def test_what_the_player_feels_for_a_partner_opens_an_activity_with_anyone():
    world = world_with("[activities.gush]\nrequires = 'other.for_partner(trust) > 50'", "a", "b")
    world.meet("b")
    world.add_bond("player", "lover_of", "a")
    offered = events(world.set_value("player", "trust", 90, "a"), "activity_available")
    assert ("b", "player", "gush") in offered


def test_a_message_unlocks_no_state_by_a_warmth_that_it_never_has():
    def warmth_after_a_message(world):
        world.chat("mira", "Thank you, you are wonderful!")
        return world.companion("mira").warmth

    warmth = warmth_after_a_message(world_with())
    world = world_with(f"[states.cosy]\npriority = 65\nwhen = 'companion.warmth > {warmth}'")
    assert warmth_after_a_message(world) == warmth
    assert "cosy" not in world.relationship("mira").unlocked_states


@pytest.mark.parametrize("minor", ["mira", "tom"])
def test_a_change_to_either_partner_reaches_for_partner_though_they_have_no_record(minor):
    rules = """
    bonds.lover_of.effects.romance = 60
    activities.console.requires = "for_partner(romance) < 10"
    """
    world = world_with(rules, "mira", "tom")
    world.meet("mira")
    world.add_bond("mira", "lover_of", "tom")
    assert not world.can("console", "mira")
    assert ("mira", "player", "console") in events(
        world.set_minor(True, minor), "activity_available"
    )


@pytest.mark.parametrize(
    ("clause", "change"),
    [
        ("love.days_since('rude') < 1", ("perform", "say_something_rude", "tom")),
        ("love.trust > 20", ("set_value", "tom", "trust", 30)),
        ("love.trust > love.respect", ("set_value", "tom", "trust", 30)),
        ("love.toward(ada).trust > 20", ("set_value", "tom", "trust", 30, "ada")),
        ("ada.toward(love).remembers('row')", ("remember", "ada", "row", "tom")),
        ("love.location == 'mill'", ("move", "tom", "mill")),
        ("love.alive and not ada.alive", ("die", "ada")),
        ("count(each.trust > love.trust) > 0", ("set_value", "ada", "trust", 30)),
    ],
)
def test_a_role_for_a_partner_is_announced_by_any_change_that_fills_it(clause, change):
    world = world_with(f"""
        characters = {{ mira = {{}}, tom = {{}}, ada = {{}} }}
        memories.row = {{}}
        [storylets.tip]
        who = ['mira']
        cast.love = "toward(love).bond('lover_of') and {clause}"
    """)
    assert events(world.add_bond("mira", "lover_of", "tom"), "storylet_ready") == []
    outcome = getattr(world, change[0])(*change[1:])
    assert events(outcome, "storylet_ready") == [("tip", "mira", "player")]


PALS = """
life.pregnancy_days = 10
bonds.pal.mutual = true
characters = { mira = {}, tom = { gender = "man" }, ann = { gender = "woman" } }
activities.try_for_a_baby.child = "born"
"""


def test_a_pregnancy_is_news_for_the_other_parent_and_their_friends():
    world = world_with(f"""{PALS}
        storylets.proud = {{ who = ["tom"], when = "expecting" }}
        storylets.glad = {{ who = ["mira"], cast.a = "toward(a).bond('pal') and a.expecting" }}
    """)
    world.add_bond("mira", "pal", "tom")
    ready = events(world.perform("try_for_a_baby", "ann", "tom"), "storylet_ready")
    assert sorted(ready) == [("glad", "mira", "player"), ("proud", "tom", "player")]
    world.die("ann")
    assert list(stale(world)) == []


def test_a_sequel_is_announced_by_one_of_its_cast_who_has_lost_their_bond():
    world = world_with(f"""{PALS}
        [storylets.one]
        cast.a = "toward(a).bond('pal') and a.id == 'tom'"
        choices.go.next = "two"
        [storylets.two]
        cast.a = "toward(a).bond('pal')"
        cast.b = "toward(b).bond('pal') and a.location == 'mill'"
    """)
    for pal in "tom", "ann":
        world.add_bond("mira", "pal", pal)
    world.start_storylet("one", "mira")
    world.choose("go")
    world.remove_bond("mira", "pal", "tom")
    assert events(world.move("tom", "mill"), "storylet_ready") == [("two", "mira", "player")]
