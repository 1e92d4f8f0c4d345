"""Bonds that form by themselves, for work in proportion to the bonds and not to the pairs.

The rule is a literal loop: shuffle a location, visit each pair once, and take the earlier as the
source. This gives the same odds. Only those who can form a bond are given a seat in the shuffle;
each skips ahead to the next seat whose roll passes, and only then is it decided who sits there.
"""

from math import log

from heartstrings.relationships.thousandths import ONE
from heartstrings.town.bonds import UNENDING, begin
from heartstrings.town.compatibility import affinity, can_form, is_open_to, suits
from heartstrings.town.draws import LEAST_CHANCE, each_with_chance, other_than, stride
from heartstrings.town.kind import Kind
from heartstrings.town.residents import Place, Resident, by_serial
from heartstrings.town.town import Town


def form_bonds(town: Town) -> None:
    """One tick's new bonds, of every kind."""
    for index, resident in town.resting.pop(town.graph.clock.day, ()):
        town.hopeful[index].add(resident)
    for kind in town.kinds:
        roll = _Roll(town, kind)
        if roll.tried >= LEAST_CHANCE:
            if kind.index in town.hopeful:
                roll.for_pairs()
            else:
                roll.for_characters()


class _Roll:
    """One kind's turn in one tick.

    Attributes:
        tried: The chance at which pairs are tried. Where affinity counts, it is as high as
            affinity could make it, and a second draw takes back the difference.
    """

    def __init__(self, town: Town, kind: Kind) -> None:
        self.town, self.kind = town, kind
        self.today = town.graph.clock.day
        self.draw = town.random.random
        era = town.graph.book.rules.eras.get(town.graph.era)
        self.chance = kind.rule.chance * (era.chance * era.chances.get(kind.id, 1) if era else 1)
        self.cooldown = kind.cooldown * (era.cooldown if era else 1)
        self.tried = min(1.0, self.chance * (town.rules.max_affinity if kind.weighted else 1))

    def for_characters(self) -> None:
        """Each character has one chance, with someone picked from their location."""
        town, kind = self.town, self.kind
        for source in each_with_chance(town.everyone, self.tried, self.draw):
            place = source.place
            if place and len(place.members) > 1 and can_form(town, source, kind, self.today):
                self._try(source, other_than(source, place.members, self.draw))

    def for_pairs(self) -> None:
        """Each pair in a location has one chance."""
        step = stride(self.tried)
        needs_two_factions = self.kind.factions == "different"
        for place, sources in self._sources_by_place().items():
            members = sources if self.kind.mutual else place.members
            if len(members) > 1 and (len(place.factions) > 1 or not needs_two_factions):
                self._in_place(sources, members, step)

    def _sources_by_place(self) -> dict[Place, list[Resident]]:
        town, kind, index, today = self.town, self.kind, self.kind.index, self.today
        hopeful = sorted(town.hopeful[index], key=by_serial)
        # A new set, since one that was ever large stays slow to go through.
        town.hopeful[index] = still = set()
        places: dict[Place, list[Resident]] = {}
        for resident in hopeful:
            place = resident.place
            if place is None or resident.counts[index] >= kind.cap:
                continue
            if resident.ready[index] > today:
                town.resting.setdefault(resident.ready[index], []).append((index, resident))
            elif not kind.selective or is_open_to(town, resident, kind):
                places.setdefault(place, []).append(resident)
                still.add(resident)
            elif kind.spoken_for:  # That alone can change with no word to the town.
                still.add(resident)
        return places

    def _in_place(self, sources: list[Resident], members: list[Resident], step: float) -> None:
        draw, size, mutual = self.draw, len(members), self.kind.mutual
        seats: dict[int, Resident] = {}
        for source in sources:
            while (seat := int(draw() * size)) in seats:
                pass
            seats[seat] = source
        seated = set(sources)
        for seat in sorted(seats):
            source = seats[seat]
            free = not mutual or self._is_free(source)
            while free and (seat := seat + 1 + int(log(1 - draw()) * step)) < size:
                if seat not in seats:
                    while (other := members[int(draw() * size)]) in seated:
                        pass
                    seated.add(other)
                    seats[seat] = other
                if self._try(source, seats[seat]):
                    free = self._is_free(source)

    def _is_free(self, resident: Resident) -> bool:
        index = self.kind.index
        return resident.ready[index] <= self.today and resident.counts[index] < self.kind.cap

    def _try(self, source: Resident, target: Resident) -> bool:
        town, kind = self.town, self.kind
        if kind.weighted:
            luck = self.draw() * self.tried
            if luck >= self.chance * affinity(town, source, kind, target):
                return False
        if not suits(town, source, kind, target, self.today):
            return False
        self._rest(source)
        if kind.mutual:
            self._rest(target)
        ends = UNENDING
        if kind.lasts_days:
            days = kind.lasts_days * (1 + kind.lasts_spread * (2 * self.draw() - 1))
            ends = self.today + (int(days + 0.5) or 1)
        begin(town, source, kind, target, ends)
        return True

    def _rest(self, resident: Resident) -> None:
        days, index = self.cooldown, self.kind.index
        if prominence := resident.character.prominence:
            days *= 1 + (self.kind.rule.prominent_cooldown - 1) * prominence / ONE
        resident.ready[index] = self.today + int(days + 0.5)
        if resident.counts[index] + 1 >= self.kind.cap and index in self.town.hopeful:
            self.town.hopeful[index].discard(resident)
