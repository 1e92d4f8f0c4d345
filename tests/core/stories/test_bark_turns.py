from collections import Counter
from itertools import pairwise

from heartstrings import World
from tests.core.helpers import feel
from tests.core.stories.test_analysis_and_village import findings
from tests.core.stories.test_storylets import story

FILLERS = """[barks]
any = { filler = true, lines = ["any 1", "any 2"] }
warm = { filler = true, when = "friendship >= 20", lines = ["warm"] }
news = { filler = true, priority = 1, when = "flag('fire')", lines = ["fire"] }
"""


def test_fillers_take_turns_with_the_most_specific_first():
    world = story(FILLERS)
    feel(world, friendship=20)
    said = [world.bark("mira") for _ in range(4)]
    world = World.restore(world.snapshot())
    said += [world.bark("mira") for _ in range(2)]
    assert said == ["warm", "any 1", "any 2"] * 2


def test_a_filler_with_a_priority_comes_at_once_and_no_neighbour_repeats_it():
    world = story(FILLERS)
    world.bark("mira")
    world.set_flag("fire")
    said = [world.bark(who) for who in ("mira", "tom", "ana") * 4]
    assert said[0] == "fire" and all(a != b for a, b in pairwise(said))
    assert Counter(said) == {"fire": 4, "any 1": 4, "any 2": 4}


def test_a_games_own_bark_silences_all_of_a_lower_rank():
    world = story(FILLERS + 'own = { priority = 1, lines = ["own"] }\nlow.lines = ["low"]')
    feel(world, friendship=20)
    assert {world.bark("mira") for _ in range(6)} == {"own"}
    world.set_flag("fire")
    assert {world.bark("mira") for _ in range(6)} == {"own", "fire"}


def test_the_check_knows_that_a_filler_silences_nothing():
    rules = "[barks.a]\nfiller = true\nlines = ['A']\n[barks.b]\npriority = 1\nlines = ['B']\n"
    assert findings(rules) == [("unheard-bark", "a.when")]
    assert findings(rules + "filler = true") == []
