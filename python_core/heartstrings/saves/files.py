"""Saves on disk. At every moment, the file is either the whole old save or the whole new one."""

import os
from contextlib import suppress
from pathlib import Path

from heartstrings.errors import SaveError, cause_of
from heartstrings.saves.envelope import MAX_BYTES, NewerSaveError, checked_body

FilePath = str | os.PathLike[str]


def read_save(path: FilePath) -> bytes:
    """A file's bytes, or just enough of them to show that there are too many."""
    try:
        with Path(path).open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"{path}: cannot read the save: {cause_of(error)}.") from error


def write_save(path: FilePath, data: bytes) -> None:
    """Writes a save atomically, flushed to disk, and keeps the one before it as `.bak`."""
    try:
        file = Path(path).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        backup = file.with_name(file.name + ".bak")
        if file.exists():
            previous = file.read_bytes()
            # Neither a damaged save nor a repeated one may take the place of an older backup.
            if not backup.exists() or not (previous == data or _is_damaged(previous)):
                _replace(backup, previous)
        _replace(file, data)
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"{path}: cannot write the save: {cause_of(error)}.") from error


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(file.name + ".tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):  # Windows, and some file systems, cannot flush a folder.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _is_damaged(data: bytes) -> bool:
    try:
        checked_body(data)
    except SaveError as error:
        return not isinstance(error, NewerSaveError)
    return False
