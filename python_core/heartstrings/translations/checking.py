"""Finds what is broken or missing in a game's translations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from heartstrings.analysis.findings import Finding, Severity
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.model.names import GENDERS
from heartstrings.rules import Rules
from heartstrings.rules.phrases import PRONOUNS, pronoun
from heartstrings.rules.placeholders import (
    OTHER,
    PLURAL,
    Choice,
    has_loose_braces,
    head_and_word,
    parts_of,
    paths_in,
    placeholders_in,
)
from heartstrings.rules.texts import check_text, meanings_in
from heartstrings.screens.entries import Entry, entries_of
from heartstrings.translations.files import Catalogue, Translation, forms_of
from heartstrings.world import World

_EXAMPLES = 3


def check_translations(rules: Rules, files: Iterable[Path]) -> list[Finding]:
    """A warning for each broken entry, and a note for each incomplete language."""
    findings, by_locale = list[Finding](), defaultdict[str, list[Path]](list)
    for path in files:
        try:
            by_locale[Catalogue(path).locale].append(path)
        except HeartstringsError as error:
            findings.append(_finding("warning", "unreadable-translation", path, 0, str(error)))
    entries = entries_of(World(rules, seed=0)._engine) if by_locale else []
    for paths in by_locale.values():
        findings += {str(e): e for e in _findings(rules, entries, Translation(*paths))}.values()
    return findings


def _findings(rules: Rules, entries: list[Entry], language: Translation) -> Iterator[Finding]:
    missing: dict[object, str] = {}
    for entry in entries:
        catalogue, found = next(language.entries_for(entry.message), (None, None))
        if language.lacks(entry.message):
            missing[entry.message[:2]] = entry.message.text
        elif catalogue and found and (fault := _fault(rules, entry, language, catalogue, found)):
            message = f'in the translation of "{entry.message.text[:60]}": {fault}'
            line = getattr(found, "linenum", 0)
            yield _finding("warning", "broken-translation", catalogue.path, line, message)
    if missing and not language.locale.startswith("en"):
        some = ", ".join(f'"{text[:40]}"' for text in list(missing.values())[:_EXAMPLES])
        message = (
            f"{language.locale} lacks {len(missing):,} of the rules' texts, such as {some}."
            " heartstrings update-po adds their entries to a .po file."
        )
        yield _finding("note", "missing-translation", language.catalogues[0].path, 0, message)


def _fault(
    rules: Rules, entry: Entry, language: Translation, catalogue: Catalogue, found: polib.POEntry
) -> str:
    texts = forms_of(found)
    if entry.message.number and found.msgctxt and not found.msgid_plural:
        return "it needs a msgid_plural, and a msgstr for each plural form."
    if found.msgid_plural and not found.msgctxt:
        return f'plural forms need their context: msgctxt "{entry.message.context}".'
    if found.msgid_plural and "#" in "".join(texts) and "#" not in entry.message.text:
        return f'write {{{entry.message.number}}} for the number, not "#".'
    if found.msgid_plural and sum(map(bool, texts)) != catalogue.forms:
        header = f"says {catalogue.forms}" if catalogue.forms else "is missing"
        return f"it has {sum(map(bool, texts))} plural forms, and the header Plural-Forms {header}."
    try:
        for text in texts if any(entry.scope) or not has_loose_braces(entry.message.text) else ():
            _check(rules, entry, text)
    except ValueError as error:
        return str(error)
    for form in PRONOUNS.keys() & {head_and_word(path)[1].lower() for path in paths_in(*texts)}:
        is_asked = language.locale.startswith("en") or f"{form}}}" in entry.message.text.lower()
        if not is_asked and any(language.lacks(pronoun(form, each)) for each in ("she", "he")):
            return f'{{{form}}} needs the entries "pronoun: {form}", which update-po --all adds.'
    return ""


def _check(rules: Rules, entry: Entry, text: str) -> None:
    """Raises ValueError for a broken translation. It may use only the args that the English has."""
    english, parts = entry.message.text + entry.message.plural, parts_of(text)
    passed = [p for p, e in meanings_in(rules.names, entry.scope, english).items() if e.is_passed]
    for each in placeholders_in(parts):
        if isinstance(each, Choice) and each.kind == PLURAL:
            raise ValueError(
                "a translation has its plural forms in msgstr[0], msgstr[1] and so on."
            )
        if isinstance(each, Choice) and head_and_word(each.path)[1] == "gender":
            genders = [*GENDERS.values(), *rules.crowd.genders, OTHER]
            genders += filter(None, (who.gender for who in rules.characters.values()))
            for case in each.branches.keys() - genders:
                raise ValueError(unknown("gender", case, genders))
    scope = entry.scope._replace(things=(*entry.scope.things, *passed), has_args=False)
    check_text(rules.names, scope, text)
    if has_loose_braces(text) and not has_loose_braces(english):
        raise ValueError("it has a brace that belongs to no placeholder.")


def _finding(severity: Severity, code: str, path: Path, line: int | None, message: str) -> Finding:
    return Finding(severity, code, path.as_posix(), line or 0, [], message)
