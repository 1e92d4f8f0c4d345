"""A game can leave out each part of a preset, and whatever it disables takes the rest along."""

import pytest

from heartstrings.errors import RulesError
from heartstrings.rules.documents import PARTS, table_at
from heartstrings.rules.layers import merge, read_file, read_layers
from tests.core.helpers import rules_from


def ids_in(document):
    return {(key, id) for key in document for id in table_at(document, key)}


@pytest.mark.parametrize("part", PARTS)
def test_a_part_that_is_left_out_takes_its_entries_with_it(part):
    layers = read_layers("generations", read_file)
    inside = ids_in(merge(layers)) - ids_in(merge([e for e in layers if e.part != part]))
    rules = rules_from(f'extends = "generations"\nsettings.leave_out = ["{part}"]')
    whole = rules_from('extends = "generations"')
    assert rules.document != whole.document
    assert not inside & ids_in(rules.document)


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
