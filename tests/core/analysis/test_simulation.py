import csv
import json
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest

from heartstrings import HeartstringsError, World
from heartstrings.analysis.simulation import simulate, write_report
from heartstrings.analysis.simulation.players import Player
from tests.core.analysis.made_up import BLANK
from tests.core.helpers import rules_from

NAMES = ["<script>x</script>", '=1+"a",b', "@SUM(1)", "\t-2", "＋Zoë", '"><img src=x>']


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.texts.append(data)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_kind_of_player_ends_where_it_should():
    runs = simulate("village", seeds=2, days=50, people=8).by_player()
    assert all("close_friend" in run.firsts for run in runs["kind"])
    assert all("romantic_partner" not in run.firsts for run in runs["kind"])
    assert all("rival" in run.firsts and "friend" not in run.firsts for run in runs["rude"])
    assert all("close_romantic_partner" in run.firsts for run in runs["romantic"])
    assert all(len(run.firsts) > 1 for run in runs["random"])


def test_days_to_a_state_follow_the_rules():
    rules = rules_from(
        BLANK + "dimensions.like = {}\nactivities.talk = { effects.like = 10, daily_limit = 2 }\n"
        'states.friend = { priority = 1, when = "like >= 50" }\ncharacters.ann.name = "Ann"'
    )
    [run] = simulate(rules, seeds=1, days=5, players=["kind"]).runs
    assert (run.firsts["friend"].day, run.firsts["friend"].name) == (2, "Ann")


def test_bonds_are_those_of_the_same_seed_played_by_hand():
    [run] = simulate("classic", seeds=1, first_seed=7, days=9, players=["kind"], turns=0).runs
    world = World("classic", 7)
    world.populate(30)
    world.advance_days(9)
    assert len(run.bonds["lover_of"]) == 10
    assert run.bonds["lover_of"][-1] == world.bond_counts()["lover_of"] > 0


def test_an_executor_changes_no_result_and_stays_open():
    options, told = {"seeds": 3, "days": 4, "people": 6}, []
    with ThreadPoolExecutor(3) as pool:
        spread = simulate("village", executor=pool, progress=lambda *n: told.append(n), **options)
        assert pool.submit(int).result() == 0
    assert spread.runs == simulate("village", **options).runs
    assert told == [(done, 12) for done in range(1, 13)]


def test_names_stay_text_in_the_page_and_in_csv(tmp_path):
    cast = "".join(
        f"characters.c{n} = {{ name = {json.dumps(name)}, bonds.kin_of = ['last'] }}\n"
        for n, name in enumerate(NAMES)
    )
    labels = "characters.last = {}\nstates.friend.label = '<b>'\nbonds.kin_of.label = '</svg><i>'"
    write_report(simulate(rules_from(cast + labels), seeds=1, days=2), tmp_path, "</title><u>")
    page = Page(tmp_path / "report.html")
    assert {"svg", "table"} <= page.tags
    assert page.tags.isdisjoint({"script", "img", "i", "u", "link"})
    assert page.attributes.isdisjoint({"src", "href"})
    assert {"<b>", "</svg><i>", "</title><u>"} <= set(page.texts)
    assert all(any(text.startswith(f"{name}: ") for text in page.texts) for name in NAMES)
    written = {row["source_name"] for row in rows_of(tmp_path / "network.csv")}
    assert written == {NAMES[0], *(f"'{name}" for name in NAMES[1:5]), NAMES[5]}


@pytest.mark.parametrize("people", [0, 1, 70])
def test_a_report_is_written_for_any_town(tmp_path, people):
    result = simulate(rules_from(BLANK), seeds=1, days=1, people=people, players=["random"])
    write_report(result, tmp_path)
    assert [row["day"] for row in rows_of(tmp_path / "states.csv")] == ["0" if people else ""]
    assert len(result.runs[0].network.people) == min(people, 60)


@pytest.mark.parametrize(
    "options", [{"seeds": 0}, {"days": 10**9}, {"people": -1}, {"players": []}, {"players": ["x"]}]
)
def test_a_bad_plan_is_refused(options):
    with pytest.raises(HeartstringsError, match=next(iter(options)).rstrip("s")):
        simulate("classic", **options)


def test_the_romantic_player_courts_only_one_who_can_be_won_and_is_alive():
    cast = "[characters]\npip.age = 9\nsol.attracted_to = []\nmira = {}\ntom = {}"
    for seed in range(8):
        world = World(rules_from(cast), seed)
        player = Player(world, "romantic")
        first = player.favourite
        world.die(first)
        list(player.take_turn(is_first_today=True))
        assert {first, player.favourite} == {"mira", "tom"}
