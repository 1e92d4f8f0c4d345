"""Bonds that form by chance. The cost follows the bonds formed, and not the number of pairs.

The odds are those of a plain loop: shuffle a location, visit each pair once, and take the earlier
as the source. Only characters under their cap and off cooldown are shuffled. Each skips ahead to
the next position whose roll passes, and only then is the character at that position drawn.
"""

from math import log

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.draws import LEAST_CHANCE, each_with_chance, other_than, stride
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_adult, is_attracted
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at
from heartstrings.model.bonds import USUAL, BondTerms
from heartstrings.model.character import Character, by_serial
from heartstrings.model.places import Place
from heartstrings.model.thousandths import ONE
from heartstrings.systems.bonds.changes import begin
from heartstrings.systems.bonds.compatibility import affinity, can_form, is_open_to, suits

_ROMANCE_TRIES = 8

OnCooldown = dict[int, list[tuple[int, Character]]]
"""By day, the bond kind's index and the character for each cooldown that ends then."""


def fading_day(engine: Engine, kind: BondType) -> int:
    """Draws the day on which a bond that begins today will fade."""
    days = kind.lasts_days * (1 + kind.lasts_spread * (2 * engine.town_random.random() - 1))
    return engine.clock.day + (int(days + 0.5) or 1)


class FormationSystem(ResultsOnly):
    """Forms each day's new bonds."""

    caches = ("_on_cooldown",)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        every_day_at(engine, [engine.rules.tables.meeting_time], self._form_bonds)
        self._on_cooldown: OnCooldown = {}
        for kind in engine.rules.bonds.all:
            if kind.rule.chance and kind.rule.chance_per == "pair":
                engine.bonds.candidates[kind.index] = set()

    def _form_bonds(self) -> None:
        """One day's new bonds, of every kind."""
        engine = self.engine
        for index, character in self._on_cooldown.pop(engine.clock.day, ()):
            engine.bonds.candidates[index].add(character)
        for kind in engine.rules.bonds.all:
            roll = _Roll(engine, kind)
            if roll.tried >= LEAST_CHANCE:
                if kind.index in engine.bonds.candidates:
                    roll.for_pairs(self._on_cooldown)
                else:
                    roll.for_characters()


class _Roll:
    """One day's rolls for one kind of bond.

    Attributes:
        tried: The chance at which pairs are tried. Where affinity counts, it is as high as
            affinity could make it, and a second draw takes back the difference.
    """

    def __init__(self, engine: Engine, kind: BondType) -> None:
        self.engine, self.kind = engine, kind
        self.today = engine.clock.day
        self.draw = engine.town_random.random
        rules = engine.rules.tables
        era = rules.eras.get(engine.era)
        self.chance = kind.rule.chance * (era.chance * era.chances.get(kind.id, 1) if era else 1)
        self.cooldown = kind.cooldown * (era.cooldown if era else 1)
        self.tried = min(1.0, self.chance * (rules.town.max_affinity if kind.weighted else 1))

    def for_characters(self) -> None:
        """Each character has one chance, with someone picked from their location or the town."""
        engine, kind = self.engine, self.kind
        for source in each_with_chance(engine.everyone, self.tried, self.draw):
            place = source.place
            if place and can_form(engine, source, kind, self.today):
                others = engine.everyone if kind.rule.anywhere else place.members
                if len(others) > 1 and (target := self._pick(source, others)).place:
                    self._try(source, target)

    def _pick(self, source: Character, others: list[Character]) -> Character:
        """For a romance, people look a few times for one who could be attracted in return."""
        engine = self.engine
        for _ in range(_ROMANCE_TRIES if self.kind.romantic else 1):
            target = other_than(source, others, self.draw)
            attract = is_attracted(source, target) and is_attracted(target, source)
            if attract and is_adult(engine, target):
                break
        return target

    def for_pairs(self, on_cooldown: OnCooldown) -> None:
        """Each pair in a location has one chance."""
        step = stride(self.tried)
        needs_two_factions = self.kind.factions == "different"
        for place, sources in self._sources_by_place(on_cooldown).items():
            members = sources if self.kind.mutual else place.members
            if len(members) > 1 and (len(place.factions) > 1 or not needs_two_factions):
                self._in_place(sources, members, step)

    def _sources_by_place(self, on_cooldown: OnCooldown) -> dict[Place, list[Character]]:
        engine, kind, index, today = self.engine, self.kind, self.kind.index, self.today
        candidates = sorted(engine.bonds.candidates[index], key=by_serial)
        # A new set, since one that was ever large stays slow to go through.
        engine.bonds.candidates[index] = still = set()
        places: dict[Place, list[Character]] = {}
        for character in candidates:
            place = character.place
            if place is None or character.bond_counts[index] >= kind.cap:
                continue
            if character.bond_ready[index] > today:
                on_cooldown.setdefault(character.bond_ready[index], []).append((index, character))
            elif not kind.selective or is_open_to(engine, character, kind):
                places.setdefault(place, []).append(character)
                still.add(character)
        return places

    def _in_place(self, sources: list[Character], members: list[Character], step: float) -> None:
        draw, size, mutual = self.draw, len(members), self.kind.mutual
        order: dict[int, Character] = {}
        for source in sources:
            while (position := int(draw() * size)) in order:
                pass
            order[position] = source
        placed = set(sources)
        for position in sorted(order):
            source = order[position]
            free = not mutual or self._is_free(source)
            while free and (position := position + 1 + int(log(1 - draw()) * step)) < size:
                if position not in order:
                    while (other := members[int(draw() * size)]) in placed:
                        pass
                    placed.add(other)
                    order[position] = other
                if self._try(source, order[position]):
                    free = self._is_free(source)

    def _is_free(self, character: Character) -> bool:
        index = self.kind.index
        under_cap = character.bond_counts[index] < self.kind.cap
        return under_cap and character.bond_ready[index] <= self.today

    def _try(self, source: Character, target: Character) -> bool:
        engine, kind = self.engine, self.kind
        if kind.mutual and not self._is_free(target):
            return False
        if kind.weighted:
            luck = self.draw() * self.tried
            if luck >= self.chance * affinity(engine, source, kind, target):
                return False
        if not suits(engine, source, kind, target):
            return False
        self._start_cooldown(source)
        if kind.mutual:
            self._start_cooldown(target)
        terms = BondTerms("chance", fading_day(engine, kind)) if kind.lasts_days else USUAL
        begin(engine, (source, kind, target), terms)
        return True

    def _start_cooldown(self, character: Character) -> None:
        days, index = self.cooldown, self.kind.index
        if prominence := character.prominence:
            days *= 1 + (self.kind.rule.prominent_cooldown - 1) * prominence / ONE
        character.bond_ready[index] = self.today + int(days + 0.5)
        candidates = self.engine.bonds.candidates
        if character.bond_counts[index] + 1 >= self.kind.cap and index in candidates:
            candidates[index].discard(character)
