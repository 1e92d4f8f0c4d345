"""Plays the exported demo in Chromium, with real clicks or taps."""

import json
import shutil
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext

from heartstrings.tooling.config_file import ConfigFile, quoted
from heartstrings.tooling.demo import prepare_preset
from heartstrings.tooling.godot import find_godot
from heartstrings.tooling.runtimes import runtimes_folder
from heartstrings.tooling.targets import WEB
from tests.demo.project import demo_project
from tests.godot.harness import ROOT
from tests.web.browser import Tab, export


def export_with_probe(folder: Path, runtime: Path) -> Path:
    """Exports the demo with an autoload that says where its controls are."""
    project = demo_project(folder)
    shutil.copy(Path(__file__).with_name("demo_probe.gd"), project.path)
    shutil.copy(ROOT / "export_presets.cfg", project.path)
    shutil.copytree(runtime, runtimes_folder(project.path) / "web")
    settings = ConfigFile(project.path / "project.godot")
    settings.set("autoload", "Probe", quoted("*res://demo_probe.gd"))
    settings.save()
    prepare_preset(ConfigFile(project.path / "export_presets.cfg"), find_godot(), WEB)
    return export(project, folder / "out/index.html")


class Player:
    """Someone at the demo's page. Controls are named as in demo_probe.gd."""

    def __init__(self, browser: BrowserContext, url: str, *, taps: bool) -> None:
        self.tab, self._taps = Tab(browser, url), taps
        self.page = self.tab.page
        self.tab.wait_for("probe ready")

    def reload(self) -> None:
        """Reloads the page."""
        self.tab.lines.clear()
        self.page.reload(wait_until="commit")
        self.tab.wait_for("probe ready")

    def look(self, names: str) -> Any:
        """What the probe says of a control, or None if it is hidden."""
        return json.loads(self.page.evaluate("names => (lookInGame(names), seen)", names))

    def wait_for(self, names: str) -> Any:
        """The same, once it can be seen and has kept its place for a few frames."""
        deadline, first = time.monotonic() + 45, None
        while time.monotonic() < deadline:
            seen = self.look(names)
            if not seen or seen["is_busy"]:
                first = None
            elif not first or (seen["x"], seen["y"]) != (first["x"], first["y"]):
                first = seen
            elif seen["frame"] >= first["frame"] + 3:
                return seen
            self.page.wait_for_timeout(30)
        raise AssertionError(f"{names} never appeared")

    def click(self, *controls: str, times: int = 1) -> None:
        """Clicks or taps each in turn, and waits until another click would not be a double one."""
        size = self.page.viewport_size
        assert size
        for names in controls:
            seen = self.wait_for(names)
            x, y = seen["x"] * size["width"], seen["y"] * size["height"]
            if self._taps:
                for _ in range(times):
                    self.page.touchscreen.tap(x, y)
            else:
                self.page.mouse.click(x, y, click_count=times)
            self.page.wait_for_timeout(400)

    def start_a_game(self) -> None:
        """It asks first if the last game was left alone for long enough to save itself."""
        self.click("NewGame")
        if self.look("Question/Yes"):
            self.click("Question/Yes")

    def sleep_until_the_festival(self) -> None:
        """Starts a game, and does nothing all week. Whoever comes to talk gets the first answer."""
        self.start_a_game()
        while not self.look("Ending/Onward"):
            ways_on = "NoticeBoard/Close", "StoryletBox/Choices/0", "Sleep"
            self.click(next(each for each in ways_on if self.look(each)))
