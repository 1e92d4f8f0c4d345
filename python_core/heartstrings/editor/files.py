"""The project's files, by their `res://` paths."""

import os
from collections.abc import Mapping
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.files import drafted, move
from heartstrings.rules.layers import read_file

_SCHEME = "res://"


class Files:
    """Reads and writes inside a Godot project's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, file: str) -> bytes:
        """A file's bytes. Raises OSError."""
        return read_file(str(self._on_disk(file)))

    def peek(self, file: str) -> bytes | None:
        """A file's bytes, or None if it cannot be read."""
        try:
            return self.read(file)
        except (OSError, ValueError):
            return None

    def ending_in(self, suffixes: str | tuple[str, ...]) -> list[str]:
        """The project's files with these suffixes, outside `addons` and hidden folders."""
        found: list[str] = []
        for folder, inner, names in os.walk(self._folder):
            inner[:] = [name for name in inner if name != "addons" and not name.startswith(".")]
            here = Path(folder).relative_to(self._folder)
            found += [_SCHEME + (here / n).as_posix() for n in names if n.endswith(suffixes)]
        return sorted(found)

    def create(self, file: str, text: str) -> None:
        """Writes a file that is not there yet."""
        try:
            with self._on_disk(file).open("xb") as new:
                new.write(text.encode())
        except OSError as error:
            raise HeartstringsError(f"{file} cannot be created: {error.strerror}.") from None

    def replace(self, texts: Mapping[str, tuple[str, str]]) -> None:
        """Replaces each file's old text with its new one. If one fails, all are restored."""
        done: list[str] = []
        try:
            for file, (old, new) in texts.items():
                self._replace(file, old, new)
                done.append(file)
        except HeartstringsError:
            for file in done:
                self._replace(file, *reversed(texts[file]))
            raise

    def _replace(self, file: str, old: str, new: str) -> None:
        # Resolved, so that a link stays a link.
        path = self._on_disk(file).resolve()
        try:
            if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
                raise HeartstringsError(f"{file} is read-only, so nothing was changed.")
            with drafted(path, new.encode()) as draft:
                if self.peek(file) != old.encode():
                    raise HeartstringsError(f"{file} has just been changed elsewhere. Try again.")
                move(draft, path)
        except OSError as error:
            raise HeartstringsError(f"{file} cannot be written: {error.strerror}.") from None

    def _on_disk(self, file: str) -> Path:
        return self._folder / file.removeprefix(_SCHEME)
