import pytest

from heartstrings.analysis import check
from heartstrings.analysis.playtesting.session import Playtester
from heartstrings.rules.statements import Lines
from tests.core.analysis.made_up import BLANK
from tests.core.helpers import rules_from


def found(text, search=False, **others):
    files = {"res://game.toml": text} | {f"res://{k}.toml": v for k, v in others.items()}
    return check("res://game.toml", lambda path: files[path].encode(), search=search)


def codes(text, search=False):
    return [(each.code, each.path[1]) for each in found(text, search)]


def goal(when, more=""):
    return (
        f'{BLANK}states.goal = {{ priority = 1, when = "{when}" }}\ndimensions.like = {{}}\n{more}'
    )


@pytest.mark.parametrize("preset", ["classic", "village"])
def test_the_presets_are_clean(preset):
    assert check(preset) == []


@pytest.mark.parametrize(("opening", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_every_error_has_its_file_and_line(opening, ending):
    root = opening + ending.join(
        ['extends = "cast.toml"', "[activities.x]", "effects.frendship = 1"]
    )
    cast = ending.join(["# The cast", "[characters.ann]", 'name = "Ann"', "birthday = 999"])
    first, second = found(root, cast=cast)
    assert (first.severity, first.file, first.line) == ("error", "res://cast.toml", 4)
    assert str(second).startswith("res://game.toml:3: error: activities.x.effects.frendship: no")


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"a = 1\n\nb = = 2\nc = 3\n", 3),
        (b"a = 1\nb = [\n1,\n", 3),
        (b"# one\n# caf\xe9\n", 2),
        (b'\nextends = "gone.toml"\n', 2),
        (b"[characters.a]\nromanceable = false\nbonds.lover_of = ['b']\n[characters.b]", 3),
    ],
)
def test_a_file_that_cannot_be_used_is_an_error_on_its_line(tmp_path, data, line):
    (path := tmp_path / "game.toml").write_bytes(data)
    [finding] = check(path)
    assert (finding.severity, finding.file, finding.line) == ("error", path.as_posix(), line)


def test_lines_are_found_past_strings_lists_and_quoted_keys():
    lines = Lines(
        'a = """\n[fake]\nb = 1"""\n[[rows]]\nx = 1\n[[rows]]\n"x.y" = 2 # ]\n'
        "[t]\nstops = [\n  { hour = 1 },\n  # late\n  { hour = 2 },\n]\nlast = 1"
    )
    paths = [["fake"], ["rows", 1, "x.y"], ["t", "stops", 1, "hour"], ["t", "last"], ["t", "new"]]
    assert list(map(lines.of, paths)) == [0, 7, 12, 14, 8]


def test_a_hidden_state_points_at_what_hides_it():
    findings = found('[states.best]\npriority = 65\nwhen = "friendship >= 70"')
    [(code, path, line)] = [(each.code, each.path, each.line) for each in findings]
    assert (code, path, line) == ("hidden-state", ["states", "close_friend"], 3)
    assert "best is tried first" in findings[0].message


def test_two_states_can_hide_a_third_between_them():
    more = """states.low = { priority = 2, when = "like < 30 and flag('x')" }
    states.high = { priority = 3, when = "like >= %d" }
    flags.x = false
    activities.up.effects.like = 1"""
    [hidden] = found(goal("like > 10 and flag('x')", more % 30))
    assert "high or low" in hidden.message
    assert found(goal("like > 10 and flag('x')", more % 31)) == []


UP = "activities.up = { effects.like = 10, requires = 'like < 20' }\n"
DOWN = "activities.down.effects.like = -10\n"


def test_a_value_that_nothing_raises_is_bounded():
    [finding] = found(goal("like > 0", DOWN))
    assert finding.code == "unreachable-state"
    assert "like stays within -100 to 0" in finding.message
    assert found(goal("like >= 0", DOWN)) == []


@pytest.mark.parametrize(
    ("when", "way"),
    [
        ("like < 0", "traits.odd.gains.up = -1"),
        ("like > 0", "traits.odd.losses.like = -2"),
        ("like > 0", "feelings.glow = { effects.like = 1, days = 1 }"),
        ("like > 0", "bonds.pal.after.effects.like = 1"),
        ("like > 0", "bonds.pal.left.effects.like = 1"),
        ("like > 0", "companion.ruptures.hostility.effects.like = 1"),
        (
            "like > 0",
            "activities.x = { requires = 'like < 1', also = ["
            "{ who = 'actor', toward = 'target', effects.like = 1 }] }",
        ),
        ("like > 0", "bonds.pal.target_effects.like = 1"),
        ("like > 0", "factions.shore = {}\nfactions.hill.feels.shore.like = 1"),
        ("like > 0", "town.same_faction.like = 1"),
        ("like > 0", "characters.ann.feels.player.like = 30"),
        ("like > 0", "companion.messages.joke.effects.like = 1"),
        ("like > 0", "items.a = {}\ntastes.b.effects.like = 1\ngifts.default_taste = 'b'"),
        ("like > 0", "activities.hug = { effects.like = 1, mutual = true, requires = 'like < 1' }"),
        ("like > 0", "factions.hill = {}\nactivities.x.reputation.hill = 1"),
        ("like > 0", "activities.x.guests.effects.like = 1"),
        ("like > 0", "life.grief = [{ effects.like = 1 }]"),
        (
            "like > 0",
            "secrets.s = { label = 'S', about = 'player', learned.effects.like = 1 }\n"
            "activities.x.reveals = ['s']",
        ),
        (
            "like > 0",
            "promises.p = { days = 1, kept_by = ['down'], broken.effects.like = 1 }\n"
            "activities.x.promise = 'p'",
        ),
        ("like > 0", "stories.lied_to.effects.like = 1"),
        ("like > 0", "storylets.s.choices.c.effects.like = 1"),
        ("like < 0", "activities.x = { chance = 0.9, backfire.effects.like = -1 }"),
        (
            "like < 0",
            "activities.x.notability = 1\ntown.gossip = { dimension = 'like', steps = 0 }",
        ),
    ],
)
def test_any_way_there_stops_a_proof(when, way):
    wrong_way = UP if "<" in when else DOWN
    assert codes(goal(when, wrong_way)) == [("unreachable-state", "goal")]
    assert {code for code, _ in codes(goal(when, wrong_way + way))} <= {"wrong-sign"}


def test_a_value_past_its_gate_is_not_found_and_not_called_proven():
    assert codes(goal("like >= 30", UP), search=True) == [("state-not-found", "goal")]


def test_what_lingers_of_a_bond_adds_up():
    text = goal("like > 5", "life.legacy = 0\nbonds.pal.effects.like = 5\n")
    assert codes(text) == [("unreachable-state", "goal")]
    assert codes(text + "bonds.pal.lingers = 1") == []


@pytest.mark.parametrize(("needs", "is_stuck"), [(50, False), (51, True)])
def test_a_cap_holds_for_good_if_its_key_lies_above_it(needs, is_stuck):
    text = goal("like > 60", "activities.up.effects.like = 10\n").replace(
        "dimensions.like = {}",
        "dimensions.like.caps.c = { max = 50, until = \"remembers('key')\" }",
    )
    text += f"activities.vow = {{ memory = 'key', requires = 'like >= {needs}' }}"
    stuck = {("unreachable-state", "goal"), ("locked-activity", "vow")}
    assert set(codes(text)) == (stuck if is_stuck else set())


@pytest.mark.parametrize(
    "requires",
    [
        "hour >= 22 and hour < 2",
        "friendship > 100",
        "remembers('done')",
        "times('x') > 0",
        "weekday == 7",
        "companion.tier > 6",
        "band(romance) == 'attracted' and romance >= 50",
        "flag('door') == 'open'",
    ],
)
def test_an_activity_that_can_never_unlock(requires):
    text = (
        f'[activities.x]\nmemory = "done"\nrequires = "{requires}"\n[activities.y]\nsets.door = 1'
    )
    [finding] = found(text)
    assert (finding.code, finding.line) == ("locked-activity", 3)


def test_a_flag_that_is_tested_but_never_set():
    text = "[flags]\nfestival = false\n[activities.x]\nrequires = \"flag('festivl')\""
    [finding] = found(text, search=True)
    assert (finding.code, finding.line) == ("unset-flag", 4)
    assert 'Did you mean "festival"' in finding.message
    assert found(text.replace("festivl", "festival")) == []
    assert found(text + "\n[activities.y]\nsets.festivl = true") == []
    assert codes("bonds.lover_of.requires = 'flag(spring)'") == [("unset-flag", "lover_of")]


def test_without_a_proof_a_state_is_only_not_found():
    [finding] = found(goal("like == 15", "activities.up.effects.like = 10"), search=True)
    assert (finding.severity, finding.code) == ("note", "state-not-found")
    assert "no bot reached it. Held back by like >= 15" in finding.message
    assert "unreachable" not in finding.message


def test_a_state_that_needs_a_chat_tier_is_found_by_chatting():
    text = 'states.goal = { priority = 999, when = "companion.tier >= 3 and friendship < 20" }'
    assert found(text, search=True) == []


def test_a_state_that_needs_what_no_route_changes_is_a_note():
    [finding] = found(goal("bond('pal')", "bonds.pal.kin = true"), search=True)
    assert finding.severity == "note"
    assert "Held back by bond('pal')" in finding.message


def test_flirting_that_only_one_of_the_cast_allows_is_no_warning():
    text = """companion.messages.flirt.effects.romance = 0
    activities.share_secret.effects.romance = 0
    activities.flirt.requires = "tag('single')"
    activities.flirt_boldly.requires = "tag('single')"
    characters = { tom = {}, ann.tags = ["single"] }"""
    assert found(text, search=True) == []


@pytest.mark.parametrize(
    ("requires", "wrong", "right"),
    [
        ("id == 'mria'", "mria", "mira"),
        ("'mirra' != other.id", "mirra", "mira"),
        ("id in ['tom', 'Mira']", "Mira", "mira"),
        ("feels('mria', trust, self) > 0", "mria", "mira"),
        ("tag('singel')", "singel", "single"),
        ("other.tag(sngl)", "sngl", "single"),
        ("tag('fishng')", "fishng", "fishing"),
        ("trait('wity')", "wity", "witty"),
        ("leads('gild')", "gild", "guild"),
        ("other.location != 'harbor'", "harbor", "harbour"),
    ],
)
def test_a_misspelt_id_that_the_game_could_make_up_is_warned_of(requires, wrong, right):
    text = f"""characters = {{ tom = {{}}, mira = {{ tags = ["single"], traits = ["witty"] }} }}
    activities.x.requires = "{requires}" """
    [finding] = found(text)
    assert (finding.code, finding.line) == ("near-miss", 2)
    assert f'"{wrong}": did you mean "{right}"' in finding.message
    assert found(text.replace(wrong, right)) == []


def test_the_search_tries_the_cast_and_each_trait():
    up = "activities.up.effects.like = 10\n"
    assert found(goal("id == 'ann' and like > 30", up + "characters.ann = {}"), search=True) == []
    assert found(goal("like < -30", up + "traits.odd.gains.up = -1"), search=True) == []


def test_a_game_without_romance_gets_one_note():
    [finding] = found("settings.romance = false", search=True)
    assert (finding.severity, finding.line) == ("note", 1)
    assert "romantic_partner" in finding.message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("factions.crown = {}\ncharacters.a.faction = 'crwon'", "near-miss"),
        ("factions.crown.feels.Crown.trust = 1", "invalid"),
        (
            "characters.a.home = 'bakery'\nactivities.x.requires = 'location == \"bakry\"'",
            "near-miss",
        ),
        ("locations.house_1 = {}\ncharacters.a.home = 'house_2'", None),
        ("characters = { a.home = 'hill', b.home = 'mill' }", None),
        ("activities.x.chance = '60 + trust / 2'", "idle-chance"),
        ("activities.x.chance = '1 + trust / 200'", None),
        ("activities.x.backfire.effects.trust = -1", "idle-chance"),
        (BLANK + "dimensions.like = {}\ntown.gossip.dimension = 'like'", "idle-gossip"),
    ],
)
def test_likely_mistakes_are_warned_of(text, code):
    assert [each.code for each in found(text)] == ([code] if code else [])


def test_a_flag_that_only_a_role_tests_is_reported_too():
    toml = "[barks.hint]\nlines = ['Ask {guide}.']\ncast.guide = \"flag('mapp')\""
    found = check("game.toml", lambda _: toml.encode(), search=False)
    assert [(each.code, each.path[-1]) for each in found] == [("unset-flag", "guide")]


def test_what_waits_on_something_that_no_route_changes_is_a_note_too():
    text = """bonds = { pal = {}, pact = {} }
    activities.swear = { requires = "bonds('pal') > 0", starts_bonds = ["pact"] }"""
    findings = found(goal("bond('pact')", text), search=True)
    assert [each.severity for each in findings] == ["note", "note"]
    assert any("Held back by bond('pact')" in each.message for each in findings)


@pytest.mark.parametrize("result", ['adds_traits = ["brave"]', 'memory = "dared"'])
def test_a_trait_is_out_of_reach_only_if_no_result_gives_it(result):
    rules = f"""
        extends = "blank"
        traits.brave = {{}}
        characters = {{ mira = {{}}, tom = {{}} }}
        storylets.dare = {{ who = ["mira"], {result} }}
        storylets.quest = {{ who = ["mira"], when = "trait('brave')" }}
        storylets.tale = {{ who = ["tom"], cast.hero = "hero.trait('brave')" }}
    """
    missed = {
        ("unfit-cast", "quest"),
        ("empty-role", "tale"),
        ("storylet-not-found", "quest"),
        ("storylet-not-found", "tale"),
    }
    assert set(codes(rules, search=True)) == (set() if "brave" in result else missed)


def test_a_game_with_one_npc_and_an_entry_for_the_player_is_clean():
    assert codes('extends = "village"\ncharacters = { player.name = "Me", mira = {} }') == []


def test_a_presets_states_are_played_toward_only_if_the_game_changes_how_they_are_reached():
    def sought(text):
        tester = Playtester(rules_from(f"extends = 'village'\n{text}"), kinds=("state", "activity"))
        return {each.id for each in tester.coverage()}

    own = "states.muse = { priority = 3, when = 'respect > 90' }"
    assert sought(own) == {"muse"}
    assert sought("items.flowers.requires = 'trust > 5'") == {"gift:flowers"}
    assert sought(f"{own}\nactivities.flirt.daily_limit = 1") > {"muse", "in_love"}


def test_bots_make_a_partner_jealous():
    text = """
        extends = "village"
        characters = { mira.location = "inn", tom.location = "inn" }
        storylets.scene = { who = ["mira"], when = "remembers('jealousy')" }
    """
    assert found(text, search=True) == []
