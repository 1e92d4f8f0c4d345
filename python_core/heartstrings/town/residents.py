"""Who lives in the town, and who is where."""

from bisect import bisect_left, insort
from collections import Counter
from operator import attrgetter

from heartstrings.relationships.character import Character

by_serial = attrgetter("serial")


class Resident:
    """The town's side of a character.

    Attributes:
        serial: Rises with each one added. Lists keep this order, which a load can rebuild.
        ties: For each other's id, the bits of the bonds between the two.
        counts: For each kind, the bonds that they are the source of.
        ready: For each kind, the day on which the cooldown is over.
        leads: The factions that they lead.
        place: Where they take part in the town's life; None if they do not.
    """

    __slots__ = ("character", "counts", "id", "leads", "place", "ready", "serial", "ties")

    def __init__(self, character: Character, serial: int, kinds: int) -> None:
        self.character = character
        self.id = character.id
        self.serial = serial
        self.ties: dict[str, int] = {}
        self.counts = [0] * kinds
        self.ready = [0] * kinds
        self.leads: tuple[str, ...] = ()
        self.place: Place | None = None


class Place:
    """A location.

    Attributes:
        present: Everyone who is there.
        members: Those of them who take part: neither players nor left out of the simulation.
        factions: How many members each faction has there.
    """

    __slots__ = ("factions", "members", "present")

    def __init__(self) -> None:
        self.present: list[Resident] = []
        self.members: list[Resident] = []
        self.factions: Counter[str] = Counter()

    def enter(self, resident: Resident) -> None:
        """Lets someone in."""
        character = resident.character
        insort(self.present, resident, key=by_serial)
        if character.simulated and not character.player:
            resident.place = self
            insort(self.members, resident, key=by_serial)
            if character.faction:
                self.factions[character.faction] += 1

    def leave(self, resident: Resident) -> None:
        """Lets someone out."""
        remove_from(self.present, resident)
        if resident.place:
            resident.place = None
            remove_from(self.members, resident)
            count_down(self.factions, resident.character.faction)


def remove_from(residents: list[Resident], resident: Resident) -> None:
    """Takes someone out of a list that is in order of serial."""
    del residents[bisect_left(residents, resident.serial, key=by_serial)]


def count_down(counter: Counter[str], key: str) -> None:
    """One fewer of a key, which goes when there are none."""
    if counter[key] > 1:
        counter[key] -= 1
    else:
        counter.pop(key, None)
