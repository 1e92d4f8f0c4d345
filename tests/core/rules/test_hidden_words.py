from heartstrings.analysis.written import conditions_in
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.references import references
from heartstrings.rules.conditions.words import WORDS
from heartstrings.rules.hidden_words import words_hidden_by
from tests.core.helpers import rules_from, village_with


def test_a_dimension_hides_a_word_which_self_still_reaches():
    world = village_with("[dimensions.hour]\nstart = 3")
    assert (world.evaluate("hour", "mira"), world.evaluate("self.hour", "mira")) == (3, 8)


def test_a_presets_conditions_keep_their_meaning_whatever_is_hidden():
    hidden = [id for id in words_hidden_by(WORDS) if id.isidentifier()]
    own = rules_from('extends = "generations"\n' + "".join(f"[dimensions.{id}]\n" for id in hidden))
    conditions = dict(conditions_in(own, own.names))
    preset = rules_from('extends = "generations"')
    assert conditions.keys() == dict(conditions_in(preset, preset.names)).keys()
    trees = [parse(text) for text in conditions.values() if text.strip()]
    read = {e.id for tree in trees for e in references(tree, hidden) if e.kind == "dimension"}
    assert read == {"friendship", "romance", "trust"}  # As arguments of words such as hurt().


def test_a_scene_that_waits_for_a_hidden_hour_is_announced_on_the_hour():
    world = village_with('[dimensions.hour]\n[storylets.late]\nwhen = "self.hour >= 22"')
    ready = [e for e in world.advance_minutes(15 * 60).events if e.type == "storylet_ready"]
    assert [each.time for each in ready if each.storylet == "late"] == [22 * 60]
