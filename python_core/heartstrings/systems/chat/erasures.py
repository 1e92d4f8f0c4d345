"""Detects a save from before an erasure, so that no `.bak` keeps the erased words."""

from typing import NamedTuple
from zlib import crc32

from heartstrings.engine.engine import Engine
from heartstrings.engine.system import ResultsOnly
from heartstrings.errors import SaveError
from heartstrings.model.fields import Tally
from heartstrings.model.tables import StateTable
from heartstrings.saves import envelope
from heartstrings.saves.migrations import migrate
from heartstrings.saves.snapshots import HEADER
from heartstrings.saves.state_tables import read_rows
from heartstrings.saves.tables import SaveReader


class Erasures(NamedTuple):
    """A checksum of every erasure so far."""

    mark: Tally


ERASURES = StateTable("erasures", Erasures, key=())


class ErasureSystem(ResultsOnly):
    """Keeps that checksum, once there has been an erasure."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.marks = self.open(ERASURES)

    def note(self, *what: object) -> None:
        """Adds an erasure to the checksum."""
        engine, (mark,) = self.engine, self.marks.get() or (0,)
        erasure = repr((what, engine.clock.now, engine.happenings)).encode()
        self.marks.put(Erasures(crc32(erasure, mark)))

    def is_outdated(self, save: bytes) -> bool:
        """Whether a save is of this game but from before an erasure, or is too damaged to tell."""
        try:
            contents, _ = migrate(*envelope.unseal(save))
            reader = SaveReader(contents if isinstance(contents, dict) else {})
            is_other_game = any(each.seed != self.engine.seed for each in reader.objects(HEADER))
            return not is_other_game and read_rows(reader, ERASURES) != list(self.marks)
        except SaveError as error:
            return not isinstance(error, envelope.NewerSaveError)
