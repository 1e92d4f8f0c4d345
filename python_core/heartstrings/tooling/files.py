"""Copying and replacing files."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def copy(source: Path, destination: Path) -> None:
    """Copies a file's contents, making the folders on the way."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)


def folder_size(folder: Path) -> int:
    """The bytes in all the files under a folder."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Lends a path to build a file or folder at, which takes `path`'s place if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        yield draft
        if path.is_dir():
            path.rename(Path(scratch, "old"))
        draft.replace(path)
