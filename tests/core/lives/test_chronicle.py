import re

import pytest
from typer.testing import CliRunner

from heartstrings import World
from heartstrings.analysis.chronicle import chronicle_page
from heartstrings.cli.main import app
from tests.core.helpers import village_with


def test_a_chronicle_has_every_life_and_every_link_leads_to_one(tmp_path):
    world = World("generations", seed=1)
    world.populate(20, years=30)
    world.save(tmp_path / "town.save")
    CliRunner().invoke(
        app,
        ["chronicle", str(tmp_path / "town.save"), str(tmp_path / "a.html")],
        catch_exceptions=False,
    )
    page = (tmp_path / "a.html").read_text("utf-8")
    people = [world.character(id) for id in world.the_dead() + world.characters()[1:]]
    assert sorted(re.findall(r'class="life[^>]*><h3>([^<]+)', page)) == sorted(
        each.name for each in people
    )
    assert set(re.findall(r'href="#([^"]+)', page)) <= set(re.findall(r' id="([^"]+)', page))
    trees = page[page.index('id="families"') : page.index('id="lives"')]
    assert all(each.name in trees for each in people if each.parents)
    assert f"{len(world.the_dead())} deaths" in page


def test_names_and_causes_stay_text():
    world = village_with()
    world.add_child("pip", ["mira"], name="<script>alert(1)</script> (")
    world.die("pip", cause='<img src="x">')
    page = chronicle_page(world, "</title><b>")
    assert "<script" not in page and "<img" not in page and page.count("</title>") == 1
    assert "&lt;img src=" in page


@pytest.mark.parametrize("preset", ["classic", "generations"])
def test_an_empty_town_has_a_chronicle_too(preset):
    assert "Nothing has happened yet" in chronicle_page(World(preset, seed=1), "Nowhere")


def test_too_many_years_are_refused_in_years(tmp_path):
    page = str(tmp_path / "town.html")
    result = CliRunner().invoke(app, ["chronicle", "classic", page, "--years", "101"])
    assert str(result.exception) == "--years must be from 0 to 100, not 101."


def test_the_best_story_is_of_the_two_between_whom_most_has_happened():
    world = World("generations", seed=1)
    for id in "ada", "bram", "cleo", "dov":
        world.add_character(id, name=id.title(), age=30, simulated=False)
    world.advance_days(1)
    world.add_bond("cleo", "follower_of", "dov")
    for kind in "enemy_of", "spouse_of":
        world.add_bond("ada", kind, "bram")
        world.remove_bond("ada", kind, "bram")
    page = chronicle_page(world)
    stories = page[page.index('id="stories"') : page.index('id="annals"')]
    assert "Ada began a feud with Bram" in stories and "Cleo" not in stories
