"""Saves: plain msgpack, checked when it is read, and written atomically."""

from heartstrings.saves.files import read_save, write_save
from heartstrings.saves.game import Game
from heartstrings.saves.snapshots import restore, snapshot

__all__ = ["Game", "read_save", "restore", "snapshot", "write_save"]
