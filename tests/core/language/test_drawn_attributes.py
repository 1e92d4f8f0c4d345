"""An attribute with `one_of` falls to each NPC as they are added."""

from collections import Counter

import pytest

from heartstrings import World
from heartstrings.errors import RulesError
from tests.core.helpers import rules_from

SIGNS = 'attributes.sign = { start = "", one_of = ["owl", "fox", "elk"], heredity = %s }\n'


def signs(more="", heredity=0):
    return rules_from(SIGNS % heredity + more)


def test_each_npc_gets_one_and_a_player_none():
    world = World(signs(), seed=1)
    world.populate(300)
    counts = Counter(world.attribute(id, "sign") for id in world.characters() if id != "player")
    assert counts.keys() == {"owl", "fox", "elk"}
    assert all(70 <= count <= 130 for count in counts.values())
    assert world.attribute("player", "sign") == ""


def test_it_moves_no_other_draw():
    towns = World(signs(), seed=1), World("classic", seed=1)
    for each in towns:
        each.populate(20)
    first, second = ([w.character(id).name for id in w.characters()] for w in towns)
    assert first == second


@pytest.mark.parametrize("seed", range(4))
def test_a_given_value_or_a_tag_comes_first(seed):
    cast = 'characters = { ana.attributes.sign = "bee", tom.tags = ["cards", "elk"] }'
    world = World(signs(cast), seed)
    assert (world.attribute("ana", "sign"), world.attribute("tom", "sign")) == ("bee", "elk")


def test_children_take_after_a_parent():
    world = World(signs('characters.ana.tags = ["fox"]', heredity=1))
    for number in range(10):
        world.add_child(f"child_{number}", ["ana", "player"])
        assert world.attribute(f"child_{number}", "sign") == "fox"


def test_a_patch_gives_it_to_those_who_are_there_and_a_longer_list_changes_nobody():
    old = World("classic", seed=1)
    old.populate(20)
    world = World.restore(old.snapshot(), signs())
    drawn = {id: world.attribute(id, "sign") for id in world.characters() if id != "player"}
    assert set(drawn.values()) == {"owl", "fox", "elk"}
    longer = rules_from((SIGNS % 0).replace('"owl"', '"bee", "owl"'))
    later = World.restore(world.snapshot(), longer)
    assert {id: later.attribute(id, "sign") for id in drawn} == drawn


def test_a_patch_that_names_a_value_replaces_the_drawn_one():
    old = World(signs('characters.ana.name = "Ana"'))
    world = World.restore(old.snapshot(), signs('characters.ana.attributes.sign = "bee"'))
    assert world.attribute("ana", "sign") == "bee"


def test_a_number_cannot_be_drawn():
    with pytest.raises(RulesError, match="needs text as its start"):
        rules_from('attributes.sign.one_of = ["owl"]')
