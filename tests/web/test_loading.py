"""Loading in a real browser: the progress bar, bad files, a crash, and playing offline."""

import threading

import pytest

from heartstrings.tooling.web_runtime import PACK
from heartstrings.tooling.web_server import GameFiles
from tests.web.browser import Tab, choose, chromium, export, serving, web_project

OURS = f"index.{PACK}"
PLAY = """
Heartstrings.add_character("mira")
Heartstrings.perform("friendly_chat", "mira")
same(Heartstrings.value("mira", "friendship"), 10)
"""


def sending(data, length=None):
    def answer(request):
        request.send_response(200)
        request.send_header("Content-Length", str(length or len(data)))
        request.send_header("Cache-Control", "max-age=600")
        request.end_headers()
        request.wfile.write(data)

    return answer


def flipped(data):
    return data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]


FAULTS = {
    "missing": lambda _: lambda request: request.send_error(404),
    "flipped": lambda data: sending(flipped(data)),
    "a page": lambda _: sending(b"<html>Sign in to the wifi</html>"),
    "half": lambda data: sending(data[: len(data) // 2]),
    "cut off": lambda data: sending(data[:5000], len(data)),
}


def test_progress_counts_the_runtime_and_nobody_else_is_contacted(site, browser):
    tab = Tab(browser, site.script_url(PLAY))
    tab.wait_for("passed")
    size = sum((site.folder / name).stat().st_size for name in (OURS, "index.wasm", "index.pck"))
    own_script = (site.folder / "script.gd").stat().st_size
    reported = tab.page.evaluate("reported")
    assert max(loaded for loaded, _ in reported) - size in (0, own_script)
    assert reported == sorted(reported, key=lambda each: each[0])
    assert all(url.startswith((site.url, f"blob:{site.url}")) for url in tab.fetched)
    tab.finish()


@pytest.mark.parametrize(
    ("name", "fault", "said"),
    [
        (OURS, "missing", f"{OURS} could not be downloaded (HTTP 404)"),
        (OURS, "flipped", f"{OURS} is damaged"),
        (OURS, "a page", f"{OURS} is damaged"),
        (OURS, "cut off", f"{OURS} could not be downloaded"),
        ("index.wasm", "missing", "index.wasm could not be downloaded (HTTP 404)"),
        ("index.wasm", "cut off", "index.wasm could not be downloaded (it was cut off)"),
        ("index.pck", "missing", "index.pck could not be downloaded (HTTP 404)"),
        ("index.pck", "cut off", "index.pck could not be downloaded (it was cut off)"),
        *(("index.pck", fault, "index.pck is damaged") for fault in ("flipped", "a page", "half")),
        ("index.wasm", "a page", ".wasm file is damaged"),
    ],
)
def test_a_bad_file_gives_a_message_and_reload_works_once_it_is_mended(
    site, browser, name, fault, said
):
    site.answers[name] = FAULTS[fault]((site.folder / name).read_bytes())
    tab = Tab(browser, site.script_url(PLAY))
    assert said in tab.page.get_by_role("alert").inner_text()
    if name == OURS:
        site.answers.clear()
        tab.lines.clear()
        tab.page.get_by_text("Reload").click()
        tab.finish()


def test_a_later_pack_may_take_the_place_of_the_exported_one(site, browser, tmp_path, web_runtime):
    project = web_project(tmp_path, web_runtime)
    project.write("later.gd", "extends Node\n")
    project.run(["--export-pack", "Web", str(tmp_path / "later.pck")], last_line=None, timeout=300)
    site.answers["index.pck"] = sending((tmp_path / "later.pck").read_bytes())
    script = PLAY + 'check(ResourceLoader.exists("later.gd"))'
    Tab(browser, site.script_url(script)).finish()


def test_a_stalled_download_says_so_and_goes_on_if_it_can(site, browser):
    resumed = threading.Event()
    site.answers[OURS] = lambda request: resumed.wait(120) and GameFiles.do_GET(request)
    tab = Tab(browser, site.script_url(PLAY))
    assert "stopped loading" in tab.page.get_by_role("alert").inner_text()
    resumed.set()
    tab.wait_for("passed")
    assert tab.page.get_by_role("alert").count() == 0
    tab.finish()


def test_the_world_comes_back_after_python_itself_has_crashed(site, browser):
    # Python asks the page for the time in every call, and an error there is fatal to it.
    script = """
    var outages := record(Heartstrings, ["unavailable"])
    var crash := "const now = performance.now; performance.now = () => {"
    crash += "if (!new Error().stack.includes('blob:')) return now.call(performance);"
    crash += "performance.now = now; throw new RangeError('out of stack'); }; null"
    JavaScriptBridge.eval(crash, true)
    check(not Heartstrings.perform("friendly_chat", "mira").ok)
    expect_mistake("out of stack")
    same(Heartstrings.value("mira", "friendship"), 0, "the value while Python starts again")
    await frames(2)
    same(outages.size(), 1)
    # What the Try Again button of the dialog for players does.
    while not Heartstrings._try_again():
        await get_tree().create_timer(0.25).timeout
    mistakes.clear()
    same(Heartstrings.value("mira", "friendship"), 10)
    """
    Tab(browser, site.script_url(PLAY + script.replace("\n    ", "\n"))).finish()


def test_real_time_catches_up_after_a_hidden_tab(site, browser):
    script = """
    Heartstrings.clock.mode = Heartstrings.Clock.Mode.REAL
    Heartstrings.new_game(7)
    var before := Heartstrings.time()
    print("hide")
    while Heartstrings.time() < before + 5:
        await frames()
    check(Heartstrings.time() - before in range(180, 185), "three hours")
    """
    browser.clock.install()
    tab = Tab(browser, site.script_url(script))
    tab.wait_for("hide")
    browser.clock.fast_forward("03:00:00")
    tab.finish()


@pytest.mark.usefixtures("exported")
def test_a_pwa_with_godots_own_shell_plays_offline(tmp_path, web_runtime):
    project = web_project(tmp_path, web_runtime)
    project.script_arguments(PLAY)
    choose(project, {"html/custom_html_shell": "", "progressive_web_app/enabled": True})
    out = export(project, tmp_path / "out/index.html")
    with chromium(tmp_path / "profile") as browser, serving(out) as site:
        site.answers[OURS] = FAULTS["missing"](b"")
        tab = Tab(browser, site.url + "index.html")
        assert "HTTP 404" in tab.page.wait_for_selector("#status-notice").inner_text()
        assert tab.page.get_by_role("alert").count() == 0
        site.answers.clear()
        # Godot's service worker starts on the first visit, and fills its cache on the second.
        for _ in range(2):
            tab = Tab(browser, site.url + "index.html")
            tab.wait_for("passed")
            tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            tab.finish()
    with chromium(tmp_path / "profile") as browser:
        Tab(browser, site.url + "index.html").finish()


@pytest.mark.usefixtures("exported")
def test_godots_own_shell_names_the_file_at_fault(tmp_path, web_runtime):
    project = web_project(tmp_path, web_runtime)
    choose(project, {"html/custom_html_shell": ""})
    out = export(project, tmp_path / "out/index.html")
    for name, fault in (("index.wasm", "missing"), ("index.pck", "cut off"), ("index.pck", "half")):
        with chromium(tmp_path / fault) as browser, serving(out) as site:
            site.answers[name] = FAULTS[fault]((out / name).read_bytes())
            page = Tab(browser, site.url + "index.html").page
            assert f"The file {name} " in page.wait_for_selector("#status-notice").inner_text()
