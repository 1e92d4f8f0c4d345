"""The sandbox and the state map, as the editor's service gives them."""


def test_the_sandbox_says_why_not_and_outlives_a_removed_activity(game):
    moves, wanted = [["perform", ["flirt", "tom", "player"], {}]], {"who": "tom"}
    report = game.service.play(moves, wanted)
    options = {each["id"]: each for each in report["options"]}
    assert report["said"].startswith("Flirt a little: Romance +10")
    assert not options["deep_conversation"]["can"] and "40" in options["deep_conversation"]["hint"]
    game.edit("remove", "activities.flirt")
    assert 'no activity "flirt"' in game.service.play(moves, wanted)["said"]


def test_the_map_names_a_state_inside_its_own_region(game):
    chart = game.service.state_map("gone", "", "nobody", {})
    assert (chart["x"], chart["y"]) == ("friendship", "romance")
    cells = {(start + i, row): state for row, start, n, state in chart["runs"] for i in range(n)}
    unplaced = [state["id"] for state in chart["states"] if not state["spot"]]
    assert unplaced == ["ex_partner", "preset_family"]
    for index, state in enumerate(chart["states"]):
        if state["spot"]:
            left, bottom, width, height = state["spot"]
            inside = {cells[left + x, bottom + y] for x in range(width) for y in range(height)}
            assert inside == {index}


def test_a_search_always_shows_progress_and_another_call_does_not(game):
    def is_moving(method):
        game.service.find(method)
        before = game.service.progress()
        game.rules()
        return game.service.progress() != before

    assert (is_moving("check"), is_moving("route"), is_moving("form")) == (True, True, False)
