"""Generates townspeople, family by family."""

from collections.abc import Sequence
from itertools import islice

from heartstrings.engine import population
from heartstrings.engine.draws import pick, shuffled, weighted_index
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_adult, is_attracted, is_open_to_romance
from heartstrings.engine.pairs.bonds import link
from heartstrings.model.bonds import BondTerms
from heartstrings.model.character import Character
from heartstrings.rules.tables.fields import MAX_AGE
from heartstrings.systems.cast.parents import kin_bond
from heartstrings.systems.cast.person_maker import PersonMaker, free_id

_FAMILY = BondTerms("set")
_LAST_STAGE_YEARS = 15
_MAX_AGE_GAP = 5
_PARTNER_TRIES = 20


def populate(engine: Engine, size: int, locations: Sequence[str], factions: Sequence[str]) -> None:
    """Adds people whose homes are spread evenly over the locations, the emptiest first."""
    crowd, draw = engine.rules.tables.crowd, engine.town_random.random
    locations = locations or population.public_places(engine) or crowd.locations or [""]
    factions = factions or population.factions(engine) or crowd.factions
    households = Households(engine)
    for index, home in enumerate(sorted(locations, key=engine.homes.__getitem__)):
        room = size // len(locations) + (index < size % len(locations))
        while room:
            most = min(room, 1 + int(draw() * crowd.max_household))
            faction = pick(factions, draw) if factions and draw() < crowd.faction_share else ""
            room -= len(households.add(households.head_age(), most, home, faction))


class Households:
    """Adds families: a head, perhaps a partner and children, and then the same for each child."""

    def __init__(self, engine: Engine, first_number: int = 1) -> None:
        self._engine, self._crowd = engine, engine.rules.tables.crowd
        self._maker = PersonMaker(engine)
        self._draw = self._maker.draw
        self._names = {character.name for character in engine.everyone}
        self._family_names = {each.whole_name.parts()[1] or each.name for each in engine.everyone}
        self._number = first_number
        self._kin = kin_bond(engine)
        self._members: list[Character] = []
        self._home = self._faction = self._family_name = ""

    def head_age(self) -> int | None:
        """An age for the head of a household, or None if the rules give no shares."""
        shares = self._crowd.ages
        if (index := weighted_index(list(shares.values()), self._draw)) < 0:
            return None
        stages = self._engine.rules.stages.ages
        stage = list(shares)[index]
        is_last = stage == next(reversed(stages))
        return pick(stages[stage][:_LAST_STAGE_YEARS] if is_last else stages[stage], self._draw)

    def add(self, age: int | None, most: int, home: str, faction: str) -> list[Character]:
        """Adds one household of up to `most`, whose head has this age."""
        self._members, self._home, self._faction = [], home, faction
        self._family_name = self._new_family_name()
        line = [self._join(self._maker.person(age))]
        for person in line:
            if len(self._members) < most and is_adult(self._engine, person):
                parents = [person, *self._partner_for(person)]
                line += self._children_of(parents, most - len(self._members))
        return self._members

    def _new_family_name(self) -> str:
        """A family name that nobody in town has, until the names run out."""
        names = self._crowd.last_names or [""]
        name = pick([each for each in names if each not in self._family_names] or names, self._draw)
        self._family_names.add(name)
        return name

    def _partner_for(self, person: Character) -> list[Character]:
        engine, draw = self._engine, self._draw
        if draw() >= self._crowd.couple_share:
            return []
        gap = int(draw() * (2 * _MAX_AGE_GAP + 1)) - _MAX_AGE_GAP
        age = None if person.age is None else person.age + gap
        if age is not None and (age < 0 or age in engine.rules.stages.minor_ages):
            age = person.age
        partner = self._maker.person(age and min(age, MAX_AGE))
        for _ in range(_PARTNER_TRIES):
            if is_attracted(person, partner) and is_attracted(partner, person):
                self._pair_off(person, self._join(partner))
                return [partner]
            self._maker.draw_gender(partner)
        return []

    def _pair_off(self, a: Character, b: Character) -> None:
        engine = self._engine
        for name in dict.fromkeys(self._crowd.couple_bonds):
            kind = engine.rules.bonds.by_id[name]
            if kind.cap and (is_open_to_romance(engine, a) or not kind.romantic):
                link(engine, a, kind, b)
                if kind.marriage:
                    a.spouses, b.spouses = (b,), (a,)

    def _children_of(self, parents: list[Character], room: int) -> list[Character]:
        crowd, draw = self._crowd, self._draw
        ages: list[int | None] = [None] * crowd.max_children
        if parents[0].age is not None:
            younger = min(each.age or 0 for each in parents)
            possible = range(
                max(0, younger - crowd.max_parent_age), younger - crowd.min_parent_age + 1
            )
            ages = list(islice(shuffled(possible, draw), crowd.max_children))
        count = min(room, 1 + int(draw() * crowd.max_children))
        children: list[Character] = []
        for age in sorted(ages[:count], key=lambda age: -(age or 0)):
            child = self._maker.person(age, [trait for each in parents for trait in each.traits])
            child.parents = tuple(parents)
            self._join(child)
            if self._kin:
                for relative in *parents, *children:
                    link(self._engine, relative, self._kin, child, _FAMILY)
            children.append(child)
        return children

    def _join(self, person: Character) -> Character:
        person.id = free_id(self._engine, self._number)
        self._number = int(person.id.rpartition("_")[2]) + 1
        self._maker.name(person, self._family_name, self._names)
        person.name = person.name or person.id
        person.location = person.home = self._home
        person.faction = self._faction
        self._names.add(person.name)
        self._members.append(person)
        population.add_character(self._engine, person)
        return person
