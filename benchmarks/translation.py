"""What a translated bark costs in GDScript, beside the same game on 0.2.0."""

import json
import shutil
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Row, show
from benchmarks.timing import RELEASED, unpack
from tests.godot.harness import Project

MOST_USEC, TURNS = 20, 5
RULES = """
[characters]
player.name = "Ash"
wren = { name = "Wren", pronouns = "she" }
tom = { name = "Tom", pronouns = "he" }
[barks.hello]
lines = ["I met {toward} at the mill."]
"""
_HEADER = 'msgid ""\nmsgstr "Language: ru\\n"\n'
_ENTRY = '\nmsgctxt "{}"\nmsgid "{}"\nmsgstr "{}"\n'
_NAMES = _ENTRY.format("name", "Ash", "Эш") + _ENTRY.format("name", "Tom", "Том")
_AGREEING = "Я {who.gender, select, woman {встретила} other {встретил}} {toward} у мельницы."
_LINE = "I met {toward} at the mill."
PLAIN = f'{_HEADER}\nmsgid "{_LINE}"\nmsgstr "Я встретила {{toward}} у мельницы."\n'
WITH_A_SELECT = _HEADER + _NAMES + _ENTRY.format("bark:hello", _LINE, _AGREEING)
WITH_A_QUESTION = WITH_A_SELECT.replace("у мельницы", "и {tom} у мельницы")
SCRIPT = """
TranslationServer.add_translation(load("res://ru.po"))
TranslationServer.set_locale("ru")
check(Heartstrings.bark("wren").begins_with("Я встретила"))
var times := []
for round: int in 200:
    var started := Time.get_ticks_usec()
    for call: int in 20:
        Heartstrings.bark("wren")
    times.append((Time.get_ticks_usec() - started) / 20.0)
times.sort()
write("res://usec.json", str(times[100]))
"""


def _project(folder: Path, translation: str) -> Project:
    folder.mkdir()
    project = Project.create(folder, RULES, py4godot=False)
    project.write("ru.po", translation)
    return project


def _go_back(project: Project, folder: Path) -> None:
    """Gives a project the addon and the core of 0.2.0."""
    unpack(RELEASED, folder, "python_core", "addons")
    shutil.rmtree(project.path / "addons")
    shutil.move(folder / "addons", project.path)
    venv.create(folder / "env", symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": folder / "env"})
    libraries = f"{folder / 'python_core'}\n{sysconfig.get_path('purelib')}\n"
    Path(paths["purelib"], "released.pth").write_text(libraries, "utf-8")
    project.env["HEARTSTRINGS_PYTHON"] = str(Path(paths["scripts"], "python"))
    project.import_files()


def _usec(project: Project) -> float:
    project.run_script(SCRIPT)
    return float(json.loads((project.path / "usec.json").read_text("utf-8")))


def measure() -> list[Row]:
    """Each is the best median of several runs, which take turns."""
    with TemporaryDirectory() as name:
        texts = PLAIN, WITH_A_SELECT, WITH_A_QUESTION
        projects = [_project(Path(name, str(n)), text) for n, text in enumerate(texts)]
        _go_back(projects[0], Path(name, "released"))
        runs = [list(map(_usec, projects)) for _ in range(TURNS)]
    old, *new = map(min, zip(*runs, strict=True))
    cases = (
        "A bark in Russian, with a select and a translated name",
        "The same, naming someone whom the English does not",
    )
    baseline = f"0.2.0, with neither: {old:.0f} µs"
    return [
        Row(
            case,
            f"{usec:.0f} µs, {usec - old:+.0f} µs",
            baseline,
            f"+{MOST_USEC} µs",
            usec - old <= MOST_USEC,
        )
        for case, usec in zip(cases, new, strict=True)
    ]


if __name__ == "__main__":
    show(measure())
