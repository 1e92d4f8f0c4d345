"""Exports games for the Web, serves them on loopback, and runs them in Chromium.

That needs a Web export template, in HEARTSTRINGS_WEB_TEMPLATE, and Chromium or Chrome, on PATH or
in HEARTSTRINGS_BROWSER.
"""

import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, sync_playwright

from heartstrings.tooling.config_file import ConfigFile, quoted
from heartstrings.tooling.demo import WEB_TEMPLATE, prepare_preset
from heartstrings.tooling.godot import find_godot
from heartstrings.tooling.runtimes import runtimes_folder
from heartstrings.tooling.targets import WEB
from heartstrings.tooling.web_server import GameFiles, listen
from tests.godot.harness import ROOT, Project
from tests.serving import in_background

_NAMES = (os.environ.get("HEARTSTRINGS_BROWSER", "chromium"), "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, _NAMES)), None)
IS_AT_HAND = bool(BROWSER and os.environ.get(WEB_TEMPLATE))
LACKING = f"Needs Chromium, and a Web export template in {WEB_TEMPLATE}."

_FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic"]
# Godot itself causes the last two: in a page that is denied storage, and by quitting at once.
_EXPECTED = ["^ERROR: Heartstrings: ", "a ServiceWorkerRegistration", "'AudioWorkletNode'"]
_SETTINGS = {
    "application/run/main_scene": "res://main.tscn",
    "application/run/main_loop_type": "TestRunner",
    "editor_plugins/enabled": ["res://addons/heartstrings/plugin.cfg"],
    "rendering/renderer/rendering_method": "gl_compatibility",
    "rendering/textures/vram_compression/import_etc2_astc": True,
}


def web_project(folder: Path, runtime: Path) -> Project:
    """A project with a Web preset and its runtime. Its game runs the script that the page names."""
    project = Project.create(folder, settings=_SETTINGS, py4godot=False)
    project.write("main.tscn", '[gd_scene format=3]\n\n[node name="Main" type="Node"]\n')
    project.write("test_runner.gd", 'class_name TestRunner\nextends "res://runner.gd"\n')
    project.write("suite.gd", writable((project.path / "suite.gd").read_text("utf-8")))
    shutil.copy(Path(__file__).with_name("shell.html"), project.path)
    shutil.copy(ROOT / "export_presets.cfg", project.path)
    shutil.copytree(runtime, runtimes_folder(project.path) / "web")
    prepare_preset(ConfigFile(project.path / "export_presets.cfg"), find_godot(), WEB)
    choose(project, {"html/custom_html_shell": "res://shell.html"})
    return project


def writable(source: str) -> str:
    """A test that keeps its own files under user://, since an exported game cannot write res://."""
    return re.sub(r"res://(?!addons/|suite\.gd)", "user://", source)


def choose(project: Project, options: dict[str, object]) -> None:
    """Sets options of the Web preset."""
    presets = ConfigFile(project.path / "export_presets.cfg")
    section = next(s for s in presets.sections() if presets.string(s, "name") == "Web")
    for key, value in options.items():
        text = quoted(value) if isinstance(value, str) else json.dumps(value)
        presets.set(f"{section}.options", key, text)
    presets.save()


def export(project: Project, page: Path) -> Path:
    """Exports the project, and returns the folder."""
    page.parent.mkdir(exist_ok=True)
    project.run(["--export-release", "Web", str(page)], last_line=None, timeout=300)
    return page.parent


class Site:
    """A folder that is being served.

    Attributes:
        url: Where it is.
        answers: For a file's name, what answers in place of the file.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.url = ""
        self.answers: dict[str, Callable[[GameFiles], object]] = {}

    def script_url(self, source: str) -> str:
        """The address at which a `web_project` runs a script, given as for `Project.run_script`."""
        Project(self.folder).script_arguments(source)
        return f"{self.url}index.html?script=script.gd"


@contextmanager
def serving(folder: Path) -> Iterator[Site]:
    """Serves a folder with no special headers, as `heartstrings demo --web` does."""
    site = Site(folder)

    class Files(GameFiles):
        def do_GET(self) -> None:
            site.answers.get(self.path[1:].split("?")[0], GameFiles.do_GET)(self)

        def end_headers(self) -> None:
            if self.path.endswith(".gd"):
                self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with in_background(listen(folder, 0, Files)) as address:
        site.url = address + "/"
        yield site


def inside_another_site(host: Site, url: str) -> str:
    """The address of a page like itch.io's, which frames a game from another host."""
    (host.folder / "host.html").write_text(f'<iframe src="{url}" width="160"></iframe>')
    return host.url.replace("127.0.0.1", "localhost") + "host.html"


def profile_that(folder: Path, *, blocks_third_parties: bool) -> Path:
    """Makes a profile that lets framed games use storage, or does not."""
    (folder / "Default").mkdir()
    settings = {"profile": {"cookie_controls_mode": int(blocks_third_parties)}}
    (folder / "Default/Preferences").write_text(json.dumps(settings))
    return folder


@contextmanager
def chromium(profile: Path, **options: Any) -> Iterator[BrowserContext]:
    """One run of the browser. Another with the same profile is a restart."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=BROWSER, args=_FLAGS, **options
        )
        browser.set_default_timeout(90_000)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A page, and what it has printed and fetched."""

    def __init__(self, browser: BrowserContext, url: str) -> None:
        self.lines: list[str] = []
        self.fetched: list[str] = []
        self.page: Page = browser.new_page()
        self.page.on("console", lambda message: self.lines.append(message.text))
        self.page.on("pageerror", lambda error: self.lines.append(f"ERROR: {error}"))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.goto(url, wait_until="commit")

    def wait_for(self, pattern: str, timeout: float = 120) -> str:
        """Waits until a line starts like this, and returns all the output."""
        deadline = time.monotonic() + timeout
        while not re.search(f"^{pattern}", output := "\n".join(self.lines) + "\n", re.MULTILINE):
            assert time.monotonic() < deadline, f'no "{pattern}" line in:\n{output[-20_000:]}'
            assert "Parse Error" not in output, output
            self.page.wait_for_timeout(50)
        return output

    def finish(self, timeout: float = 120) -> str:
        """Waits for a script's end, judges its output as `Project.run_script` does, and closes."""
        output = self.wait_for("passed", timeout)
        self.page.close()
        Project(ROOT).judge(output, _EXPECTED)
        return output
