"""Plugs lives into the engine: seasons turn, and people age, die and move to town."""

from math import fsum
from typing import NamedTuple

from heartstrings.engine import population
from heartstrings.engine.draws import each_with_chance, pick, weighted_index
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.life_stories import add_to_stories
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import advance, every_new_day
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY
from heartstrings.model.fields import Tally
from heartstrings.model.tables import StateTable
from heartstrings.rules.tables.fields import MAX_AGE
from heartstrings.systems.cast.crowd import Households
from heartstrings.systems.cast.describing import change_details
from heartstrings.systems.cast.person_maker import PersonMaker
from heartstrings.systems.life.death import die, fold_the_dead, griefs
from heartstrings.systems.life.events import SeasonStarted
from heartstrings.systems.life.sentences import ARRIVED

# A town that is a tenth too small draws this many times as many newcomers, and more below that.
_NEWCOMER_BOOST = 3
_NEWCOMER_YEARS = 20


class Founders(NamedTuple):
    """How many townspeople the rules and `populate` have given the town."""

    size: Tally


FOUNDERS = StateTable("founders", Founders, key=())


class LifeSystem(ResultsOnly):
    """Runs birthdays, deaths and arrivals as each day starts."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._founders = self.open(FOUNDERS)
        self._life = life = engine.rules.tables.life
        self._year = engine.rules.names.year
        self._paused: frozenset[Character] = frozenset()
        self._season_starts = {days.start: id for id, days in self._year.seasons.items() if days}
        self._highest_risk = max(
            (fsum(self._hazards_at(h.min_age)) for h in life.hazards), default=0.0
        )
        griefs(engine.rules)  # Reasons are found among the compiled results.
        every_new_day(engine, self._start_day)

    def crowding(self) -> float:
        """The town's size, as a share of the size that it tends to."""
        size = self._life.town_size or self.founders
        return (len(self.engine.everyone) - len(self.engine.players)) / size if size else 1.0

    def live_history(self, years: int, paused: list[Character]) -> None:
        """Lets years pass unreported, in which these characters neither age nor take part."""
        engine, reported = self.engine, self.engine.events[:]
        simulated = [each for each in paused if each.simulated]
        self._paused, engine.subscribed = frozenset(paused), ()
        for each in simulated:
            population.change_details(engine, each, {"simulated": False})
        settle(engine)
        advance(engine, years * self._year.days * DAY)
        for each in simulated:
            population.change_details(engine, each, {"simulated": True})
        self._paused, engine.events = frozenset(), reported

    @property
    def founders(self) -> int:
        """The size of the town as it was founded."""
        return row.size if (row := self._founders.get()) else 0

    def add_founders(self, count: int) -> None:
        """Adds to the town's founding size."""
        self._founders.put(Founders(self.founders + count))

    def begin(self) -> None:
        self.add_founders(len(self.engine.everyone) - len(self.engine.players))

    def resume(self) -> None:
        if not self._founders:  # Format 1 had no such count.
            self.begin()

    def _start_day(self) -> None:
        engine, today = self.engine, self.engine.day_of_year()
        if today in self._season_starts:
            engine.emit(SeasonStarted(self._season_starts[today]))
        if self._life.ageing:
            days = self._year.days
            for each in [c for c in engine.everyone if (c.birthday or 0) % days == today]:
                self._grow_older(each)
        if self._highest_risk:
            self._roll_deaths()
        if self._life.newcomers:
            self._welcome_newcomers()
        if today == 0 and engine.other_ids:
            fold_the_dead(engine)

    def _grow_older(self, who: Character) -> None:
        engine, stages = self.engine, self.engine.rules.stages
        if who.age is None or who.age == MAX_AGE or who in self._paused:
            return
        if stages.at(who.age) == stages.at(who.age + 1):
            who.age += 1
            population.age_changed(engine, who)
            return
        details: dict[str, object] = {"age": who.age + 1}
        if who.crowd and who.attracted_to is None and who.age + 1 == stages.adulthood:
            details["attracted_to"] = PersonMaker(engine).attraction(who.gender)
        change_details(engine, who, details)

    def _hazards_at(self, age: int) -> list[float]:
        return [each.chance * (each.min_age <= age <= each.max_age) for each in self._life.hazards]

    def _roll_deaths(self) -> None:
        """Picks candidates at the highest risk of any age, then thins them to their own risk."""
        engine, draw = self.engine, self.engine.town_random.random
        for each in each_with_chance(engine.everyone, self._highest_risk / self._year.days, draw):
            if each.mortal and each.simulated:
                age = engine.rules.stages.adulthood if each.age is None else each.age
                chances = self._hazards_at(age)
                if draw() * self._highest_risk < fsum(chances):
                    settle(engine)
                    die(engine, each, self._life.hazards[weighted_index(chances, draw)].cause)

    def _welcome_newcomers(self) -> None:
        """Only a town that `populate` has filled, or that the rules give a size, draws any."""
        engine, life, draw = self.engine, self._life, self.engine.town_random.random
        size = life.town_size or self.founders * any(each.crowd for each in engine.everyone)
        pull = max(0.0, 1 + (_NEWCOMER_BOOST - 1) * 10 * (1 - self.crowding()))
        expected = size * life.newcomers * pull / self._year.days
        for _ in range(int(expected + draw())):
            homes = population.public_places(engine) or [""]
            home = min(homes, key=engine.homes.__getitem__)
            faction = pick(["", *population.factions(engine)], draw)
            age = min(MAX_AGE, engine.rules.stages.adulthood + int(draw() * _NEWCOMER_YEARS))
            (newcomer,) = Households(engine, engine.serials).add(age, 1, home, faction)
            happening = engine.happen(ARRIVED, "", "", newcomer, None)
            make_news(engine, happening, life.notability // 2)
            add_to_stories(engine, happening, [newcomer])
