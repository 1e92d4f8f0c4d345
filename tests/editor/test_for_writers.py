"""What spares a writer the typing: headings, menus, sentences and the sandbox's settings."""

import string

import pytest

from heartstrings import World
from heartstrings.analysis import check
from heartstrings.bridge.event_sentences import SENTENCES, event_sentence
from heartstrings.editor.condition_menus import TYPED
from heartstrings.engine.events import Event
from heartstrings.errors import HeartstringsError
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.translator import Translator
from tests.editor.game import ROOT, Game

REQUIRES = ["activities", "flirt", "requires"]


def values(built):
    return [[slot.value for slot in part] for part in built["parts"]]


def test_a_long_form_has_each_heading_once_with_few_rows_under_it(game):
    for path in ["activities", "flirt"], ["characters", "mira"], ["settings"], ["companion"]:
        headings = [row.heading for row in game.service.form(path)["rows"] if row.depth == 0]
        assert all(headings) and headings == sorted(headings, key=headings.index)
        assert max(headings.count(each) for each in headings if each != "More") <= 10


def test_weekdays_are_shown_and_offered_by_name(tmp_path):
    game = Game(tmp_path, ROOT + "[schedules.baker]\nstops = [{ hour = 9, weekdays = [0] }]\n")
    row = game.row("schedules.baker.stops.0.weekdays")
    assert (row.value, row.choices[0]) == (["monday"], "tuesday")
    game.edit("add", "schedules.baker.stops.0.weekdays.1", "sunday")
    assert game.rules().schedules["baker"].stops[0].weekdays == [0, 6]


def test_the_preset_and_the_files_are_changed_in_a_form(game, tmp_path):
    (tmp_path / "parts/more.toml").write_text("[characters.ana]\n")
    assert game.row("extends.files").choices == ["parts/more.toml"]
    game.edit("add", "extends.files.1", "parts/more.toml")
    game.edit("set", "extends.preset", "generations")
    assert "ana" in game.rules().characters and game.row("extends.preset").value == "generations"
    game.edit("remove", "extends.files.1")
    assert game.texts()[0] == ROOT.replace("village", "generations")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.toml", "cannot read"), ("rules.toml", "circle")]
)
def test_a_file_that_cannot_be_extended_is_refused(game, name, cause):
    with pytest.raises(HeartstringsError, match=cause):
        game.edit("add", "extends.files.1", name)
    assert game.texts()[0] == ROOT


def test_every_word_in_the_menus_starts_as_a_sound_condition_that_reads_back(game):
    for word in game.service.condition(REQUIRES, "")["words"].keys() - {TYPED}:
        built = game.service.condition(REQUIRES, "", "and", [[word]])
        if all(slot.choices or slot.value for slot in built["parts"][0]):
            assert not built["problem"], word
        assert values(game.service.condition(REQUIRES, built["text"])) == values(built)


def test_what_menus_cannot_say_is_kept_as_typed(game):
    text = 'trust + respect > 5 and (met or hour < 3) and not trait(shy) and state == "friend"'
    parts = values(game.service.condition(REQUIRES, text))
    assert [part[0] for part in parts] == [TYPED, TYPED, "trait", "state"]
    assert game.service.condition(REQUIRES, "", "and", parts)["text"] == (
        "trust + respect > 5 and (met or hour < 3) and not trait('shy') and state == 'friend'"
    )
    for wrong in "trait('nosuch')", "trust >", "trust > respect":
        built = game.service.condition(REQUIRES, wrong)
        assert values(built) == [[TYPED, wrong]]


def test_the_presets_conditions_mean_the_same_after_a_trip_through_the_menus(game):
    rules = game.rules()
    for table, key in ("states", "when"), ("storylets", "when"), ("activities", "requires"):
        for id, rule in getattr(rules, table).items():
            if text := getattr(rule, key):
                built = game.service.condition([table, id, key], text)
                again = game.service.condition([table, id, key], "", built["joint"], values(built))
                code = [Translator(rules.names).truth(parse(t)) for t in (text, again["text"])]
                assert code[0] == code[1]


def test_what_is_typed_into_a_menu_stays_a_value(game):
    built = game.service.condition(REQUIRES, "", "or", [["location", "==", "x' or 'y"]])
    assert (built["text"], built["problem"]) == ("location == \"x' or 'y\"", "")
    built = game.service.condition(
        REQUIRES, "", "or", [["trust", ">=", "lots"], ["hour", "<", "09"]]
    )
    assert built["text"].endswith("or hour < 9") and "a number is needed" in built["problem"]


def test_an_empty_field_of_a_part_is_asked_for_by_name(game):
    assert game.service.condition(REQUIRES, "", "and", [["trust", ">=", ""]])["problem"] == (
        "Fill in the number."
    )
    assert game.service.condition(REQUIRES, "", "and", [["knows"]])["problem"] == (
        "Fill in the secret."
    )


def test_each_menu_of_words_is_in_the_order_of_the_alphabet(game):
    words = game.service.condition(REQUIRES, "")["words"].values()
    for menu in "This person", "The two of them", "The world", "The other":
        labels = [label for group, label, _ in words if group == menu]
        assert labels and labels == sorted(labels) and "." not in "".join(labels)


def test_a_scene_is_written_in_a_field_that_wraps_from_its_first_word(game):
    game.edit("add", "storylets.picnic")
    assert game.row("storylets.picnic.text").kind == "prose"


def test_each_line_of_a_bark_has_a_field_of_its_own(game):
    before = game.rules().barks["anyone"].lines
    assert "append" in game.row("barks.anyone.lines").actions
    game.edit("add", f"barks.anyone.lines.{len(before)}")
    game.edit("set", f"barks.anyone.lines.{len(before)}", "One rule: knock.")
    assert game.row("barks.anyone.lines.0").kind == "prose"
    assert game.rules().barks["anyone"].lines == [*before, "One rule: knock."]


def test_a_state_is_offered_only_the_words_that_it_may_use(game):
    assert "emotion" in game.service.condition(REQUIRES, "")["words"]
    assert "emotion" not in game.service.condition(["states", "friend", "when"], "")["words"]


def test_the_gates_of_the_map_can_be_shut(tmp_path):
    gated = "[states.wed]\npriority = 999\nwhen = 'friendship > 95'\nrequires = \"flag('wed')\"\n"
    game = Game(tmp_path, ROOT + gated)
    for gates_open in True, False:
        states = game.service.state_map("friendship", "romance", "", {}, gates_open)["states"]
        assert (states[0]["id"], states[0]["share"] > 0) == ("wed", gates_open)


def test_each_setting_of_the_sandbox_takes_effect_or_says_why_not(game):
    wanted = {"who": "mira"}
    settings = game.service.play([], wanted)["settings"]
    for index, setting in enumerate(settings):
        other = int(not setting.chosen)
        report = game.service.play([[*setting.calls[other], {}]], wanted)
        assert report["settings"][index].chosen == other or report["said"], setting.label
    assert {"move", "add_bond"} <= {each.calls[1][0] for each in settings}


def test_sentences_use_names_and_labels_and_only_what_their_event_has():
    world = World("village", seed=1)
    world.add_character("mira", name="{Mira}")
    said = event_sentence(world, ["state_changed", "mira", "gone", "stranger", "close_friend"])
    assert said == "{Mira} now sees gone as Close friend, no longer Stranger."
    assert event_sentence(world, ["world_replaced"]) == "World replaced."
    for type, event in Event.types.items():
        used = {name for _, name, _, _ in string.Formatter().parse(SENTENCES.get(type, ""))}
        assert used - {None} <= set(event.__match_args__), type


def test_check_notes_a_town_in_which_nobody_is_anywhere(game):
    def codes():
        return [each.code for each in check(str(game.root), search=False)]

    assert "idle-town" in codes()
    game.edit("set", "characters.mira.home", "bakery")
    assert "idle-town" not in codes()
