"""Generates one person, for the crowd or for a birth."""

from collections.abc import Container, Sequence
from typing import TypeVar

from heartstrings.engine.draws import pick, shuffled, weighted_index
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.names import joined
from heartstrings.model.thousandths import ONE
from heartstrings.rules.tables.town import Attraction, Gender

T = TypeVar("T", Attraction, Gender)

_NAME_TRIES = 8


class PersonMaker:
    """Draws what the rules' `[crowd]` leaves to chance."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._crowd = engine, engine.rules.tables.crowd
        self.draw = (engine.town_random if engine.unprompted else engine.random).random
        self._first_names: dict[str, list[str]] = {}

    def person(self, age: int | None, inherited: Sequence[str] = ()) -> Character:
        """Someone with no id, name or home yet. Their traits tend to be the `inherited` ones."""
        engine, crowd, draw = self._engine, self._crowd, self.draw
        fame = draw()
        person = Character(
            id="",
            name="",
            traits=self._traits(inherited),
            tags=(pick(crowd.tags, draw),) if crowd.tags else (),
            prominence=int(fame * fame * fame * ONE),  # Few are well known.
            birthday=int(draw() * engine.rules.settings.days_per_year),
            age=age,
            mortal=True,
            crowd=True,
        )
        self.draw_gender(person)
        return person

    def draw_gender(self, person: Character) -> None:
        """Gives someone a gender and its pronouns, and an adult their attraction."""
        genders = self._crowd.genders
        if (index := self._by_share(list(genders.values()))) >= 0:
            person.gender = list(genders)[index]
            person.pronouns = genders[person.gender].pronouns
        if person.age not in self._engine.rules.stages.minor_ages:
            person.attracted_to = self.attraction(person.gender)

    def attraction(self, gender: str) -> tuple[str, ...] | None:
        """Whom an adult of this gender is attracted to."""
        rule = self._crowd.genders.get(gender)
        index = self._by_share(rule.attraction) if rule else -1
        genders = rule.attraction[index].to if rule and index >= 0 else None
        return None if genders is None else tuple(genders)

    def name(self, person: Character, family_name: str, taken: Container[str]) -> None:
        """Gives them a name, which is new to the town where a few tries allow."""
        gender = person.gender
        if gender not in self._first_names:
            genders = self._crowd.genders
            others = {name for each in genders.values() for name in each.own_names}
            others -= set(genders[gender].own_names) if gender in genders else others
            names = self._crowd.first_names
            self._first_names[gender] = [n for n in names if n not in others] or names or [""]
        for _ in range(_NAME_TRIES):
            names = self._first_names[gender]
            person.given_name = self._unused(names, pick(names, self.draw))
            person.name, person.family_name = joined(person.given_name, family_name), family_name
            if person.name not in taken:
                break

    def _unused(self, names: list[str], drawn: str) -> str:
        """In a small town, the first unused name from `drawn` on, to keep given names unique."""
        if len(everyone := self._engine.everyone) >= len(names):
            return drawn
        taken, at = {each.whole_name.parts()[0] for each in everyone}, names.index(drawn)
        return next((each for each in names[at:] + names[:at] if each not in taken), drawn)

    def _by_share(self, choices: Sequence[T]) -> int:
        return weighted_index([each.share for each in choices], self.draw) if choices else -1

    def _traits(self, inherited: Sequence[str]) -> tuple[str, ...]:
        rules, draw = self._engine.rules.tables, self.draw
        fresh = shuffled(list(rules.traits), draw)
        passed_on = shuffled(inherited, draw)
        traits: list[str] = []
        for _ in range(rules.crowd.traits_each):
            sources = (passed_on, fresh) if inherited and draw() < rules.life.heredity else (fresh,)
            if trait := next((t for each in sources for t in each if self._fits(t, traits)), ""):
                traits.append(trait)
        return tuple(traits)

    def _fits(self, trait: str, own: list[str]) -> bool:
        rules = self._engine.rules.tables.traits
        if trait in own or trait not in rules:
            return trait not in own and not rules
        return not any(t in rules[trait].excludes or trait in rules[t].excludes for t in own)


def free_id(engine: Engine, number: int) -> str:
    """The first id for a villager, from this number on, that nobody has or had."""
    while engine.find(id := f"villager_{number}") or id in engine.removed:
        number += 1
    return id
