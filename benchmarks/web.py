"""What the core costs a game in Chromium, beside the same game on the desktop.

All but the download's size need Chromium, and a template in HEARTSTRINGS_WEB_TEMPLATE.
"""

import gzip
import json
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import BrowserContext

from benchmarks.bridge import ms
from benchmarks.report import Row, show
from heartstrings.tooling import bundle
from heartstrings.tooling.interpreter import program
from heartstrings.tooling.runtimes import build_runtime
from heartstrings.tooling.shell import run
from heartstrings.tooling.targets import WEB, host
from heartstrings.tooling.web_runtime import PACK
from tests.godot.harness import Project
from tests.web.browser import IS_AT_HAND, LACKING, Site, Tab, chromium, export, serving, web_project
from tests.web.demo_player import Player, export_with_probe

SCRIPT = Path(__file__).with_suffix(".gd").read_text("utf-8")
STARTS = 5
ROUNDS = 2
EPILOGUES = 3

# Every WebAssembly memory in the page, which are Godot's and Python's.
_NOTE_MEMORIES = """
window.memories = new Set();
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiateStreaming(source, imports);
    const all = [...Object.values(made.instance.exports), imports?.env?.memory];
    all.filter((each) => each instanceof WebAssembly.Memory).forEach((each) => memories.add(each));
    return made;
};
"""
# What the bridge does before its first answer.
_DESKTOP_START = """
import gc, time
gc.disable()
import heartstrings.bridge.handler, heartstrings.bridge.server
print(time.process_time())
"""


def download(runtime: Path) -> Row:
    """The pack, and the loader that is added to Godot's script."""
    scripts = (bundle.PROJECT / bundle.ADDON / "export/web").glob("*.js")
    loader = gzip.compress(b"".join(script.read_bytes() for script in scripts))
    size = ((runtime / PACK).stat().st_size + len(loader)) / 1e6
    return Row("More to download, compressed", f"{size:.2f} MB", "", "9.2 MB", size <= 9.2)


def compared(case: str, web_usec: float, desktop_usec: float, most: int | None) -> Row:
    """A time in the browser, as a multiple of the desktop's."""
    web, desktop = (
        ms(usec) if desktop_usec > 1000 else f"{usec:.0f} µs" for usec in (web_usec, desktop_usec)
    )
    times = web_usec / desktop_usec
    target, met = (f"{most}×", times <= most) if most else ("", None)
    return Row(case, f"{web}, {times:.1f}×", f"desktop: {desktop}", target, met)


def starts(site: Site, python: Path, profiles: Path) -> list[Row]:
    """First visits with the core and without, each in a new browser, and the desktop's starts."""
    desktop, whole, bare = [], [], []
    for turn in range(STARTS):
        desktop.append(float(run(python, "-I", "-c", _DESKTOP_START)) * 1e6)
        whole.append(_first_visit(site, profiles / f"whole{turn}", "index.html"))
        bare.append(_first_visit(site, profiles / f"bare{turn}", "bare.html"))
    work, wait = map(statistics.median, zip(*whole, strict=True))
    bare_work, bare_wait = map(statistics.median, zip(*bare, strict=True))
    first = "The first answer, unpacking included: processor time"
    return [
        compared(first, work - bare_work, statistics.median(desktop), 7),
        Row("From opening the page to the first frame", ms(wait), f"no core: {ms(bare_wait)}"),
    ]


def calls(site: Site, desktop: Project, browser: BrowserContext) -> list[Row]:
    """The figures of web.gd, with the two sides taking turns."""
    script = SCRIPT.replace("func test_memory", "func _memory")
    web_output = native_output = ""
    for _ in range(ROUNDS):
        native_output += desktop.run_script(script, timeout=600)
        web_output += Tab(browser, site.script_url(script)).finish(timeout=600)
    (perform, day), (native_perform, native_day) = _fastest(web_output), _fastest(native_output)
    return [
        compared("`perform` from GDScript", perform, native_perform, 3),
        compared("A village day, 1,000 characters", day, native_day, 2),
    ]


def memory(site: Site, browser: BrowserContext) -> Row:
    """WebAssembly's memories and JavaScript's heap, after a collection."""
    browser.add_init_script(_NOTE_MEMORIES)
    tab = Tab(browser, site.script_url(SCRIPT.replace("func test_figures", "func _figures")))
    tools = browser.new_cdp_session(tab.page)
    sizes = []
    for count in (50_000, 200_000):
        tab.wait_for(f"made {count} calls", timeout=1200)
        tools.send("HeapProfiler.collectGarbage")
        godots, pythons = tab.page.evaluate("[...memories].map(each => each.buffer.byteLength)")
        sizes.append((godots + pythons + tools.send("Runtime.getHeapUsage")["usedSize"]) / 1e6)
        tab.page.evaluate("window.isMeasured = true")
    tab.finish()
    grown = sizes[1] - sizes[0]
    case = "The page's memory over 200,000 calls"
    return Row(case, f"{grown:+.1f} MB", f"{sizes[0]:.0f} MB before", "flat", grown < 2)


def epilogue(site: Site, browser: BrowserContext) -> Row:
    """From the click to the last page, by the clock. Each game has another seed."""
    player, waits = Player(browser, site.url + "index.html", taps=False), []
    for _ in range(EPILOGUES):
        player.sleep_until_the_festival()
        start = time.monotonic()
        player.click("Onward")
        player.wait_for("Lives")
        waits.append(time.monotonic() - start)
        player.click("Leave")
    case = f"The demo's epilogue of forty years, the slowest of {EPILOGUES}"
    return Row(case, f"{max(waits):.1f} s", "", "10 s", max(waits) <= 10)


def measure() -> list[Row]:
    """Runs the benchmark."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        runtime = build_runtime(folder, WEB)
        rows = [download(runtime)]
        if not IS_AT_HAND:
            print(f"Only the size is measured. {LACKING}", file=sys.stderr)
            return rows
        project = web_project(folder / "web", runtime)
        out = export(project, folder / "out/index.html")
        _add_bare_page(out)
        with serving(out) as site:
            rows += starts(site, program(build_runtime(folder, host()), host()), folder)
            with chromium(folder / "profile") as browser:
                rows += calls(site, Project.create(folder / "desktop", py4godot=False), browser)
                rows.append(memory(site, browser))
        demo = export_with_probe(folder / "demo", runtime)
        with serving(demo) as site, chromium(folder / "demo-profile") as browser:
            return [*rows, epilogue(site, browser)]


def _add_bare_page(out: Path) -> None:
    """The same export, with Godot's script as it is in the template."""
    script = (out / "index.js").read_text("utf-8")
    (out / "bare.js").write_text(script[: script.rindex("if (typeof window !== 'und")], "utf-8")
    page = (out / "index.html").read_text("utf-8")
    (out / "bare.html").write_text(page.replace('"index.js"', '"bare.js"'), "utf-8")


def _first_visit(site: Site, profile: Path, page: str) -> tuple[float, float]:
    """The processor time of the page's own thread, and the wall time, in microseconds."""
    url = site.script_url('print("playing ", JavaScriptBridge.eval("performance.now()"))')
    with chromium(profile) as browser:
        browser.pages[0].wait_for_timeout(2000)  # The browser's own start must be over.
        tab = Tab(browser, "about:blank")
        tools = browser.new_cdp_session(tab.page)
        tools.send("Performance.enable")
        tab.page.goto(url.replace("index.html", page), wait_until="commit")
        output = tab.wait_for("passed")
        metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
    return metrics["ThreadTime"] * 1e6, float(re.findall(r"playing (\S+)", output)[0]) * 1e3


def _fastest(output: str) -> tuple[float, float]:
    """The fastest round of `perform`, and the mean of each day's fastest time."""
    runs = [json.loads(line) for line in re.findall(r"^figures (.*)", output, re.MULTILINE)]
    days = zip(*(replay for each in runs for replay in each["days"]), strict=True)
    return min(min(each["perform"]) for each in runs), statistics.mean(map(min, days))


if __name__ == "__main__":
    show(measure())
