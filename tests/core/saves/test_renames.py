"""`was` carries a save's data over to a new id."""

import pytest

from heartstrings import World
from tests.core.helpers import STILL, feel, patched, problems_in, reasons, village_with, world_with

GAME = """
[dimensions.{awe}]
{was_awe}
[states.{fan}]
priority = 999
when = "{awe} >= 10"
{was_fan}
[feelings.{glow}]
effects.{awe} = 2
days = 9
{was_glow}
[memories.{show}]
{was_show}
[activities.{juggle}]
effects = {{ {awe} = 12, friendship = 20 }}
feeling = "{glow}"
memory = "{show}"
daily_limit = 1
notability = 5
label = "Juggle"
{was_juggle}
[traits.{keen}]
{was_keen}
[items.{ball}]
label = "Ball"
{was_ball}
[bonds.{pal}]
{was_pal}
[eras.{fair}]
{was_fair}
[locations.{tent}]
{was_tent}
[factions.{troupe}]
{was_troupe}
[characters.{mira}]
name = "Mira"
home = "{tent}"
faction = "{troupe}"
traits = ["{keen}"]
tags = ["baker", "travel"] # Or else her id decides her trade and ambition.
feels.player.trust = 7
bonds.{pal} = ["tom"]
{was_mira}
[characters.tom]
home = "{tent}"
"""
IDS = [
    "awe",
    "fan",
    "glow",
    "show",
    "juggle",
    "keen",
    "ball",
    "pal",
    "fair",
    "tent",
    "troupe",
    "mira",
]


def game(suffix, *earlier):
    names = {id: id + suffix for id in IDS}
    names |= {f"was_{id}": f"was = {[id + each for each in earlier]}" for id in IDS}
    return f"extends = 'village'\n{STILL}{GAME.format(**names)}"


def played(suffix):
    world = world_with(game(suffix), "tom")
    world.set_era(f"fair{suffix}")
    world.perform(f"juggle{suffix}", f"mira{suffix}")
    world.give(f"ball{suffix}", f"mira{suffix}")
    return world


def test_with_every_id_renamed_the_save_is_that_of_a_game_that_always_had_the_new_ids():
    renamed, always = patched(played(""), game("2", "")), played("2")
    assert renamed.snapshot() == patched(always, game("2", "")).snapshot()
    assert renamed.characters() == ["player", "mira2", "tom"]
    assert renamed.remembers("mira2", "became_fan2") and renamed.remembers("tom", "heard_juggle2")
    assert renamed.advance_minutes(0).events == []


def test_a_save_can_skip_a_rename():
    assert patched(played(""), game("3", "", "2")).value("mira3", "awe3") == 14
    assert patched(played("2"), game("3", "", "2")).value("mira3", "awe3") == 14


def test_a_newcomer_with_the_old_id_is_left_alone_by_later_patches():
    world = patched(world_with("[characters.mira]"), "[characters.myra]\nwas = ['mira']")
    world.add_character("mira")
    feel(world, trust=9)
    world = patched(world, "[characters.myra]\nwas = ['mira']\nname = 'Myra'")
    assert (world.value("mira", "trust"), world.value("myra", "trust")) == (9, 0)


def test_one_who_was_removed_stays_removed_under_a_new_id_or_once_the_rules_name_them():
    world = world_with("[characters.mira]", "mira", "tom")
    world.remove_character("mira")
    world.remove_character("tom")
    world = patched(World.restore(world.snapshot()), "[characters]\nmyra.was = ['mira']\ntom = {}")
    assert world.characters() == ["player"] and world.was_removed("myra")
    world.add_character("tom")
    assert not world.was_removed("tom")


@pytest.mark.parametrize(
    ("toml", "says"),
    [
        ("[characters]\na.was = ['x']\nb.was = ['x']", 'characters.b.was: "a" was "x" too'),
        ("[characters]\na.was = ['b']\nb = {}", '"b" is still in use'),
        ("[dimensions.faith]\nwas = ['trust']", 'Remove or disable "trust"'),
        ("[characters.hero]\nwas = ['player']", '"player" cannot be renamed'),
    ],
)
def test_an_ambiguous_was_is_a_mistake(toml, says):
    (problem,) = problems_in(toml)
    assert says in problem


def lover_is(lover):
    others = "extends = 'village'\n[characters]\ntom = {}\nana = {}\n"
    return f"{others}mira.bonds.lover_of = ['{lover}']"


def test_a_starting_lover_follows_a_patch_with_no_heartbreak():
    world = patched(world_with(lover_is("tom")), lover_is("ana"))
    assert [(each.source, each.target) for each in world.bonds()] == [("ana", "mira")]
    assert world.relationships() == world.news() == []


def test_a_starting_lover_that_play_has_changed_stays_changed():
    world = world_with(lover_is("tom"))
    world.remove_bond("mira", "lover_of", "tom")
    assert patched(world, lover_is("ana")).bonds() == []


@pytest.mark.parametrize(("step", "value"), [(0, 90), (-1, 9), (5, 90)])
def test_what_a_narrower_range_cut_off_is_back_unless_play_moved_it(step, value):
    world = world_with()
    feel(world, trust=90)
    world = World.restore(patched(world, "[dimensions.trust]\nmax = 10").snapshot())
    assert world.value("mira", "trust") == 10
    world.adjust("mira", "trust", step)
    world = patched(world, "")
    assert (
        world.value("mira", "trust")
        == sum(r.amount for r in world.explain("mira", "trust"))
        == value
    )


def test_an_optional_character_lies_dormant_while_the_rules_lack_them():
    mod = """
        [characters]
        mira = {}
        [characters.elf]
        optional = true
        location = "wood"
        bonds.follower_of = ["mira"]
        attributes.preset_ambition = ""
    """
    world = village_with(STILL + mod)
    world.perform("say_something_rude", "elf")
    world.chat("elf", "Good morning")
    world.perform("flirt", "mira", "elf")
    away = patched(world, f"extends = 'village'\n{STILL}[characters.mira]")
    assert (away.characters(), away.bonds(), away.relationships()) == (["player", "mira"], [], [])
    away.advance_days(8)
    away = World.restore(away.snapshot())
    back = World.restore(away.snapshot(), world.rules)
    assert back.has_bond("elf", "follower_of", "mira") and back.at_location("wood") == ["elf"]
    assert reasons(back, "elf", "friendship")[0] == "Rude remark: −10"
    assert (back.value("mira", "romance", "elf"), back.companion("elf").messages) == (10, 1)
    assert back.advance_days(1).events[0].time > away.time()
