"""Rules from the files that Godot sends, since packed files have no path on disk."""

from collections.abc import Callable

from heartstrings.errors import HeartstringsError
from heartstrings.rules import Rules, load_rules, validate_rules
from heartstrings.rules.layers import PRESETS, Parsed, read_layers
from heartstrings.rules.merging import merge
from heartstrings.rules.mods import find_mistakes, load_with_mods
from heartstrings.world import World

Files = dict[str, bytes | None]
"""Contents by path, with None for a file that does not exist."""

Source = str | list[str]
"""The game's rules; or those, and then each mod's file."""


class SentRules:
    """Loads rules, and keeps the latest."""

    def __init__(self) -> None:
        self._latest: tuple[Source, Files, Rules] | None = None
        self._parsed: Parsed = {}  # Kept between the rounds in which one game's files arrive.

    def missing_files(self, source: Source, files: Files) -> list[str]:
        """The files that the rules need beyond `files`; once none, they are valid."""
        missing: list[str] = []
        read = _reader(files, missing)
        try:
            if not isinstance(source, str):
                rules = load_with_mods(source[0], source[1:], read)
            elif source in PRESETS:
                rules = load_rules(source)
            else:
                layers = read_layers(source, read, self._parsed)
                if not missing:
                    rules = validate_rules(merge(layers), layers)
        except HeartstringsError:
            if not missing:
                raise
        finally:
            self._parsed = self._parsed if missing else {}
        if not missing:
            self._latest = (source, files, rules)
        return missing

    def try_mods(self, path: str, mods: list[str], files: Files) -> dict[str, object]:
        """The files that the mods need beyond `files`; once none, each bad mod's mistakes."""
        missing: list[str] = []
        mistakes = find_mistakes(path, mods, _reader(files, missing), lambda rules: World(rules, 0))
        return {"missing": missing, "mistakes": mistakes}

    def rules(self, source: Source, files: Files) -> Rules:
        """The rules, for which `files` must be complete."""
        is_loaded = self._latest is not None and self._latest[:2] == (source, files)
        if not is_loaded and (missing := self.missing_files(source, files)):
            raise HeartstringsError(f"{missing[0]}: the file was not sent.")
        assert self._latest is not None
        return self._latest[2]


def _reader(files: Files, missing: list[str]) -> Callable[[str], bytes]:
    def read(path: str) -> bytes:
        if path not in files:
            # An empty stand-in lets one pass find every file that is missing at this depth.
            missing.append(path)
            return b""
        data = files[path]
        if data is None:
            raise FileNotFoundError(2, "No such file", path)
        return data

    return read
