"""The demo as a careless player meets it: real clicks and taps, a reload, and the epilogue."""

import pytest

from tests.web.browser import IS_AT_HAND, LACKING, chromium, serving
from tests.web.demo_player import Player, export_with_probe

pytestmark = pytest.mark.skipif(not IS_AT_HAND, reason=LACKING)


@pytest.fixture(scope="module")
def url(tmp_path_factory, web_runtime):
    with serving(export_with_probe(tmp_path_factory.mktemp("demo"), web_runtime)) as site:
        yield site.url + "index.html"


def test_a_phone_can_be_tapped_turned_and_reloaded(url, tmp_path):
    with chromium(tmp_path, viewport={"width": 390, "height": 720}, has_touch=True) as browser:
        player = Player(browser, url, taps=True)
        player.click("NewGame", "People/juniper", "Talk/friendly_chat")
        player.page.set_viewport_size({"width": 720, "height": 390})
        player.click("Talk/lend_a_hand", "OpenMenu", "Slot1/Save")
        player.page.wait_for_timeout(3000)
        player.reload()
        player.click("Continue")
        assert player.wait_for("Time")["text"] == "Day 1 of 7 · 10:00"
        assert player.wait_for("Card/Name")["text"] == "Juniper"


def test_double_clicks_count_once_and_a_missing_letter_is_owned_up_to(url, tmp_path):
    with chromium(tmp_path, viewport={"width": 900, "height": 506}) as browser:
        player = Player(browser, url, taps=False)
        player.click("PlayerName")
        # Playwright's own keyboard has only the keys of a US one.
        keyboard = browser.new_cdp_session(player.page)
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": "李", "code": "KeyL"})
        assert player.wait_for("PlayerName")["text"] == "李"
        player.wait_for("Menu/MissingLetters")
        player.click("NewGame", "Talk/friendly_chat", "lighthouse", times=2)
        player.click("Ideas", "Ideas")
        assert player.look("Ideas/List") is None
        assert player.wait_for("Time")["text"] == "Day 1 of 7 · 09:00"


def test_one_who_sleeps_all_week_gets_an_ending_and_an_epilogue(url, tmp_path):
    with chromium(tmp_path, viewport={"width": 900, "height": 506}) as browser:
        player = Player(browser, url, taps=False)
        player.sleep_until_the_festival()
        player.click("Onward", times=2)
        player.click("Everyone/juniper")
        assert player.wait_for("Fate")["text"].startswith("Juniper lived to be")
        player.click("Leave")
        player.start_a_game()
        assert player.wait_for("Time")["text"] == "Day 1 of 7 · 08:00"
