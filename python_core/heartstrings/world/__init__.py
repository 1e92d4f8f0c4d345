"""`World`, the one public object. Its calls are grouped by subject in this package's modules."""

import os
from collections.abc import Sequence
from typing import Self

from heartstrings import saves
from heartstrings.errors import HeartstringsError, SaveError
from heartstrings.relationships.events import EVERY_TYPE, Event
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.loader import RulesSource
from heartstrings.saves.files import FilePath
from heartstrings.world import arguments as check
from heartstrings.world.activities import ActivityCalls
from heartstrings.world.catalogue import CatalogueCalls
from heartstrings.world.characters import CharacterCalls
from heartstrings.world.companions import CompanionCalls
from heartstrings.world.feelings import FeelingCalls
from heartstrings.world.time import TimeCalls
from heartstrings.world.town import TownCalls


class World(
    CharacterCalls,
    FeelingCalls,
    ActivityCalls,
    TimeCalls,
    TownCalls,
    CompanionCalls,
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
        self._attach(saves.Game.new(load_rules("classic" if rules is None else rules), seed))

    @property
    def rules(self) -> Rules:
        """The rules that it is played with."""
        return self._game.rules

    def seed(self) -> int:
        """The seed that it began with."""
        return self._graph.seed

    def subscribe(self, types: Sequence[str] | None = None) -> None:
        """Chooses which of the town's own events to report: these types, or with None all.

        It takes the place of the last choice, and is no part of a save.
        """
        known = {each.type: each.type for each in Event.__subclasses__()}
        wanted = [check.entry(known, "type of event", each) for each in check.ids("types", types)]
        self._subscribed = EVERY_TYPE if types is None else frozenset(wanted)

    def snapshot(self) -> bytes:
        """The whole state as bytes, which a game can put inside its own save."""
        return saves.snapshot(self._game)

    @classmethod
    def restore(cls, data: bytes, rules: RulesSource | None = None) -> Self:
        """The world in a snapshot, under these rules or else those that it was played with."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise HeartstringsError(f"a snapshot is bytes, not {type(data).__name__}.")
        world = cls.__new__(cls)
        world._attach(saves.restore(bytes(data), None if rules is None else load_rules(rules)))
        return world

    def save(self, path: FilePath) -> None:
        """Writes a snapshot to a file, atomically, and keeps the one before it as `.bak`."""
        saves.write_save(path, self.snapshot())

    @classmethod
    def load(cls, path: FilePath, rules: RulesSource | None = None) -> Self:
        """The world in a file, as for `restore`."""
        data = saves.read_save(path)
        try:
            return cls.restore(data, rules)
        except SaveError as error:
            raise SaveError(f"{path}: {error}") from None
