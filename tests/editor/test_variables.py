"""Attributes, args, formulas and other people, in the editor's forms, menus and sandbox."""

from pathlib import Path

import pytest

from heartstrings.editor.condition_menus import ANYONE, TYPED
from heartstrings.errors import HeartstringsError
from tests.editor.game import Game

RULES = Path(__file__).with_name("party.toml").read_text("utf-8")
REQUIRES = ["activities", "buy", "requires"]


@pytest.fixture
def party(tmp_path):
    return Game(tmp_path, RULES)


def values(built):
    return [[slot.value for slot in part] for part in built["parts"]]


def test_every_value_has_a_field_and_every_key_a_heading(party):
    for section in party.service.overview()["sections"]:
        for entry in [[id] for id, *_ in section.entries or ()] or [[]]:
            for row in party.service.form([section.key, *entry])["rows"]:
                assert row.kind != "stray" and not row.problem, row.path
    buy = party.service.form(["activities", "buy"])["rows"]
    assert [row.path[-1] for row in buy if row.heading == "More"] == ["was"]


def test_a_flag_stays_short_until_it_needs_another_key(party):
    row = party.row("flags.coins.start")
    assert (row.value, row.origin) == ("3", "own")
    party.edit("set", "flags.coins.start", "4")
    assert "\ncoins = 4 # the purse\n" in party.texts()[0]
    assert "between min and max" in party.service.draft(["flags", "coins", "max"], "2")
    party.edit("set", "flags.coins.max", "9")
    assert "\ncoins = { start = 4, max = 9 } # the purse\n" in party.texts()[0]
    party.edit("add", "attributes.luck_charm")
    party.edit("set", "attributes.luck_charm.start", "true")
    assert "\nluck_charm = true\n" in party.texts()[0]


@pytest.mark.parametrize(
    ("path", "typed", "line"),
    [
        ("args.price", "2.5", "price = 2.5"),
        ("activities.buy.effects.trust", "7", "effects.trust = 7"),
        ("activities.buy.daily_limit", "rank", 'daily_limit = "rank"'),
        ("activities.buy.adds.actor.gold", "-2", "gold = -2 }"),
        ("activities.buy.sets.target.title", "12", 'title = "12"'),
        ("activities.buy.sets.target.brave", "true", "brave = true"),
        ("characters.wren.attributes.title", "true", 'title = "true"'),
        ("characters.wren.attributes.gold", 4.0, "gold = 4,"),
    ],
)
def test_what_is_typed_gets_the_type_of_its_variable(party, path, typed, line):
    party.edit("set", path, typed)
    assert line in party.texts()[0] and party.rules()


def test_sets_offers_flags_and_people_and_then_their_attributes(party):
    assert party.row("activities.buy.adds").choices == ["target", "sela", "vex", "player"]
    assert party.row("activities.buy.adds.actor").choices == ["preset_progress", "rank"]
    assert "each" in party.row("activities.buy.also.0.sets").choices
    assert party.row("activities.buy.also.0.who").choices[:3] == ["actor", "target", "each"]
    for path in "vex", "vex.brave", "rain":
        party.edit("add", f"activities.buy.sets.{path}")
    party.edit("remove", "activities.buy.sets.target.title")
    assert party.rules().document["activities"]["buy"]["sets"] == {
        "target": {"brave": "other.gold > 8"},
        "vex": {"brave": True},
        "rain": True,
    }


def test_a_schedule_gets_a_day_and_a_stop_that_load(party):
    for path in "", ".days.0", ".days.0.stops.0":
        party.edit("add", f"schedules.baker{path}")
    party.edit("set", "schedules.baker.days.0.stops.0.at", "9:30")
    assert party.rules().schedules["baker"].days[0].stops[0].minute == 9 * 60 + 30


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("gold >= 5", ["gold", ">=", "5"]),
        ("not other.brave", ["other.brave", "not"]),
        ("title == 'sir'", ["title", "==", "sir"]),
        ("arg('enemy') != 'rat'", ["arg", "enemy", "!=", "rat"]),
        ("wren.alive", [ANYONE, "wren", "alive", ""]),
        ("wren.gold < 2", [ANYONE, "wren", "gold", "<", "2"]),
        ("wren.trust > 1", [ANYONE, "wren", "trust", "", ">", "1"]),
        ("wren.toward(vex).bond('lover_of')", [ANYONE, "wren", "bond", "vex", "lover_of", ""]),
        ("toward(vex).trust > 1", [ANYONE, "self", "trust", "vex", ">", "1"]),
        ("count(each.brave and each.met) > 2", ["count", "each.brave and each.met", ">", "2"]),
        ("luck('x') < 0.3", ["luck", "x", "<", "0.3"]),
        ("time >= '18:30'", ["time", ">=", "18:30"]),
        ("date == 3", ["date", "==", "3"]),
        ("person(title).alive", [TYPED, "person(title).alive"]),
    ],
)
def test_the_menus_say_a_condition_and_give_it_back(party, text, part):
    assert values(party.service.condition(REQUIRES, text)) == [part]
    built = party.service.condition(REQUIRES, "", "and", [part])
    assert (built["text"], built["problem"]) == (text, "")


def test_a_storylets_own_when_offers_its_roles(party):
    assert "wren.gold" in party.service.condition(["storylets", "lookalike", "when"], "")["words"]


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("attributes.gold", ['was = ["gold"]', 'title = "gold"']),
        ("args.price", []),
        ("args.enemy", []),
        ("flags.coins", ['was = ["coins"]']),
        ("activities.buy", ['was = ["buy"]']),
        ("storylets.camp", ['was = ["camp"]', 'tags = ["camp"]']),
        ("storylets.camp.choices.nod", ['was = ["nod"]']),
        ("characters.wren", ['was = ["wren"]', 'cast.wren = "wren.gold > 5"', 'leaves = "wren"']),
    ],
)
def test_a_rename_reaches_every_use_and_nothing_that_is_only_spelt_alike(party, path, kept):
    party.edit("rename", path, "new_id")
    text = party.texts()[0]
    assert party.rules()
    for each in kept:
        assert each in text
        text = text.replace(each, "")
    assert path.rpartition(".")[2] not in text


def test_a_character_whose_new_id_is_no_name_is_asked_through_person(party):
    party.edit("rename", "characters.vex", "old vex")
    assert "wren.toward(person('old vex')).trust" in party.rules().activities["buy"].requires
    with pytest.raises(HeartstringsError, match='cannot become "age"'):
        party.edit("rename", "attributes.gold", "age")


def test_the_sandbox_sets_attributes_args_and_away_and_logs_what_is_emitted(party):
    moves = [["set_arg", ["price", 11], {}]]

    def play(*more):
        moves.extend([method, arguments, {}] for method, *arguments in more)
        report = party.service.play(moves, {"who": "sela"})
        return report, {each["id"]: each for each in report["options"]}

    assert play()[1]["buy"]["hint"] == "Sela is away"
    assert not play(("set_away", "sela", False))[1]["buy"]["can"]
    report, options = play(("set_attribute", "player", "gold", 12), ("perform", "buy", "sela"))
    shown = {(each.group, each.label): each.value for each in report["variables"]}
    assert (shown["Player", "gold"], shown["Args", "price"], shown["Flags", "coins"]) == (1, 11, 6)
    sentences = [sentence for *_, sentence in report["events"]]
    assert "The rules emitted “clink”, for Sela toward Player." in sentences
    assert "Player's Gold went from 12 to 1." in sentences
    report, _ = play(("perform", *options["pray"]["arguments"]), ("advance_minutes", 17 * 60))
    assert report["clock"] == "Spring 1, year 1, 01:00 (day 0)"
    line = "Spring 1, year 1, 08:00", "Player's Rank went from 1 to 2."
    assert line in [each[::2] for each in report["events"]]


def test_the_sandbox_plays_a_tagged_scene_between_two_npcs(party):
    wanted = {"who": "wren", "toward": "vex"}
    camp = party.service.play([], wanted)["options"][0]
    assert camp["arguments"] == ["camp", "wren", "vex"]
    moves = [["set_arg", ["enemy", "ogre"], {}], ["rehearse", camp["arguments"], {}]]
    scene = party.service.play(moves, wanted)["scene"]
    assert (scene["text"], scene["toward"]) == ("Wren has 3 from the ogre.", "vex")
    assert scene["choices"][0]["hint"] == "Respect +5. Wren dies"
    report = party.service.play([*moves, ["choose", ["nod", "vex"], {}]], wanted)
    assert (report["said"], report["scene"]) == ("Chosen: Respect +5.", {})


def test_the_views_show_formulas(party):
    (card,) = party.service.story_graph("has", False)["groups"][0][0]
    assert (card.toward, card.exits[0].help) == (["vex"], "respect: arg('price')")
    assert party.service.gift_matrix("")["tastes"]["loved"][1] == 1


def test_the_sheet_has_a_column_for_each_attribute_and_reads_each_as_its_type(party, tmp_path):
    sheet = tmp_path / "cast.csv"
    party.service.export_sheet(str(sheet))
    assert party.service.preview_import(str(sheet))["total"] == "0 added and 0 changed."
    columns = "brave", "gold", "preset_ambition", "preset_progress", "preset_trade", "rank"
    assert "away,attributes." + ",attributes.".join(columns) in sheet.read_text("utf-8")
    sheet.write_text("id,Away,attributes.Gold,attributes.brave,attributes.title\nvex,yes,1,1,1\n")
    party.service.preview_import(str(sheet))
    party.edit("import", "characters", str(sheet))
    vex = party.rules().characters["vex"]
    assert vex.away and repr(vex.attributes) == "{'gold': 1, 'brave': True, 'title': '1'}"
    sheet.write_text("id,attributes.gold\nvex,lots\n")
    with pytest.raises(HeartstringsError, match=r"row 2, attributes\.gold: needs a whole number"):
        party.service.preview_import(str(sheet))


def test_an_event_of_the_world_is_rehearsed_and_explained(tmp_path):
    event = (
        '[storylets.fair]\nwho = ["nobody"]\nautomatic = true\nwhen = "day > 3"\nadds.coins = 2\n'
    )
    game, moves = Game(tmp_path, RULES + event), [["rehearse", ["fair", "wren", "player"], {}]]
    report = game.service.play(moves, {"who": "wren", "why_not": ""})
    assert [each.value for each in report["variables"] if each.label == "coins"] == [5]
    (fair,) = [each for each in report["verdicts"] if each.id == "fair"]
    assert fair.parts == [("day > 3", False, "now 0")]


def test_why_not_reads_the_item_of_each_gift(tmp_path):
    game = Game(tmp_path, RULES + "[gifts]\nrequires = \"item == 'cake'\"\n")
    verdicts = game.service.play([], {"who": "wren", "why_not": "cake"})["verdicts"]
    (cake,) = [each for each in verdicts if each.group == "Gifts"]
    assert cake.parts == [("item == 'cake'", True, "now 'cake'")]


def test_tastes_are_ranked_by_the_formula_that_all_gifts_share(tmp_path):
    game = Game(tmp_path, """
        extends = "classic"
        characters.ann.tastes = { rose = "loved", mud = "hated" }
        gifts = { default_taste = "loved", effects.friendship = "8 if taste == 'loved' else -4" }
        tastes = { loved = { inherit = false }, hated = { inherit = false } }
        items = { rose = {}, mud = {} }
    """)  # fmt: skip
    tastes = game.service.gift_matrix("")["tastes"]
    assert (tastes["loved"][1], tastes["hated"][1]) == (1, -0.5)
