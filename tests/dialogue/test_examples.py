"""What holds of the examples and their manual page with neither dialogue addon at hand."""

import re

import pytest

from heartstrings import World
from tests.dialogue.support import EXAMPLES
from tests.godot.harness import ROOT, Project

NAMES = ["dialogue_manager", "dialogic"]
MANUAL = (ROOT / "docs/dialogue-addons.md").read_text("utf-8")
CALL = re.compile(r"Heartstrings\.(\w+)\(([^()]*)\)")
LITERAL = re.compile(r"""\s*("[^"]*"|'[^']*'|-?\d+)\s*""")


def own_files(name, *suffixes):
    """The example's files, without any addon that someone has put there to try it."""
    folder = EXAMPLES / name
    extension = folder.glob("addons/dialogic_additions/*/*")
    files = [*folder.glob("*"), *folder.glob("mira/*"), *extension]
    return [file for file in sorted(files) if file.suffix in suffixes]


def lines_of(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("name", NAMES)
def test_every_call_in_the_dialogue_takes_plain_values_and_works_under_its_rules(name, tmp_path):
    text = "".join(file.read_text("utf-8") for file in own_files(name, ".dialogue", ".dtl", ".dch"))
    calls = list(CALL.finditer(text))
    assert len(calls) == text.count("Heartstrings.") > 0
    for call in calls:
        assert all(LITERAL.fullmatch(argument) for argument in call[2].split(",")), call[0]
    rules = (EXAMPLES / name / "heartstrings.toml").read_text("utf-8")
    # A missing call or a wrong argument does not parse, and an unknown id is a mistake.
    Project.create(tmp_path, rules).run_script("\n".join(call[0] for call in calls))


def test_every_member_that_the_scripts_and_the_manual_name_exists(tmp_path):
    texts = [file.read_text("utf-8") for name in NAMES for file in own_files(name, ".gd")]
    members = sorted(set(re.findall(r"\bHeartstrings\.([a-z_]+)", "\n".join([*texts, MANUAL]))))
    assert {"snapshot", "restore", "world_replaced"} <= set(members)
    checks = [f'check("{member}" in Heartstrings, "{member}")' for member in members]
    Project.create(tmp_path).run_script("\n".join(checks))


@pytest.mark.parametrize("name", NAMES)
def test_every_file_that_an_example_refers_to_is_there(name):
    for file in own_files(name, ".godot", ".tscn", ".tres", ".dch", ".gd"):
        for path in re.findall(r'res://([^"]+)"', file.read_text("utf-8")):
            if not path.startswith(f"addons/{name}/"):
                home = ROOT if path.startswith("addons/heartstrings/") else EXAMPLES / name
                assert (home / path).is_file(), f"{file.name} refers to {path}"


@pytest.mark.parametrize("name", NAMES)
def test_mira_has_a_picture_for_every_emotion(name):
    pictures = (EXAMPLES / name / "mira/portraits.tres").read_text("utf-8")
    emotions = World(rules=EXAMPLES / name / "heartstrings.toml").emotions()
    assert set(re.findall(r'^"(\w+)": ', pictures, re.MULTILINE)) == set(emotions)


@pytest.mark.parametrize("name", NAMES)
def test_the_reason_that_the_manual_quotes_is_the_one_the_rules_give(name):
    reason = World(rules=EXAMPLES / name / "heartstrings.toml").why_not("bake_together", "mira")
    assert f'"Bake together: {reason}"' in MANUAL


@pytest.mark.parametrize(
    ("name", "heading"), [("dialogue_manager", "Dialogue Manager"), ("dialogic", "Dialogic")]
)
def test_the_manuals_snippets_are_the_examples_own_lines(name, heading):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    snippets = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    files = own_files(name, ".dialogue", ".dtl", ".gd")
    sources = ["\n".join(lines_of(file.read_text("utf-8"))) for file in files]
    assert snippets
    for snippet in snippets:
        assert any("\n".join(lines_of(snippet)) in source for source in sources), snippet
