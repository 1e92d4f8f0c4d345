"""The cast as a table, a matrix of gifts and a family tree, and its CSV file."""

import pytest

from heartstrings.errors import HeartstringsError
from tests.editor.game import CAST, ROOT, Game


def cell(game, id, title):
    table = game.service.cast_table(id)
    at = [each["title"] for each in table["columns"]].index(title)
    row = next(each for each in table["rows"] if each["id"] == id)
    return row["cells"][at], row["problems"][at]


def test_a_cell_is_written_to_the_file_that_has_the_character_and_an_empty_one_clears(game):
    game.edit("set_cell", "characters.tom.tags", "smith, =odd")
    assert game.texts() == (ROOT, CAST + 'tags = ["smith", "=odd"]\n')
    assert cell(game, "tom", "Tags") == ("smith, =odd", "")
    game.edit("set_cell", "characters.tom.tags", " ")
    assert game.texts() == (ROOT, CAST)


def test_a_mistake_shows_in_its_cell_or_is_refused_with_its_cause(game):
    game.edit("set_cell", "characters.tom.traits", "shyy")
    assert 'Did you mean "shy"' in cell(game, "tom", "Traits")[1]
    with pytest.raises(HeartstringsError, match="tom, age: needs a whole number"):
        game.edit("set_cell", "characters.tom.age", "old")


def test_the_table_opens_whatever_the_characters_hold(tmp_path):
    game = Game(tmp_path, "[characters]\na = 3\nb = { oops = 1, tags = [1], age = { x = 1 } }\n")
    assert cell(game, "b", "Tags")[0] == "1"


def test_the_matrix_tells_an_own_taste_from_an_inherited_one(game):
    game.edit("set", "characters.tom.tastes.cake", "hated")
    matrix = game.service.gift_matrix("cake")
    assert [id for id, _ in matrix["items"]] == ["cake"]
    cells = {row["id"]: row["cells"][0] for row in matrix["rows"]}
    assert cells["tom"] == ("hated", True) and not cells["mira"][1]
    assert matrix["tastes"]["hated"][1] < 0 < matrix["tastes"]["loved"][1]


def test_a_sheet_with_a_mistake_or_that_is_missing_changes_nothing(game, tmp_path):
    (sheet := tmp_path / "cast.csv").write_text("id,age\nana,30\ntom,old\n")
    with pytest.raises(HeartstringsError, match="row 3, age"):
        game.edit("import", "characters", str(sheet))
    with pytest.raises(HeartstringsError, match="cannot be read"):
        game.service.preview_import(str(tmp_path / "gone.csv"))
    with pytest.raises(HeartstringsError, match="must end in"):
        game.service.export_sheet(str(game.root))
    assert game.texts() == (ROOT, CAST)


def test_a_cell_takes_an_id_as_the_editor_shows_it(game):
    game.edit("set_cell", "characters.tom.traits", "Hot tempered, Shy")
    assert cell(game, "tom", "Traits") == ("hot_tempered, shy", "")


def preview(game, text):
    (sheet := game.root.with_name("cast.csv")).write_text(text, "utf-8")
    return game.service.preview_import(str(sheet))


def test_the_preview_has_every_row_each_lost_value_and_each_ignored_column(game):
    crowd = "".join(f"p{n},P,,\n" for n in range(30))
    shown = preview(game, f"id,name,feels.tom.trust,Job\nmira,Myra,,baker\n{crowd}")
    assert shown["changed"] == [
        ("Row 2, mira", "name: Mira → Myra · feels.tom.trust: 5 → (removed)")
    ]
    assert shown["added"] == [(f"Row {n + 3}, p{n}", "name: P") for n in range(30)]
    assert shown["warnings"] == [
        "Empty cells will remove values: feels.tom.trust (1).",
        "These columns are not imported: Job.",
    ]
    assert game.texts() == (ROOT, CAST)


@pytest.mark.parametrize(
    ("last", "why"),
    [
        ("Everyone,,30", '"Everyone" has no name'),
        ("Yhteensä,3,90", '"Yhteensä" has no name'),
        ("3,Villagers,30", '"3" has a number for an id'),
        ("all,The village,90", '"all" is as old as all the others together'),
        ("dora,Dora,80", None),
    ],
)
def test_the_preview_points_out_a_row_of_totals_under_any_label(game, last, why):
    shown = preview(game, f"id,name,age\nana,Ana,20\nbo,Bo,30\ncy,Cy,40\n{last}\n")
    advice = f"Row 5: {why}. If it is a total or a note, delete that row."
    assert shown["warnings"] == ([advice] if why else [])


def test_only_what_the_preview_showed_is_imported(game):
    preview(game, "id,name\ntom,Thomas\n")
    (sheet := game.root.with_name("cast.csv")).write_text("id,name\ntom,\n")
    with pytest.raises(HeartstringsError, match="changed since the preview"):
        game.edit("import", "characters", str(sheet))
    assert game.texts() == (ROOT, CAST)


def test_an_entry_for_the_player_is_not_listed_among_the_npcs(tmp_path):
    game = Game(
        tmp_path,
        """
        extends = "village"
        characters = { player.tastes.cake = "loved", mira.name = "Mira" }
        tastes.loved.effects.friendship = "5 + friendship / 10"
        items.cake = {}
        """,
    )
    assert [row["id"] for row in game.service.gift_matrix("")["rows"]] == ["mira"]
    chart = game.service.state_map("", "", "player", {})
    assert (chart["who"], chart["cast"]) == ("", [("mira", "Mira")])
