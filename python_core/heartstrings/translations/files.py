"""Reads a game's translations, and puts phrases into their language as Godot does."""

import csv
import gettext
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import cast
from unicodedata import name

import polib

from heartstrings.errors import HeartstringsError
from heartstrings.rules.phrases import NAME_CONTEXTS, Language, Message, Value
from heartstrings.tooling import bundle
from heartstrings.tooling.config_file import ConfigFile
from heartstrings.world import World

SHIPPED = bundle.PROJECT / bundle.ADDON / "translations"
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;]+)")


class Catalogue:
    """One file of translations: `.po`, `.mo`, or the `.translation` that Godot made of a CSV.

    Attributes:
        forms: How many plural forms its header says that it has; 0 if it does not say.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.forms = path, 0
        self._form_of: Callable[[int], int] = lambda count: int(count != 1)
        try:
            self.file = _read(path)
            if header := _PLURAL_FORMS.search(self.file.metadata.get("Plural-Forms", "")):
                self.forms, self._form_of = int(header[1]), gettext.c2py(header[2].strip())
        except (OSError, ValueError, csv.Error) as error:
            raise HeartstringsError(f"cannot read {path}: {error}") from None
        self.locale = self.file.metadata.get("Language", "").replace("-", "_")
        if not self.locale:
            raise HeartstringsError(
                f'{path} needs a header that names its language: "Language: ja".'
            )
        self._entries = {
            (each.msgctxt or "", each.msgid): each
            for each in self.file
            if not (each.obsolete or "fuzzy" in getattr(each, "flags", ())) and any(forms_of(each))
        }

    def find(self, context: str, text: str) -> polib.POEntry | None:
        """The entry for a text, unless it is missing, empty, fuzzy or obsolete."""
        return self._entries.get((context, text))

    def form(self, entry: polib.POEntry, count: int) -> str:
        """An entry's text for a count."""
        return entry.msgstr or entry.msgstr_plural.get(self._form_of(count), "")


class Translation(Language):
    """A language, for Python: `Translation("ru.po", world=world).text(world.bark("wren"))`.

    Args:
        files: Its translations, of which the first gives the locale.
        world: Fills the placeholders that a translation has and the English lacks.
    """

    def __init__(self, *files: str | PathLike[str], world: World | None = None) -> None:
        self.catalogues, self._world = [Catalogue(Path(each)) for each in files], world
        self.locale = self.catalogues[0].locale if files else "en"
        shipped = SHIPPED / f"{self.locale.partition('_')[0]}.po"
        self._shipped = [Catalogue(shipped)] if shipped in SHIPPED.glob("*.po") else []

    def entries_for(self, message: Message) -> Iterator[tuple[Catalogue, polib.POEntry]]:
        """A message's entries: the game's with its context, then with none, then the addon's."""
        is_a_name = message.context in NAME_CONTEXTS.values()
        places = [(each, message.context) for each in self.catalogues]
        places += [(each, "") for each in self.catalogues if not is_a_name]
        for catalogue, context in (*places, *((each, message.context) for each in self._shipped)):
            if entry := catalogue.find(context, message.text):
                yield catalogue, entry

    def lacks(self, message: Message) -> bool:
        """Whether it has yet to be translated. A language in Latin letters may keep the names."""
        if message.context in NAME_CONTEXTS.values() and self._is_in_latin_letters:
            return False
        return not any(self.entries_for(message))

    @cached_property
    def _is_in_latin_letters(self) -> bool:
        texts = (text for each in self.catalogues for e in each.file for text in forms_of(e))
        return all(
            "LATIN" in name(c, "") for c in set("".join(texts)) if c.isalpha() and c not in "ªº"
        )

    def translation(self, message: Message, count: int) -> str:
        texts = (
            catalogue.form(entry, count) if entry.msgctxt else forms_of(entry)[0]
            for catalogue, entry in self.entries_for(message)
        )
        return next(filter(None, texts), "")

    def ask(self, path: str, people: dict[str, str]) -> Value | None:
        return self._world.placeholder(path, people) if self._world else None


def forms_of(entry: polib.POEntry) -> list[str]:
    """An entry's one text, or its plural forms."""
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def _read(path: Path) -> polib.POFile:
    if path.suffix.lower() == ".translation":
        return _from_csv(path)
    if path.suffix.lower() not in (".po", ".mo"):
        raise ValueError('a translation\'s name ends in ".po" or ".mo"')
    if path.suffix.lower() == ".mo":
        return cast(polib.POFile, polib.mofile(str(path)))
    # Godot reads UTF-8, whatever the header says. The line break tells polib that this is no path.
    return polib.pofile(path.read_text(encoding="utf-8-sig") + "\n", encoding="utf-8")


def _from_csv(path: Path) -> polib.POFile:
    """Godot imports the column "es" of texts.csv as texts.es.translation."""
    stem, _, locale = path.stem.rpartition(".")
    source, imported = path.with_name(f"{stem}.csv"), path.with_name(f"{stem}.csv.import")
    chosen = ConfigFile(imported).get("params", "delimiter") if imported.exists() else ""
    delimiter = ",;\t"[int(chosen or 0)]
    file = polib.POFile()
    file.metadata = {"Language": locale}
    with source.open(encoding="utf-8-sig", newline="") as lines:
        rows = csv.DictReader(lines, delimiter=delimiter, restval="")
        for row in rows:
            key, text, context = next(iter(row.values())), row.get(locale, ""), row.get("?context")
            file.append(
                polib.POEntry(msgid=key, msgstr=text, msgctxt=context, linenum=rows.line_num)
            )
    return file
