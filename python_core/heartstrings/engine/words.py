"""The condition words that every world has. A system declares its own beside its code."""

from collections.abc import Sequence
from math import ceil, inf
from zlib import crc32

from heartstrings.engine.compiled.activity import Given
from heartstrings.engine.deeds.gifts import taste_for
from heartstrings.engine.draws import fixed_draw
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.appraisal import Appraisal
from heartstrings.engine.pairs.hurts import hurt_in
from heartstrings.engine.pairs.ledger import START, STORY
from heartstrings.engine.pairs.other_pairs import feeling_between
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY, HOUR
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import DATE, NUMBER, PERSON, TIME, Scope, word
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import (
    ARGUMENT,
    AWAY,
    BOND,
    DETAILS,
    ERA,
    FACTION,
    FLAG,
    LOCATION,
    NEW_DAY,
    REAL_TIME,
)

NOT_YET = Template("Not yet")
NOT_HERE = Template("Not here")
NOT_TODAY = Template("Not today")
NOT_THEM = Template("Not with this person")
NOT_NOW = Template("Not at this time", "hour minute time")
NOT_THIS = Template("Not with this item", "item item_tag taste")
COUNT = (0, inf)

# The pair


@word(holds="state", only_effects=True, fields=("state",), reads=())
def state(pair: Pair) -> str:
    """The relationship's state."""
    return pair.state


@word(holds="emotion", scopes=("pair", "reaction"), fields=("emotion",), reads=())
def emotion(pair: Pair) -> str:
    """The emotion that shows. Not for states or caps."""
    return pair.emotion


@word(takes=("dimension",), holds="{} band", reads=())
def band(engine: Engine, values: Sequence[int], dimension: str) -> str:
    """The band that a value is in, or `""`."""
    found = engine.rules.dimension[dimension]
    return found.band(values[found.index])


@word(range=(-1, 1), unmet=Template("Not in the mood"), fields=("interactions",), reads=())
def mood(engine: Engine, pair: Pair) -> float:
    """Recent interactions, from −1 to 1."""
    return pair.mood(engine.rules.settings.recent)


@word(unmet=Template("You have not met"), fields=("first_met",), reads=())
def met(pair: Pair) -> bool:
    """Whether the two have met."""
    return pair.first_met is not None


@word(range=COUNT, fields=("interactions",), reads=())
def interactions(pair: Pair) -> int:
    """How many interactions there have been."""
    return pair.interactions


@word(
    range=COUNT,
    reads=(NEW_DAY,),
    noun=Template("days known", "days_known"),
    fields=("first_met",),
    date=True,
)
def days_known(engine: Engine, pair: Pair) -> int:
    """Days since they met."""
    return 0 if pair.first_met is None else engine.clock.day - engine.clock.day_of(pair.first_met)


@word(range=COUNT, reads=(NEW_DAY,), fields=("last_interaction",))
def days_apart(engine: Engine, pair: Pair) -> int:
    """Days since the last interaction."""
    last = pair.last_interaction
    return 0 if last is None else engine.clock.day - engine.clock.day_of(last)


@word(reads=(LOCATION,), unmet=Template("You are not in the same place", "together"), fields=())
def together(pair: Pair) -> bool:
    """Whether both are in one place."""
    who, other = pair.who, pair.toward
    return who.location == other.location != "" and not (who.away or other.away)


@word(range=(-1, 1), fields=(), reads=())
def chemistry(engine: Engine, pair: Pair) -> float:
    """How well the two suit each other, from −1 to 1. It is random, mutual and permanent."""
    first, second = sorted((pair.who.serial, pair.toward.serial))
    # A checksum is linear in its input's bits; squaring mixes them.
    mixed = crc32(b"%d %d %d" % (engine.seed, first, second)) ** 2 >> 20
    return mixed % 2001 / 1000 - 1


@word(takes=("state",), only_effects=True, fields=("unlocked",), reads=())
def unlocked(pair: Pair, state: str) -> bool:
    """Whether the relationship has ever been in that state."""
    return state in pair.unlocked


@word(takes=("memory",), only_effects=True, fields=("memories",), reads=())
def remembers(pair: Pair, memory: str) -> bool:
    """Whether they have that memory."""
    return memory in pair.memories


@word(takes=("memory",), range=COUNT, reads=(NEW_DAY,), unmet=NOT_YET, fields=("memories",))
def days_remembered(engine: Engine, pair: Pair, memory: str) -> int:
    """Days since they got that memory; 0 if they lack it, or both are of the crowd."""
    origin = pair.memories.get(memory)
    return engine.clock.day - engine.clock.day_of(origin.time) if origin else 0


@word(takes=("tag",), unmet=NOT_YET, only_effects=True, fields=("habits",), reads=())
def habit(pair: Pair, tag: str) -> bool:
    """Whether that tag is a habit now."""
    return tag in pair.habits


@word(
    takes=("feeling",),
    range=lambda rules, id: (0, rules.feelings[id].stack),
    only_effects=True,
    fields=("feelings",),
    reads=(),
)
def feeling(pair: Pair, feeling: str) -> int:
    """How many stacks of that timed feeling they have."""
    return pair.stacks(feeling)


@word(takes=("dimension",), range=COUNT, reads=(NEW_DAY,), unmet=NOT_YET, fields=("hurts",))
def hurt(engine: Engine, pair: Pair, dimension: str) -> int:
    """Points that the other's actions took from that value, minus what has healed since."""
    return hurt_in(engine, pair, engine.rules.dimension[dimension]) if pair.hurts else 0


@word(takes=("dimension",), unmet=NOT_YET, reads=())
def granted(engine: Engine, pair: Pair, dimension: str) -> int:
    """How much of that value came from the rules' `feels`, `adjust` and `set_value`."""
    column = engine.rules.dimension[dimension].index + 1
    kinds = (START.kind, STORY.kind, "reason")
    return sum([line[column] for cause, line in pair.ledger.items() if cause.kind in kinds])


@word(takes=("bond",), fields=("bonds",), reads=())
def bond(engine: Engine, pair: Pair, kind: str) -> bool:
    """Whether they have that bond to the other."""
    return pair.who.ties.get(pair.toward, 0) & engine.rules.bonds.by_id[kind].out != 0


@word(takes=(PERSON, "dimension", PERSON), reads=(), unmet=NOT_YET)
def feels(engine: Engine, who: Character, dimension: str, toward: Character) -> int:
    """What anyone feels toward anyone: the same as `a.toward(b).friendship`."""
    return feeling_between(engine, who, toward, engine.rules.dimension[dimension].index)


@word(takes=("luck",), range=(0, 1), reads=(NEW_DAY,), unmet=NOT_TODAY, fields=())
def luck(engine: Engine, pair: Pair, id: str) -> float:
    """A random number from 0 to 1, which stays the same for that id, these two and this day."""
    return fixed_draw(
        f"{engine.seed} {pair.who.serial} {pair.toward.serial} {engine.clock.day} {id}"
    )


# A person


@word("id", holds="character id", unmet=NOT_THEM, reads=(DETAILS,))
def character_id(who: Character) -> str:
    """Their id."""
    return who.id


@word(reads=(DETAILS,), unmet=NOT_THEM)
def player(who: Character) -> bool:
    """Whether they are a player."""
    return who.player


@word(holds="location", reads=(LOCATION,), unmet=NOT_HERE)
def location(who: Character) -> str:
    """Where they are."""
    return who.location


@word(reads=(LOCATION,), unmet=NOT_HERE)
def spot(who: Character) -> str:
    """The `spot` of the stop that they are at, or `""`."""
    return who.spot


@word(reads=(LOCATION,), unmet=NOT_NOW)
def doing(who: Character) -> str:
    """The `doing` of the stop that they are at, or `""`."""
    return who.doing


@word(reads=(AWAY,), unmet=NOT_THEM)
def away(who: Character) -> bool:
    """Whether they are away."""
    return who.away


@word(holds="faction", reads=(FACTION,), unmet=NOT_THEM)
def faction(who: Character) -> str:
    """Their faction."""
    return who.faction


@word(reads=(NEW_DAY, DETAILS), unmet=NOT_TODAY, date=True)
def birthday(engine: Engine, who: Character) -> bool:
    """Whether it is their birthday."""
    return engine.is_birthday(who)


@word(takes=("trait",), reads=(DETAILS,))
def trait(who: Character, trait: str) -> bool:
    """Whether they have that trait."""
    return trait in who.traits


@word(takes=("character tag",), reads=(DETAILS,), unmet=NOT_THEM)
def tag(who: Character, tag: str) -> bool:
    """Whether they have that character tag."""
    return tag in who.tags


@word(takes=("faction",), reads=(FACTION,), unmet=NOT_THEM)
def leads(who: Character, faction: str) -> bool:
    """Whether they lead that faction."""
    return faction in who.leads


@word(takes=("bond",), range=COUNT, reads=(BOND,))
def bonds(engine: Engine, who: Character, kind: str) -> int:
    """How many such bonds they have."""
    return who.bond_counts[engine.rules.bonds.by_id[kind].index]


# The world


@word(range=(0, 23), unmet=Template("Not at this hour", "hour minute time"), reads=())
def hour(engine: Engine) -> int:
    """The hour, 0 to 23."""
    return engine.clock.hour  # The compiler works out which times to watch.


@word(range=(0, 59), unmet=NOT_NOW, reads=())
def minute(engine: Engine) -> int:
    """The minute of the hour."""
    return engine.clock.now % HOUR


@word(holds=TIME, range=(0, 2 * DAY), unmet=NOT_NOW, reads=())
def time(engine: Engine) -> int:
    """The time of day, as in `time >= "18:30"`. It rises from the day's start to its end."""
    clock = engine.clock
    return clock.now - clock.day * DAY


@word(range=COUNT, reads=(NEW_DAY,), unmet=NOT_TODAY, date=True)
def day(engine: Engine) -> int:
    """The day, from 0."""
    return engine.clock.day


@word(reads=(REAL_TIME,), unmet=NOT_NOW)
def real_time(engine: Engine) -> bool:
    """Whether the game follows the player's own clock, so that time apart is a real absence."""
    return engine.day_zero() is not None


@word(
    range=lambda rules: (0, rules.settings.days_per_week - 1),
    reads=(NEW_DAY, REAL_TIME),
    unmet=NOT_TODAY,
)
def weekday(engine: Engine) -> int:
    """The day of the week, from 0."""
    return engine.weekday()


@word(
    range=lambda rules: (0, rules.settings.days_per_year - 1),
    reads=(NEW_DAY,),
    unmet=NOT_TODAY,
    date=True,
)
def day_of_year(engine: Engine) -> int:
    """The day of the year, from 0."""
    return engine.day_of_year()


@word(
    holds=DATE,
    range=lambda rules: (0, rules.settings.days_per_year - 1),
    reads=(NEW_DAY,),
    unmet=NOT_TODAY,
    date=True,
)
def date(engine: Engine) -> int:
    """The day of the year, as in `date >= "spring 12"`."""
    return engine.day_of_year()


@word(holds="era", reads=(ERA,))
def era(engine: Engine) -> str:
    """The era, or `""`."""
    return engine.current_era()


@word(takes=("flag",), reads=(FLAG.of(ARGUMENT),), unmet=NOT_YET, only_effects=True)
def flag(engine: Engine, name: str) -> bool | int | str:
    """A story flag; false if unset."""
    return engine.flags.get(name, False)


# What the call has passed

IN_CALLS: tuple[Scope, ...] = ("pair", "reaction")


@word(takes=("arg",), scopes=IN_CALLS, unmet=NOT_NOW, reads=())
def arg(given: Given, name: str) -> bool | float | str:
    """What the game has passed in `args`, or else its default. Not for states or caps."""
    return given.args[name]


@word(holds="item to give", scopes=IN_CALLS, unmet=NOT_THIS, reads=())
def item(given: Given) -> str:
    """In a gift: the item. Otherwise `""`."""
    return given.gift.item if given.gift else ""


@word(takes=("item tag",), scopes=IN_CALLS, unmet=NOT_THIS, reads=())
def item_tag(given: Given, tag: str) -> bool:
    """In a gift: whether the item has that tag."""
    return given.gift is not None and tag in given.gift.item_tags


@word(holds="taste", scopes=IN_CALLS, unmet=NOT_THIS, reads=(DETAILS,))
def taste(engine: Engine, given: Given, who: Character) -> str:
    """In a gift: their taste for the item. Otherwise `""`."""
    return taste_for(engine, who, given.gift) if given.gift else ""


@word(takes=(NUMBER,), range=COUNT, scopes=IN_CALLS, unmet=NOT_THIS, reads=(NEW_DAY,))
def times_given(engine: Engine, given: Given, pair: Pair, days: float) -> int:
    """In a gift: how often the other has given them this item in that many days. Otherwise 0."""
    if not given.gift:
        return 0
    since = engine.clock.start_of(ceil(engine.clock.day - days))
    deeds = (each.happening for each in pair.history)
    return sum(
        e.subject == given.gift.id and e.actor is pair.toward and e.time >= since for e in deeds
    )


# What just happened


@word(scopes=("reaction",), reads=())
def state_changed(appraisal: Appraisal) -> bool:
    """In a reaction: whether the state changed."""
    return appraisal.state_changed


@word(holds="emotion", scopes=("reaction",), reads=())
def resting(appraisal: Appraisal) -> str:
    """In a reaction: the state's resting emotion."""
    return appraisal.resting


@word(scopes=("reaction",), reads=())
def requested(appraisal: Appraisal) -> bool:
    """In a reaction: whether any change was asked for."""
    return any(appraisal.requested)


@word(range=(-inf, 0), scopes=("reaction",), reads=())
def loss(appraisal: Appraisal) -> int:
    """In a reaction: the worst change asked for, 0 or less."""
    return appraisal.loss


@word(takes=("dimension",), scopes=("reaction",), reads=())
def change(engine: Engine, appraisal: Appraisal, dimension: str) -> int:
    """In a reaction: what was asked of that dimension."""
    return appraisal.requested[engine.rules.dimension[dimension].index]
