"""A game can leave out each part of a preset, and whatever it disables takes the rest along."""

import pytest

from heartstrings import World
from heartstrings.errors import RulesError
from heartstrings.rules.documents import PARTS
from heartstrings.rules.layers import read_file, read_layers
from heartstrings.rules.merging import merge
from tests.core.helpers import feel, rules_from, village_with


def keys_in(table, path=()):
    inner = (keys_in(each, (*path, key)) for key, each in table.items() if isinstance(each, dict))
    return {(*path, key) for key in table}.union(*inner)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_that_is_left_out_takes_its_entries_with_it(part):
    layers = read_layers("generations", read_file)
    inside = keys_in(merge(layers)) - keys_in(merge([e for e in layers if e.part != part]))
    rules = rules_from(f'extends = "generations"\nsettings.leave_out = ["{part}"]')
    assert inside
    assert inside <= keys_in(rules_from('extends = "generations"').document)
    assert not inside & keys_in(rules.document)


def test_an_unknown_part_is_a_mistake_that_names_the_parts():
    with pytest.raises(RulesError, match=r"settings\.leave_out.*voices"):
        rules_from('extends = "village"\nsettings.leave_out = ["voice"]')


@pytest.mark.parametrize("preset", ["village", "generations"])
@pytest.mark.parametrize(
    "entry", ["traits.shy", "traits.proud", "dimensions.respect", "activities.apologise"]
)
def test_what_a_game_disables_is_no_mistake_in_a_part(preset, entry):
    table, id = entry.split(".")
    assert id not in rules_from(f'extends = "{preset}"\n{entry}.enabled = false').document[table]


@pytest.mark.parametrize(("amount", "left"), [(0, 60), (5, 0)])
def test_a_games_own_rate_of_decay_replaces_the_presets_slow_ones(amount, left):
    world = village_with(f"dimensions.friendship.decay.amount = {amount}")
    world.perform("friendly_chat", "mira")
    feel(world, friendship=60)
    world.advance_days(20)
    assert world.value("mira", "friendship") == left


def test_a_life_story_leaves_out_what_a_part_that_is_gone_would_tell():
    world = World("generations", seed=1)
    world.populate(15, years=6)
    plain = rules_from(f'extends = "generations"\nsettings.leave_out = {list(PARTS)}')
    patched = World.restore(world.snapshot(), plain)
    back = World.restore(patched.snapshot(), world.rules)
    whole, less, again = (
        [each.text for id in world.characters() for each in game.life_story(id)]
        for game in (world, patched, back)
    )
    assert len(less) < len(whole)
    assert "torylet" not in str(less)
    assert again == whole


def test_a_dimension_called_birthday_stops_no_life_event():
    towns = [
        World(rules_from(f'extends = "generations"\n{more}'), seed=1)
        for more in ("", "dimensions.birthday = {}")
    ]
    for each in towns:
        each.populate(15, years=6)
    plain, hidden = ([e.text for id in w.characters() for e in w.life_story(id)] for w in towns)
    assert hidden == plain


def test_a_couple_who_married_long_before_the_family_part_came_get_no_wedding():
    world = village_with('settings.leave_out = ["family"]')
    world.perform("friendly_chat", "mira")
    world.add_bond("mira", "spouse_of", "player")
    world.advance_days(30)
    world = World.restore(world.snapshot(), village_with().rules)
    world.perform("friendly_chat", "mira")
    assert "preset_wedding" not in world.ready_storylets("mira")


def test_a_trigger_on_the_world_gives_the_player_no_child():
    with pytest.raises(RulesError, match="child has nobody to happen to"):
        rules_from('storylets.stork = { automatic = true, who = ["nobody"], child = "born" }')
