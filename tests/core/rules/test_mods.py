import pytest

from heartstrings import World
from heartstrings.rules import mods
from heartstrings.rules.merging import merge
from tests.core.helpers import patched

HARBOUR = b"""
[locations.pier]
[factions.sailors]
[dimensions.awe]
[items.rope]
[activities.sail]
effects = { awe = 7, friendship = 3 }
[characters.finn]
location = "pier"
faction = "sailors"
[characters.mira]
name = "Captain Mira"
"""
FILES = {
    "game.toml": b'extends = "village"\n[locations.square]\n[characters.mira]\n[characters.tom]',
    "mods/harbour.toml": HARBOUR,
    "mods/sequel.toml": b"[characters.finn]\nname = 'Old Finn'",
}


def rules(*names):
    return mods.load_with_mods("game.toml", [f"mods/{n}.toml" for n in names], FILES.__getitem__)


def test_only_the_characters_that_mods_add_are_optional():
    cast = rules("harbour", "sequel").characters
    assert {id for id, character in cast.items() if character.optional} == {"finn"}


@pytest.mark.parametrize("seed", range(3))
def test_a_living_town_plays_on_without_a_mod_and_takes_it_back(seed):
    world = World(rules("harbour"), seed)
    world.populate(12, locations=["pier", "square"], factions=["sailors"])
    world.move("mira", "pier")
    for _ in range(20):
        world.perform("sail", "finn")
        world.give("rope", "mira")
        world.perform("say_something_rude", "finn", "mira")
        world.chat("finn", "Thank you, that was lovely!")
        world.advance_days(1)
    awe, messages = world.value("finn", "awe"), world.companion("finn").messages
    assert awe and messages

    world = World.restore(world.snapshot(), rules())
    assert not world.has_character("finn") and world.character("mira").name == "mira"
    world.advance_days(20)
    world = World.restore(World.restore(world.snapshot()).snapshot(), rules("harbour"))
    assert (world.value("finn", "awe"), world.companion("finn").messages) == (awe, messages)
    assert world.advance_days(5).ok


def test_a_mod_that_runs_into_a_bug_or_past_the_limit_is_skipped(monkeypatch):
    def check(rules):
        if "finn" in rules.characters:
            raise KeyError("oops")

    monkeypatch.setattr(mods, "MAX_MODS", 1)
    paths = ["mods/harbour.toml", "mods/sequel.toml"]
    found = mods.find_mistakes("game.toml", paths, FILES.__getitem__, check)
    assert "KeyError('oops')" in found[paths[0]]
    assert found[paths[1]] == "a game can have 1 mods."


FAMILY = b"""
extends = "village"
[characters.pip]
age = 9
"""
ADULT_PIP = "[characters.pip]\nage = 19"


def mistakes_of(*texts):
    files = {f"mods/{number}.toml": text.encode() for number, text in enumerate(texts)}
    read = (files | {"game.toml": FAMILY}).__getitem__
    return list(mods.find_mistakes("game.toml", list(files), read, World).values())


@pytest.mark.parametrize(
    ("texts", "key"),
    [
        (["[life_stages.child]\nadult = true"], "life_stages"),
        (["[life_stages.adult]\nfrom = 14"], "life_stages"),
        (["[life_stages.youth]\nfrom = 16\nadult = true"], "life_stages"),
        (["[life]\nageing = true"], "life.ageing"),
        ([ADULT_PIP], "characters.pip.age"),
        (["[characters]\npip.enabled = false\npippa.was = ['pip']"], "characters.pippa.age"),
        (["[characters.pip]\nenabled = false", "[characters.pip]"], "characters.pip.age"),
        (["[dimensions.romance]\nromantic = false"], "dimensions.romance.romantic"),
        (["[bonds.lover_of]\nromantic = false"], "bonds.lover_of.romantic"),
        (["[activities.flirt]\nromantic = false"], "activities.flirt.romantic"),
        (["[storylets.evening_walk.choices.hand]\nromantic = false"], "hand.romantic"),
    ],
)
def test_a_mod_cannot_open_romance_to_a_child(texts, key):
    (mistake,) = mistakes_of(*texts)
    assert f"{key}: " in mistake and "a mod cannot" in mistake


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("[activities.hug]\neffects.frendship = 1", "friendship"),
        ("[characters.al]\nfeels.late = { trust = 1 }", '"late"'),
        ("[characters.late]\nprominence = 'high'", "prominence"),
        ("[activities.hgu]\nenabled = false", "hgu"),
        ("[activities.flirt.effects.turst]\nenabled = false", "turst"),
        ("[characters]\nal.romanceable = false\nbo.bonds.lover_of = ['al']", "lover_of"),
        ("reactions = 5", "reactions"),
    ],
)
def test_one_bad_mod_among_many_is_named_whatever_comes_after_it(bad, cause):
    good = [f"[characters.npc_{n}]" for n in range(6)]
    texts = [*good[:3], bad, *good[3:], "[characters.late]\nprominence = 1"]
    files = {f"mods/{number}.toml": text.encode() for number, text in enumerate(texts)}
    found = mods.find_mistakes("game.toml", list(files), (files | FILES).__getitem__, World)
    assert list(found) == ["mods/3.toml"] and cause in found["mods/3.toml"]


def test_good_mods_are_checked_as_a_whole_only_once():
    files = {f"mods/{n}.toml": f"[characters.npc_{n}]".encode() for n in range(20)}
    checked = []
    assert not mods.find_mistakes("game.toml", list(files), (files | FILES).get, checked.append)
    assert [len(each.characters) for each in checked] == [22]


def test_a_mod_may_change_ages_and_stages_that_leave_children_children():
    stages = "[life_stages]\nadult.from = 21\ntoddler.from = 2"
    assert mistakes_of(stages, "[characters]\npip.age = 12\nfinn.age = 30") == []


def test_a_mod_cannot_change_what_a_word_means_in_the_games_conditions():
    (mistake,) = mistakes_of("[dimensions.adult]")
    assert "dimensions.adult: would hide a word" in mistake


def test_forget_reaches_the_chat_of_a_character_whose_mod_is_gone():
    world = World(rules("harbour"), 1)
    world.learn_fact("finn", "Keeps a ferret called Biscuit")
    world.chat("finn", "Thank you, that was lovely!")
    world = World.restore(world.snapshot(), rules())
    assert b"Biscuit" in world.snapshot()
    assert [each.type for each in world.forget("finn").events] == ["user_forgotten"]
    assert b"Biscuit" not in world.snapshot()
    world = World.restore(world.snapshot(), rules("harbour"))
    assert (world.companion("finn").messages, world.value("finn", "friendship")) == (0, 0)


def test_forget_reaches_a_chat_after_the_rules_have_lost_their_tiers():
    world = World(rules(), 1)
    world.learn_fact("mira", "Keeps a ferret called Biscuit")
    world = patched(world, "[characters.mira]\n[companion.tiers]\nenabled = false")
    assert world.forget("mira").ok and b"Biscuit" not in world.snapshot()


def test_a_dormant_characters_chat_goes_with_the_user_who_dies():
    world = World(rules("harbour"), 1)
    world.learn_fact("finn", "Keeps a ferret called Biscuit")
    world = World.restore(world.snapshot(), rules())
    world.die("player")
    assert b"Biscuit" not in world.snapshot()


@pytest.mark.parametrize(
    "mod",
    [
        "storylets.scolding.once = true",
        "dimensions.friendship.decay.amount = 2",
        "settings.leave_out = ['voices']",
        "stories.preset = false",
        "barks.enemy = { lines = ['Go.'], priority = 9 }",
        "calendar.seasons.dry = { days = 50 }",
        "activities.flirt = { inherit = false, romantic = true }",
    ],
)
def test_merging_one_more_mod_equals_merging_all_and_leaves_the_earlier_rules_alone(mod):
    game = mods.ModdedRules.of_game("village", None)
    modded = game.with_mod("mod.toml", lambda _: mod.encode())
    assert modded.document == merge(modded.layers) != game.document
    assert game.document == merge(game.layers)


@pytest.mark.parametrize("bad", [{0}, {9}, {2, 3}, {1, 3, 5, 7, 8}])
def test_just_the_mods_that_cannot_start_a_world_are_left_out(bad):
    clash = "characters = {{ a{n}.romanceable = false, b{n}.bonds.lover_of = ['a{n}'] }}"
    files = {
        f"{n}.toml": (clash if n in bad else "locations.l{n} = {{}}").format(n=n) for n in range(10)
    }
    found = mods.find_mistakes(
        "classic", list(files), lambda name: files[name].encode(), lambda rules: World(rules, 0)
    )
    assert found.keys() == {f"{n}.toml" for n in bad}
