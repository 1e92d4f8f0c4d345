import re

import pytest

AUTOPLAY = ["--", "--autoplay"]


@pytest.mark.parametrize(
    "suite", ["playing.gd", "stories.gd", "controls.gd", "layout.gd", "clicking.gd"]
)
def test_the_game_in_godot(run_suite, suite):
    run_suite(suite)


def test_the_scripted_player_reaches_two_endings_and_leaves_real_saves_alone(demo):
    folder = re.search(r"at (.+)", demo.run_script('print("at ", OS.get_user_data_dir())'))[1]
    slot = demo.write(f"{folder}/slot1.save", "a player's own save")

    output = demo.run(AUTOPLAY, last_line="demo passed", timeout=300)

    assert re.findall(r"^ending: (.+)", output, re.MULTILINE) == [
        "One lantern, two hands",
        "A quiet night",
    ]
    assert set(re.findall(r"^portrait: \w+ is (\w+)", output, re.MULTILINE)) == {
        *("neutral", "happy", "sad", "flirty", "angry")
    }
    assert set(re.findall(r"^(\w+)\(", output, re.MULTILINE)) >= {
        *("value_changed", "state_changed", "emotion_changed", "met", "day_started", "gift_given"),
        *("rumour_heard", "jealousy_felt", "rupture_started", "world_replaced"),
    }
    assert slot.read_text() == "a player's own save"
    assert [path.name for path in slot.parent.glob("slot*")] == ["slot1.save"]


def test_the_scripted_player_fails_when_the_goal_is_out_of_reach(demo):
    rules = demo.path / "godot_demo/rules.toml"
    original = rules.read_bytes()
    rules.write_bytes(original.replace(b"trust >= 45", b"trust >= 450"))
    try:
        output = demo.output(AUTOPLAY, timeout=300)
    finally:
        rules.write_bytes(original)

    assert "expected ending_love" in output
    assert "FAILED: exit status 1" in output
    assert "demo passed" not in output
