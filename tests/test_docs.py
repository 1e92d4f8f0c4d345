"""The manual's examples and recipes run, and its links hold."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from heartstrings import World
from tests.core.helpers import rules_from
from tests.godot.harness import Project

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STARTERS = ROOT / "python_core/heartstrings/tooling/starters"
RECIPES = (ROOT / "docs/recipes.md").read_text("utf-8").split("\n## ")[1:]
GUIDES = [
    *("relationships", "mechanics", "town", "stories", "lives", "rules"),
    *("ideas", "companions", "conversation", "saves", "world"),
]
WHOLE_GAME = re.compile(r"(?m)^(?=```toml\nextends(?:(?!```).*\n)*```\n\n```gdscript)")


def blocks_in(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def blocks(page, language):
    return blocks_in(page.read_text("utf-8"), language)


def on_village(rules):
    return rules if "extends" in rules else f'extends = "village"\n{rules}'


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language) and "start-" not in page.name]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pages_with("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@pages_with("toml")
def test_rules_examples_load(page):
    found = blocks(page, "toml")
    is_one_file = page.name == "first-ten-minutes.md"
    for block in ["".join(found)] if is_one_file else found:
        assert World(rules_from(on_village(block))).has_character("player")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.splitlines()[0])
def test_recipes_run_in_godot(recipe, tmp_path):
    [rules], [script] = blocks_in(recipe, "toml"), blocks_in(recipe, "gdscript")
    Project.create(tmp_path, rules).run_script(script)


@pytest.mark.parametrize("kind", ["farm", "party", "novel", "companion"])
def test_a_path_goes_on_from_its_starter(kind, tmp_path):
    page, starter = ROOT / f"docs/start-{kind}.md", STARTERS / kind / "heartstrings.toml"
    rules = "\n".join([starter.read_text("utf-8"), *blocks(page, "toml")])
    Project.create(tmp_path, rules).run_script("".join(blocks(page, "gdscript")))


def games_in(guide):
    """A whole rules file with a script right after it begins a game, which later scripts go on."""
    parts = WHOLE_GAME.split((ROOT / f"docs/{guide}.md").read_text("utf-8"))
    games = [each for each in parts if "```gdscript" in each]
    assert games
    return [pytest.param(each, id=f"{guide}-{n}") for n, each in enumerate(games, 1)]


@pytest.mark.parametrize("text", [game for guide in GUIDES for game in games_in(guide)])
def test_a_guides_gdscript_runs_from_top_to_bottom(text, tmp_path):
    """A game's rules are the TOML before its first script. Whole functions need a scene to run."""
    rules = "".join(blocks_in(text.partition("```gdscript")[0], "toml"))
    project = Project.create(tmp_path, on_village(rules))
    scripts = [each for each in blocks_in(text, "gdscript") if not re.search("(?m)^func ", each)]
    assert scripts
    project.run_script("".join(scripts))


@pytest.mark.parametrize(
    ("page", "heading"),
    [("rules", "| Part | Written as |"), ("rules", "| In a condition on Sela")],
)
def test_the_tables_of_conditions_hold_only_what_the_language_takes(page, heading):
    rules = """
        attributes = { gold = 1, mentor = "wren" }
        args.price = 1
        characters = { wren = {}, sela = {}, vex = {}, rival = {} }
    """
    world = World(rules_from(on_village(rules)))
    table = (ROOT / f"docs/{page}.md").read_text("utf-8").partition(heading)[2].split("\n\n")[0]
    written = [each for each in re.findall("`(.*?)`", table) if re.search(r"\w[.( ]", each)]
    assert len(written) > 5
    for each in written:
        filled = re.sub(r"\b[abx]\b", "gold", each)
        assert world.check(f"({filled}) == ({filled})", "sela"), each


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """Each heading's anchor as GitHub makes it, with a number after a repeat."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        text = re.sub(r"\]\(.*?\)", "", heading).lower()
        anchor = re.sub(r"[^\w -]", "", text).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def broken_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}"


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    good = "[a](#why-not) [b](a.md#why-not-1) [c](a.md)"
    bad = "[d](b.md) [e](a.md#why-not-2) [f](#comment)"
    page.write_text(f"# Why `not`?\n## Why not\n```\n# Comment\n```\n{good} {bad}", "utf-8")
    assert list(broken_links(page)) == ["b.md#", "a.md#why-not-2", "#comment"]


def test_the_site_builds_with_every_page_in_its_sidebar_and_its_search(tmp_path):
    options = ["--quiet", "--fail-on-warning", "--conf-dir", ROOT / "docs"]
    built = subprocess.run(
        [sys.executable, "-m", "sphinx", *options, ROOT, tmp_path], capture_output=True, text=True
    )
    assert built.returncode == 0, built.stderr
    assert 'href="docs/recipes.html"' in (tmp_path / "index.html").read_text("utf-8")
    assert "New Game Plus" in (tmp_path / "searchindex.js").read_text("utf-8")


def test_the_guide_can_be_read_in_about_an_hour():
    rows = re.findall(r"(?m)^\| \*\*(.*?)\*\* \|(.*)", PAGES[0].read_text("utf-8"))
    links = "".join(row for name, row in rows if name not in ("Reference", "The project"))
    pages = [ROOT / each for each in re.findall(r"\]\((.*?)\)", links)]
    assert ROOT / "docs/stories.md" in pages
    assert sum(len(each.read_text("utf-8").split()) for each in pages) <= 20_000
