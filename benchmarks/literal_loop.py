"""Bond formation exactly as the rule is worded: the baseline for speed, and the tests' oracle.

It shares no code with the town, and reads only the numbers from the rules.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from heartstrings.rules import Rules
from heartstrings.rules.tables.town import Bond


@dataclass(slots=True, eq=False)
class Person:
    """Someone in the literal town."""

    location: str
    faction: str
    bonds: dict[str, set["Person"]] = field(default_factory=lambda: defaultdict(set))
    last_formed: dict[str, int] = field(default_factory=dict)


class LiteralTown:
    """Visits every pair in every location, at every tick."""

    def __init__(self, rules: Rules, people: list[tuple[str, str]], seed: int) -> None:
        self.kinds = {name: kind for name, kind in rules.bonds.items() if kind.chance}
        self.move_chance = rules.town.move_chance
        self.people = [Person(location, faction) for location, faction in people]
        self.locations = sorted({person.location for person in self.people})
        self.random = Random(seed)
        self.today = 0
        self.counts: Counter[str] = Counter()
        self.ending: dict[int, list[tuple[Person, str, Person]]] = defaultdict(list)

    def tick(self) -> None:
        """One midnight: bonds end, people move, and bonds form."""
        self.today += 1
        for source, name, target in self.ending.pop(self.today, []):
            source.bonds[name].remove(target)
            if self.kinds[name].mutual:
                target.bonds[name].remove(source)
            self.counts[name] -= 1
        places = defaultdict(list)
        for person in self.people:
            if self.move_chance and self.random.random() < self.move_chance:
                person.location = self.random.choice(self.locations)
            places[person.location].append(person)
        for present in places.values():
            self._form_bonds(present)

    def add(self, source: Person, name: str, target: Person, ends: int) -> None:
        """Stores a bond that ends on that day, or with 0 never."""
        source.bonds[name].add(target)
        if self.kinds[name].mutual:
            target.bonds[name].add(source)
        self.counts[name] += 1
        if ends:
            self.ending[ends].append((source, name, target))

    def _form_bonds(self, present: list[Person]) -> None:
        roll = self.random.random
        kinds = [(name, kind, kind.chance) for name, kind in self.kinds.items()]
        self.random.shuffle(present)
        for index, source in enumerate(present):
            for target in present[index + 1 :]:
                for name, kind, chance in kinds:
                    if roll() < chance and self._may_form(source, name, kind, target):
                        self._form(source, name, kind, target)

    def _may_form(self, source: Person, name: str, kind: Bond, target: Person) -> bool:
        if not self._is_free(source, name, kind):
            return False
        different = bool(source.faction and target.faction and source.faction != target.faction)
        return (
            (kind.factions == "any" or different == (kind.factions == "different"))
            and target not in source.bonds[name]
            and source not in target.bonds[name]
            and (not kind.mutual or self._is_free(target, name, kind))
        )

    def _is_free(self, person: Person, name: str, kind: Bond) -> bool:
        if kind.cap is not None and len(person.bonds[name]) >= kind.cap:
            return False
        last = person.last_formed.get(name)
        return last is None or self.today - last >= kind.cooldown

    def _form(self, source: Person, name: str, kind: Bond, target: Person) -> None:
        source.last_formed[name] = self.today
        if kind.mutual:
            target.last_formed[name] = self.today
        life = kind.lasts_days * (1 + kind.lasts_spread * self.random.uniform(-1, 1))
        self.add(source, name, target, self.today + max(1, round(life)) if kind.lasts_days else 0)
