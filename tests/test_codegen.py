"""What is generated is current, and what the generator cannot do it refuses by name."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

from codegen import api, gdscript, reference, scripts
from codegen.notes import Notes
from codegen.wrappers import wrapper
from heartstrings import World
from heartstrings.world.declarations import PAIR, declaration_of, reads

CURE = "Run: python dev.py generate"


def test_the_generated_scripts_are_current():
    current = scripts.all_scripts()
    assert gdscript.generated_on_disk() == current.keys(), CURE
    for path, text in current.items():
        assert path.read_text("utf-8") == text, CURE
        assert gdscript.uid_path(path).exists(), CURE


def test_the_reference_pages_and_the_schema_are_current():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, CURE


BACKWARDS = """
import importlib.util, pkgutil, sys

# The package's own imports wait until every system has been imported, the last one first.
spec = importlib.util.find_spec("heartstrings")
package = sys.modules["heartstrings"] = importlib.util.module_from_spec(spec)
for system in reversed(list(pkgutil.iter_modules([package.__path__[0] + "/systems"]))):
    importlib.import_module(f"heartstrings.systems.{system.name}")
spec.loader.exec_module(package)

from codegen import reference, scripts
for path, text in (scripts.all_scripts() | reference.pages()).items():
    assert path.read_text("utf-8") == text, path.name
"""


def test_the_order_of_imports_changes_no_generated_file():
    command = [sys.executable, "-c", BACKWARDS]
    done = subprocess.run(command, cwd=reference.DOCS.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_each_call_in_which_the_town_acts_says_so():
    def lets_the_town_act(method, seen=()):
        names = method.__code__.co_names
        inner = (getattr(World, name, None) for name in names if name not in seen)
        return "_town_at_work" in names or any(
            lets_the_town_act(each, (*seen, *names)) for each in inner if hasattr(each, "__code__")
        )

    for group in api.groups():
        for call in api.wrapped_calls_in(group):
            assert declaration_of(call).town_acts == lets_the_town_act(call), call.__name__


def test_a_field_without_docs_is_refused():
    @dataclass
    class Bare:
        """A result."""

        size: int

    with pytest.raises(TypeError, match="Bare must describe size"):
        scripts.result_script(Bare)


def test_a_type_that_godot_cannot_be_sent_is_refused():
    def friends(self) -> set[str]: ...

    with pytest.raises(TypeError, match=r"set\[str\] has no counterpart"):
        wrapper(friends)


def test_a_read_of_a_pair_must_name_both_ends():
    @reads(PAIR)
    def height(self, who: str) -> int: ...

    with pytest.raises(TypeError, match="height reads a pair"):
        wrapper(height)


def test_docs_get_godots_markup():
    text = gdscript.doc_comment("`who` in `[cast]` or [x], or None.", ["who"], "-1")
    assert text == "## [param who] in [code][cast][/code] or [lb]x], or -1.\n"


def test_a_note_goes_beside_its_key_and_one_about_nothing_is_refused(tmp_path):
    (tmp_path / "a.md").write_text("## call a\nOne\nnote.\n## call b\n- A list\n## call gone\nOld.")
    notes = Notes(tmp_path)
    assert notes.beside("Does it.", "call a") == "Does it. One note."
    with pytest.raises(ValueError, match=r"call b.*plain sentences"):
        notes.beside("", "call b")
    with pytest.raises(ValueError, match="call gone"):
        notes.check_all_placed()
