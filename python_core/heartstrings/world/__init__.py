"""`World`, the one public object. Its calls are grouped by subject in this package's modules."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Self

from heartstrings.engine.building import Systems, new_game
from heartstrings.engine.events import Event
from heartstrings.errors import HeartstringsError, SaveError
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.loader import RulesSource
from heartstrings.saves import snapshots
from heartstrings.saves.files import FilePath, read_save, write_save
from heartstrings.systems.bonds import BondSystem, FormationSystem
from heartstrings.systems.cast import CastSystem
from heartstrings.systems.chat import AbsenceSystem, ChatSystem, ErasureSystem, TakingBackSystem
from heartstrings.systems.gossip import GossipSystem
from heartstrings.systems.initiative import InitiativeSystem
from heartstrings.systems.life import LifeSystem, PregnancySystem
from heartstrings.systems.promises import PromiseSystem
from heartstrings.systems.reputation import ReputationSystem
from heartstrings.systems.secrets import SecretSystem
from heartstrings.systems.storylets import STORYLET_SYSTEMS
from heartstrings.systems.town import EraSystem, ScheduleSystem, TripSystem, WalkSystem
from heartstrings.world import arguments as check
from heartstrings.world.activities import ActivityCalls
from heartstrings.world.catalogue import CatalogueCalls
from heartstrings.world.characters import CharacterCalls
from heartstrings.world.companions import CompanionCalls
from heartstrings.world.conversation import ConversationCalls
from heartstrings.world.declarations import RULES, no_wrapper, reads
from heartstrings.world.facts import FactCalls
from heartstrings.world.feelings import FeelingCalls
from heartstrings.world.lives import LifeCalls
from heartstrings.world.screens import ScreenCalls
from heartstrings.world.social import SocialCalls
from heartstrings.world.stories import StoryCalls
from heartstrings.world.time import TimeCalls
from heartstrings.world.town import TownCalls

SYSTEMS: Systems = (
    EraSystem,
    ChatSystem,
    AbsenceSystem,
    ErasureSystem,
    TakingBackSystem,
    CastSystem,
    LifeSystem,
    PregnancySystem,
    BondSystem,
    WalkSystem,
    TripSystem,
    PromiseSystem,
    GossipSystem,
    SecretSystem,
    ScheduleSystem,
    FormationSystem,
    InitiativeSystem,
    ReputationSystem,
    *STORYLET_SYSTEMS,
)
"""In the order in which their hooks, and their jobs of one minute, run."""


class World(
    CharacterCalls,
    FeelingCalls,
    ActivityCalls,
    TimeCalls,
    TownCalls,
    LifeCalls,
    StoryCalls,
    SocialCalls,
    CompanionCalls,
    ConversationCalls,
    FactCalls,
    ScreenCalls,
    CatalogueCalls,
):
    """Characters, what they feel, and the town that they live in.

    A write returns an `Outcome`, and either applies whole or changes nothing. A mistake raises
    `HeartstringsError`. A read changes nothing.

    Args:
        rules: A preset's name or a TOML file's path; classic if left out.
        seed: A 64-bit whole number. Left out, one is picked at random, and kept.
    """

    def __init__(self, rules: RulesSource | None = None, seed: int | None = None) -> None:
        if seed is None:
            seed = int.from_bytes(os.urandom(8)) >> 1
        seed = check.whole("seed", seed, -(2**63), 2**63 - 1)
        self._attach(new_game(load_rules("classic" if rules is None else rules), SYSTEMS, seed))

    @property
    def rules(self) -> Rules:
        """The rules that it is played with."""
        return self._rules.tables

    @reads(RULES)
    def seed(self) -> int:
        """The world's random seed."""
        return self._engine.seed

    @reads(RULES)
    def load_report(self) -> list[str]:
        """What the load that made this world laid aside, as the rules lack it, in sentences."""
        return list(self._engine.load_report)

    @no_wrapper
    def subscribe(self, types: Sequence[str] | None = None) -> None:
        """Chooses which of the town's own events to report: these types, or with None all.

        It replaces the previous choice, and is not saved.
        """
        kinds = [check.entry(Event.types, "type of event", t) for t in check.ids("types", types)]
        self._subscribed = Event.types if types is None else frozenset(k.type for k in kinds)

    @no_wrapper
    def snapshot(self) -> bytes:
        """The whole state as bytes, which a game can put inside its own save."""
        return snapshots.snapshot(self._engine)

    @classmethod
    @no_wrapper
    def restore(cls, data: bytes, rules: RulesSource | None = None) -> Self:
        """The world in a snapshot, under these rules or else those that it was played with."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise HeartstringsError(f"a snapshot is bytes, not {type(data).__name__}.")
        world = cls.__new__(cls)
        loaded = None if rules is None else load_rules(rules)
        world._attach(snapshots.restore(bytes(data), loaded, SYSTEMS))
        return world

    @no_wrapper
    def save(self, path: FilePath) -> None:
        """Writes a snapshot to a file, atomically, and keeps the one before it as `.bak`.

        If something has been forgotten since that one, the `.bak` is a copy of this one. A save
        replaces another only once it has been shown to load.
        """
        erasures, data = self._engine.system(ErasureSystem), self.snapshot()
        load = partial(snapshots.restore, data, self.rules, SYSTEMS)
        write_save(path, data, load, erasures.is_outdated if erasures.marks else None)

    @classmethod
    @no_wrapper
    def load(cls, path: FilePath, rules: RulesSource | None = None) -> Self:
        """The world in a file, as for `restore`."""
        data = read_save(path)
        try:
            return cls.restore(data, rules)
        except SaveError as error:
            raise SaveError(f"{path}: {error}") from None
