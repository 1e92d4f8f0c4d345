"""Every name of Godot's that we ship a use of is in the class reference of each Godot at hand.

HEARTSTRINGS_GODOTS lists others beside the installed one: editors, or folders of class XML.
"""

import os
import shutil
from pathlib import Path

import pytest

from heartstrings.tooling.godot import find_godot
from heartstrings.tooling.starter import SOURCES
from tests.godot.harness import ROOT
from tests.godot.names.reference import Reference, reference_of
from tests.godot.names.uses import uses_in

OTHERS = [each for each in os.environ.get("HEARTSTRINGS_GODOTS", "").split(os.pathsep) if each]
FOLDERS = [ROOT / "addons/heartstrings", *ROOT.glob("*demo*"), ROOT / "examples/bodies", SOURCES]
FOLDERS.append(ROOT / "examples/farm")
SAMPLE = """extends Control
var _dialog := FileDialog.new()
func _draw() -> void:
	_dialog.popup_centered()
	get_window().grab_focus()
	$Other.set_anchors_preset(PRESET_CENTER, true)
	if OS.has_method("get_name"):
		OS.get_name()
"""


@pytest.fixture(scope="module")
def xml(tmp_path_factory):
    return tmp_path_factory.mktemp("reference")


@pytest.fixture(scope="module")
def installed(xml):
    return reference_of(find_godot(), xml)


@pytest.fixture(scope="module")
def uses(installed):
    files = {
        file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
        for folder in FOLDERS
        for file in folder.rglob("*")
        if file.suffix in (".gd", ".tscn", ".tres", ".js") and "runtimes" not in file.parts
    }
    # That script also calls another addon, whose names no class of Godot's has.
    found = uses_in(files, installed)
    return {use for use in found if use.owner or not use.file.endswith("nodes/nobody_who.gd")}


def lacking(uses, reference):
    return sorted(use for use in uses if not use.is_in(reference))


def test_the_installed_godot_has_every_name(uses, installed):
    assert len({use[1:3] for use in uses}) > 1000
    assert lacking(uses, installed) == []


@pytest.mark.parametrize("other", OTHERS)
def test_another_godot_has_every_name(uses, other, tmp_path):
    assert lacking(uses, reference_of(Path(other), tmp_path)) == []


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Gizmo.new()", "Gizmo"),
        ("_dialog.pop_open()", "pop_open"),
        ("$Other.pop_open()", "pop_open"),
        ("print(get_window().girth)", "girth"),
        ("print(PRESET_NOWHERE)", "PRESET_NOWHERE"),
        ("hide(true)", "hide"),
    ],
)
def test_a_name_that_godot_lacks_is_found(installed, line, name):
    found = lacking(uses_in({"a.gd": f"{SAMPLE}\t{line}\n"}, installed), installed)
    assert [use.member for use in found] == [name]


def test_what_another_godot_lacks_is_found_though_other_classes_have_it(installed, xml, tmp_path):
    classes = shutil.copytree(xml, tmp_path / "older") / "doc/classes"
    gone = {"Window": "grab_focus popup_centered", "Control": "set_anchors_preset PRESET_CENTER"}
    gone |= {"CanvasItem": "_draw", "Label": "text", "OS": "get_name"}
    for owner, names in gone.items():
        file = classes / f"{owner}.xml"
        for name in names.split():
            file.write_text(file.read_text("utf-8").replace(f'"{name}"', '"gone"'), "utf-8")
    files = {"a.gd": SAMPLE, "a.tscn": '[node name="A" type="Label"]\ntext = "A"\n'}
    found = lacking(uses_in(files, installed), Reference(tmp_path / "older"))
    assert {use.member for use in found} == set(" ".join(gone.values()).split()) - {"get_name"}
