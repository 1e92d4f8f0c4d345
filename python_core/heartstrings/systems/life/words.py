"""The condition words for the calendar, ages and family."""

from math import inf

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import relation_between
from heartstrings.engine.family.romance import are_kin, is_adult, is_attracted
from heartstrings.engine.news.life_stories import LIFE_STORY, last_major_event
from heartstrings.engine.pairs.bonds import bonded
from heartstrings.engine.pairs.values import value_between
from heartstrings.engine.words import COUNT, NOT_THEM, NOT_TODAY
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import word
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.fields import MAX_AGE
from heartstrings.rules.topics import AGE, BOND, DETAILS, FOR_BONDED, NEW_DAY, PRESENCE, REAL_TIME
from heartstrings.systems.life.calendar import year_on
from heartstrings.systems.life.system import LifeSystem

_AGE = (DETAILS, AGE)
_FOR_PARTNER = Template("Feelings for a partner stand in the way", "for_partner")


@word(range=(0, MAX_AGE), reads=_AGE, noun=Template("age", "age"))
def age(engine: Engine, who: Character) -> int:
    """Their age in years. With no age set, it is the first adult age."""
    return engine.rules.stages.adulthood if who.age is None else who.age


@word(range=(0, MAX_AGE), reads=_AGE, unmet=NOT_THEM)
def age_gap(pair: Pair) -> int:
    """The years between the two; 0 if either has no age."""
    first, second = pair.who.age, pair.toward.age
    return 0 if first is None or second is None else abs(first - second)


@word(holds="life_stage", reads=(DETAILS,))
def life_stage(engine: Engine, who: Character) -> str:
    """Their stage of life."""
    return engine.rules.stages.at(who.age)


@word(reads=(DETAILS,), unmet=NOT_THEM)
def adult(engine: Engine, who: Character) -> bool:
    """Whether their stage of life is an adult one."""
    return is_adult(engine, who)


@word(holds="gender", reads=(DETAILS,), unmet=NOT_THEM)
def gender(who: Character) -> str:
    """Their gender, or `""`."""
    return who.gender


@word(reads=(DETAILS,), unmet=NOT_THEM)
def attracted_to_other(engine: Engine, pair: Pair) -> bool:
    """Whether both are adults, and the other is of a gender that attracts them."""
    who, other = pair.who, pair.toward
    return is_adult(engine, who) and is_adult(engine, other) and is_attracted(who, other)


@word(reads=(DETAILS, BOND), unmet=NOT_THEM)
def kin(engine: Engine, pair: Pair) -> bool:
    """Whether the two are blood kin as far as first cousins, step-kin, or have a bond of kin."""
    return are_kin(engine, pair.who, pair.toward)


@word(holds="relation", reads=(DETAILS, BOND), unmet=NOT_THEM)
def relation(pair: Pair) -> str:
    """What the other is to them, as `family` names it, or `""`."""
    return relation_between(pair.who, pair.toward)


@word(reads=(DETAILS, BOND), unmet=NOT_THEM)
def in_law(pair: Pair) -> bool:
    """Whether the two are in-laws."""
    if not (pair.who.spouses or pair.toward.spouses):
        return False
    return relation(pair).endswith("_in_law")


@word(range=COUNT, reads=(DETAILS, BOND), noun=Template("children", "children"))
def children(who: Character) -> int:
    """How many living children they have."""
    return sum([each.present for each in who.children])


@word(range=(0, MAX_AGE), reads=_AGE, unmet=Template("The baby is too small", "youngest_child"))
def youngest_child(who: Character) -> int:
    """The age of their youngest living child; 10,000 if they have none."""
    ages = [each.age for each in who.children if each.present and each.age is not None]
    return min(ages, default=MAX_AGE)


@word(takes=("dimension",), reads=(FOR_BONDED, BOND), unmet=_FOR_PARTNER)
def for_partner(engine: Engine, who: Character, dimension: str) -> int:
    """Their highest such value toward a romantic partner; with none, the dimension's start."""
    found, partners = engine.rules.dimension[dimension], bonded(who, engine.rules.bonds.romantic)
    return max([value_between(engine, who, each, found) for each in partners], default=found.start)


@word(reads=(DETAILS, NEW_DAY), unmet=NOT_TODAY)
def grieving(engine: Engine, who: Character) -> bool:
    """Whether they are grieving for someone."""
    return who.grieves_until > engine.clock.day


@word(reads=(DETAILS,), unmet=NOT_THEM)
def alive(who: Character) -> bool:
    """Whether they are alive, and in the world."""
    return who.presence == "present"


@word(range=COUNT, reads=(LIFE_STORY, NEW_DAY), unmet=NOT_TODAY)
def quiet_years(engine: Engine, who: Character) -> float:
    """The years since anything major entered their life story, or else since the game began."""
    last, clock = last_major_event(engine, who), engine.clock
    return (clock.day - (clock.day_of(last.time) if last else 0)) / engine.rules.names.year.days


@word(holds="season", reads=(NEW_DAY,), date=True)
def season(engine: Engine) -> str:
    """The season, or `""`."""
    return engine.rules.names.year.season_on(engine.clock.day)[0]


@word(range=(1, inf), reads=(NEW_DAY,), unmet=NOT_TODAY, date=True)
def day_of_season(engine: Engine) -> int:
    """The day of the season, from 1."""
    return engine.rules.names.year.season_on(engine.clock.day)[1]


@word(holds="weekday", reads=(NEW_DAY, REAL_TIME))
def weekday_name(engine: Engine) -> str:
    """The weekday's name, or `""`."""
    return engine.rules.names.year.weekday_on(engine.weekday())


@word(range=COUNT, reads=(NEW_DAY,), unmet=NOT_TODAY, date=True)
def year(engine: Engine) -> int:
    """The year, from `calendar.first_year`."""
    return year_on(engine, engine.clock.day)


@word(range=COUNT, reads=(PRESENCE,), scopes=("pair",), unmet=NOT_TODAY)
def crowding(engine: Engine) -> float:
    """The town's size as a share of `life.town_size`: above 1, it has grown. Not for states."""
    return engine.system(LifeSystem).crowding()
