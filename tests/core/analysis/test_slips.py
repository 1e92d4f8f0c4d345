"""Slips that only the rest of the rules give away, each beside a near case that is no slip."""

from pathlib import Path

import pytest

from heartstrings.analysis import check
from tests.core.analysis.test_writers_mistakes import EXAMPLES, FARM, ITEMS, PARTY, PLANS, SCENES

CAST = "farm_sim/villagers.toml"


def planted(file, right, wrong):
    text = (EXAMPLES / file).read_text("utf-8")
    assert right in text
    changed = text.replace(right, wrong, 1).encode()

    def read(path):
        return changed if Path(path) == EXAMPLES / file else Path(path).read_bytes()

    return check(EXAMPLES / (PARTY if file == PARTY else FARM), read, search=False)


def slip(file, right, wrong, near, finding, says):
    """With no `near`, the near case is the game as it stands."""
    return pytest.param(file, right, wrong, near, finding, says, id=f"{finding}: {says}")


OATH, ALONE = "in_party and rank == 10", "in_party and bonds('paired_with') == 0\""
BETRAYED, SUPPORT = "trust = -40, approval = -20", "in_party and other.in_party and support >= 9"
# fmt: off
SLIPS = [
    slip(PARTY, "adds.gold = 40", "sets.gold = 40", "sets.gold = 0",
         "note odd-one-out", "Is it `adds`?"),
    slip(PARTY, 'tags = ["camp"]', 'tags = ["campfire"]', 'tags = ["camp", "campfire"]',
         "note odd-one-out", 'have "camp"'),
    slip(PARTY, SUPPORT, "in_party or other.in_party and support >= 9",
         "(in_party or away) and in_party and other.in_party and support >= 9",
         "warning loose-or", "without `in_party`"),
    slip(PARTY, ALONE, "in_party or bonds('paired_with') == 0\"",
         "(in_party) or (bonds('paired_with') == 0)\"", "note loose-or", "each side in brackets"),
    slip(PARTY, "3) and trait('outlaw')", "3) or trait('outlaw')", "3) or heard('mercy', 3)",
         "note loose-or", "enough by itself"),
    slip(PARTY, "date <= 'harvest 14'", "date >= 'harvest 14'", "date <= 'harvest 20'",
         "warning odd-bound", "adds nothing"),
    slip(PARTY, "approval <= -30", "approval <= 30", "approval <= -3",
         "note odd-bound", "only upper limit"),
    slip(PARTY, "other.heart >= 2", "other.heart <= 2", "2 <= other.heart <= 4",
         "note odd-bound", "Is it reversed?"),
    slip(SCENES, "1500 and played", "150 and played", "400 and played",
         "note odd-bound", 'follows "burnt_batch"'),
    slip(PARTY, "rank < 10", "rank < 9", "rank <= 9", "warning short-total", "never passes 9"),
    slip(PARTY, "adds.gold = -30", "adds.gold = 30", None, "warning odd-price", "minus missing"),
    slip(PARTY, "adds.gold = -30", "adds.gold = -3", None, "note odd-price", "but adds -3"),
    slip(PARTY, "adds.gold = -30, ", "", None, "note odd-price", "takes none"),
    slip(SCENES, "adds.actor.gold = -40", "adds.target.gold = -40", None,
         "warning odd-price", "The one who pays"),
    slip(PARTY, BETRAYED, "trust = 40, approval = -20", "trust = -4, approval = 0",
         "warning wrong-sign", "makes trust better"),
    slip(PARTY, "approval = 15, trust = 10", "approval = -15, trust = 10", None,
         "note wrong-sign", "makes approval worse"),
    slip(SCENES, "backfire.effects.points = -20", "backfire.effects.points = 80",
         "backfire.effects.points = 5", "note wrong-sign", "as a success"),
    slip(PARTY, "broken_promise = -2", "broken_promise = 2", None, "note wrong-sign", "above 0"),
    slip(PARTY, "effects.trust = 15", "effects.trust = 150", "effects.trust = 50",
         "note odd-number", "digit too many"),
    slip(FARM, "3 = { min = 750 }", "3 = { min = 75 }", "3 = { min = 700 }",
         "note odd-number", "bands rise"),
    slip(PLANS, '"17:30", location', '"7:30", location', '"16:30", location',
         "note odd-number", "24-hour clock"),
    slip(PARTY, "approach_until = 24", "approach_until = 12", "approach_until = 2",
         "warning odd-number", "midnight is 24"),
    slip(PARTY, 'dies = "korr"', 'dies = "imre"', 'dies = "target"',
         "warning wrong-person", "names imre"),
    slip(PARTY, 'returns = "target" }', 'returns = "actor" }', None,
         "warning wrong-person", "brings back the actor"),
    slip(PARTY, 'who = ["tansy"]', 'who = ["imre"]', 'who = ["tansy", "imre"]',
         "note wrong-person", "named after tansy"),
    slip(PARTY, "wren.alive and not wren.away", "imre.alive and not imre.away", None,
         "note wrong-person", "the text names wren"),
    slip(PARTY, 'silence]\nwho = ["vex"]', 'silence]\nwho = ["sela"]', "silence]",
         "note wrong-person", "is for sela"),
    slip(PARTY, 'about = "vex"', 'about = "sela"', None, "note wrong-person", "name only vex"),
    slip(PARTY, "else other.wits if", "else wits if", None, "note wrong-person", "`other.wits`"),
    slip(CAST, "age = 24", "age = 4", "age = 18", "warning unfit-cast", "is no adult"),
    slip(SCENES, 'forgets = ["engaged"]', "", "cooldown_days = 112",
         "warning odd-repeat", 'Add forgets = ["engaged"]'),
    slip(FARM, 'forgets = ["two_gifts"]', "", None, "note odd-repeat", "plays again"),
    slip(FARM, "once = false", "", "once = true", "note odd-repeat", "Add once = false"),
    slip(PARTY, "once = false", "", None, "note odd-repeat", "counts its plays"),
    slip(SCENES, "cooldown_days = 100", "cooldown_days = 1000", "cooldown_days = 224",
         "note odd-repeat", "longer than the year"),
    slip(SCENES, 'promise = "silver_ore"', 'promise = "leek"', None,
         "warning odd-promise", 'nothing makes "silver_ore"'),
    slip(SCENES, 'who = ["wilf"]', 'who = ["hob"]', 'who = ["wilf", "hob"]',
         "note odd-promise", "is about wilf"),
    slip(SCENES, '"gift:leek"', '"gift:onion"', '"gift:onion", "gift:leek"',
         "note odd-promise", 'named after "leek"'),
    slip(PARTY, "days = 3\n", "", None, "note odd-promise", "no `days`"),
    slip(PARTY, "away and not in_party", "away and in_party", "away",
         "note idle-effect", "needs `in_party` already"),
    slip(PARTY, "+ other.bonds(", "+ bonds(", None, "warning duplicate", "twice"),
    slip(PARTY, "3) and trait('outlaw')", "3) and trait('lawful')", None,
         "note duplicate", "barks.shocked"),
    slip(PARTY, "We shall see", "Not a word", None, "note duplicate", "same label"),
    slip(PARTY, 'name = "Otto"', 'name = "Brann"', None, "note duplicate", "characters.brann"),
    slip(PARTY, 'traits = ["devout"]', 'traits = ["lawful"]', None, "note unused", "nobody in"),
    slip(FARM, "effects.points = 10\n", "", None, "note unused", "has no result"),
    slip(FARM, " and not remembers('divorced')\"", '"\nmemory = "gifted"', None,
         "note unused", "no condition asks"),
    slip(SCENES, 'starts_bonds = ["spouse_of"]', "", None, "note left-to-scripts", "starts_bonds"),
    slip(SCENES, "500 and together and", "500 and", None, "note odd-one-out", "`together`"),
    slip(SCENES, 'who = ["suki"]', "", None, "note odd-one-out", "lacks `who`"),
    slip(SCENES, "'summer 11'", "'summer 12'", "'winter 25'", "note odd-one-out", "fixed date"),
    slip(PARTY, "mutual = true\nwhen", "when", None, "note odd-one-out", "mutual = true"),
    slip(PARTY, "approach = true\npriority = 10", "", None, "note odd-one-out", "`approach`"),
    slip(PARTY, "sets.target.in_party = false", "", None, "note odd-one-out", "matching in_party"),
    slip(PARTY, "in_party and each.alive and each.b", "in_party and each.b", None,
         "note odd-one-out", "`each.alive`"),
    slip(PARTY, "requires = \"times_today('training') == 0\"", "", None,
         "note odd-one-out", '"training"'),
    slip(CAST, 'schedule = "postie"\ntraits = ["proper"]', 'schedule = "postie"', None,
         "note odd-one-out", "`traits`"),
    slip(ITEMS, 'kale.tags = ["vegetable"]', "kale = {}", None, "note odd-one-out", "`tags`"),
    slip(PLANS, "'summer 11', ", "", None, "note odd-one-out", "a plan for"),
    slip(PLANS, '{ at = "21:00" },', "", '{ at = "20:00" },', "note odd-one-out", "at home"),
    slip(PARTY, 'free_on = "waterday"', 'free_on = "wednesday"', 'free_on = "restday"',
         "warning wrong-value", "Choose from: moonday"),
    slip(ITEMS, "points >= 2500", "points >= 250", "points >= 2000",
         "note odd-bound", 'follows "bouquet"'),
    slip(PARTY, "played('support_b')", "played('support_c')", None,
         "note duplicate", "counts from"),
    slip(PARTY, "times('study')", "times('drill')", None, "note odd-one-out", "its own id"),
    slip(PARTY, "adds.actor.wits", "adds.actor.nerve", None, "note odd-one-out", "what it adds to"),
    slip(PARTY, "{toward}'s cloak", "{who}'s cloak", None, "note odd-one-out", "{toward} in"),
    slip(PARTY, '["return_relic"]', '["rebuke"]', '["rebuke", "return_relic"]',
         "note odd-promise", 'lacks "return_relic"'),
]
# fmt: on


@pytest.mark.parametrize(("file", "right", "wrong", "near", "finding", "says"), SLIPS)
def test_a_slip_is_reported_and_its_near_case_is_not(file, right, wrong, near, finding, says):
    findings = planted(file, right, wrong)
    assert any(f"{e.severity} {e.code}" == finding and says in e.message for e in findings), (
        findings
    )
    if near:
        assert planted(file, right, near) == []


@pytest.mark.parametrize("game", [FARM, PARTY, "court_intrigue.toml"])
def test_a_game_as_it_stands_gets_not_even_a_note(game):
    assert check(EXAMPLES / game, search=False) == []


def test_a_misspelt_tag_is_blamed_and_not_the_lines_that_ask_for_it():
    [finding] = planted(PARTY, 'tags = ["theft"]', 'tags = ["thief"]')
    assert finding.path == ["activities", "rob_shrine", "tags"]
    assert '6 places ask for "theft"' in finding.message


def test_one_line_that_asks_for_a_misspelt_tag_is_blamed_itself():
    [finding] = planted(PARTY, "heard('theft', 3)", "heard('thief', 3)")
    assert finding.path == ["storylets", "reckoning", "when"]


def test_a_price_of_a_million_is_compared_exactly():
    rules = b"""
    attributes.gold = { start = 0, set_by_game = true }
    activities.rent = { requires = "other.gold >= 10", adds.actor.gold = -10 }
    activities.buy = { requires = "other.gold > 999999", adds.actor.gold = -1000000 }
    """
    assert not [e for e in check("a.toml", lambda _: rules, search=False) if e.code == "odd-price"]
