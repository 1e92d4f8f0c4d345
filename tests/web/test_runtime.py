"""The Web runtime as built, run under the Node that comes with Playwright."""

import ast
import hashlib
import json
import os
from base64 import b64decode, b64encode
from pathlib import Path

import playwright
import pytest

from heartstrings import World, intent_schema
from heartstrings.bridge.protocol import FAULT, OK
from heartstrings.bridge.variant import decode, encode
from heartstrings.tooling import bundle, wheels
from heartstrings.tooling.web_runtime import LIBRARY, LICENCES, PACK, unpack
from tests.core.world import playing
from tests.ship.support import call

NODE = Path(playwright.__file__).with_name("driver") / ("node.exe" if os.name == "nt" else "node")
CORE_JS = bundle.PROJECT / bundle.ADDON / "export/web/core.js"
GAME_SOURCES = [
    file
    for file in bundle.core_files()
    if file.suffix == ".py"
    and not f"heartstrings/{file.as_posix()}".startswith(wheels.EDITOR_ONLY)
    and "sqlite" not in file.stem  # Only the command line exports to SQLite.
]


@pytest.fixture
def under_node(web_runtime, tmp_path):
    """Runs JavaScript that has `python` and `startCore`, and gives the JSON that it prints."""

    def run(script):
        (tmp_path / "script.js").write_text(script, "utf-8")
        runner = Path(__file__).with_name("under_node.mjs")
        output = call(NODE, runner, CORE_JS, web_runtime / PACK, tmp_path, tmp_path / "script.js")
        return json.loads(output.splitlines()[-1])

    return run


def python(source):
    return f"python.runPython({json.dumps(source)});\n"


def ask(*request):
    return f"core.answer('{b64encode(encode(request)).decode()}')"


def replies(texts):
    return [decode(b64decode(text)) for text in texts]


def test_seeded_games_end_in_the_same_bytes_as_on_the_desktop(under_node):
    digests = "[hashlib.sha256(played(seed, 400).snapshot()).hexdigest() for seed in range(6)]"
    source = Path(playing.__file__).read_text("utf-8")
    in_node = under_node(python(f"{source}\nimport hashlib, json\nprint(json.dumps({digests}))"))
    assert in_node == eval(digests, {"hashlib": hashlib, "played": playing.played})


def test_every_module_that_the_core_imports_is_there(under_node):
    wanted = set()
    for file in GAME_SOURCES:
        wanted.add(".".join(("heartstrings", *file.with_suffix("").parts)))
        for node in ast.walk(ast.parse((bundle.CORE / file).read_bytes())):
            if isinstance(node, ast.Import):
                wanted.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.module.startswith("heartstrings"):
                wanted.add(node.module)
    for_windows = {"_winapi", "msvcrt", "ctypes"}
    modules = sorted({name.removesuffix(".__init__") for name in wanted} - for_windows)
    assert "heartstrings.bridge.browser" in modules and "pydantic" in modules
    check = f"import {', '.join(modules)}\nprint(json.dumps(heartstrings.intent_schema()))"
    assert under_node(python("import json\n" + check)) == intent_schema()


def test_a_save_moves_between_the_desktop_and_the_browser(under_node):
    world = World("village", seed=3)
    world.populate(50)
    saved = world.snapshot()
    requests = (ask("start", ["village", {}, saved]), ask("advance_days", [20]))
    saving = ask("save_over", [saved, False])
    script = f"const core = startCore(python); {';'.join(requests)};"
    script += f"console.log(JSON.stringify([{saving}]));"
    [(status, (new, backup), _)] = replies(under_node(script))
    world.advance_days(20)
    assert (status, backup) == (OK, saved)
    assert World.restore(new).snapshot() == world.snapshot()


def test_a_stuck_call_is_failed_and_a_long_one_is_not(under_node):
    bugs = """
import time
import heartstrings.bridge.browser
from heartstrings import World
def stuck(self):
    while True: pass
def slow(self):
    until = time.monotonic() + 1
    while time.monotonic() < until: self.advance_minutes(1)
World.characters, World.dimensions = stuck, slow
"""
    calls = ", ".join(ask(name, []) for name in ("characters", "dimensions", "day"))
    script = f"""{python(bugs)}
        const core = startCore(python, 400);
        // The clock stands still while the world starts, which a busy machine is slow at.
        performance.now = () => 1;
        {ask("start", ["classic", {}, 1])};
        delete performance.now;
        console.log(JSON.stringify([{calls}]));"""
    stuck, slow, after = replies(under_node(script))
    assert stuck[0] == FAULT and "the call was stuck" in stuck[1]
    assert (slow[0], after[0]) == (OK, OK)


def test_it_carries_its_licences_and_no_editor_tools(web_runtime):
    packages = f"{LIBRARY}/site-packages/"
    inside = [p.removeprefix(packages) for p in unpack(web_runtime / PACK) if packages in p]
    assert not [path for path in inside if path.startswith(wheels.EDITOR_ONLY)]
    licences = (web_runtime / LICENCES).read_text("utf-8")
    owners = {path.split("/")[0].removesuffix(".pyc") for path in inside}
    for owner in {*owners, "pyodide", "python", "libffi", "libzlib", "bzip2", "libexpat", "zstd"}:
        assert f"===== {owner}-" in licences
    assert "CC BY" in licences and "Mozilla Public License Version 2.0" in licences
    assert "NOT FOUND" not in licences
    for inside_pyodide in ("hiwire", "error-stack-parser", "Eric Wendelin", "Pierre Curto"):
        assert inside_pyodide in licences
