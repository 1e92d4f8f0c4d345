"""Makes a lorebook's entries into `[lore]`."""

import re
from typing import Any

from heartstrings.cards.macros import prose
from heartstrings.cards.reading import Book, Entry
from heartstrings.intent import MAX_SUBJECT

_DECORATOR = re.compile(r"^@@(@*)(\w*)(.*)\n?", re.MULTILINE)
_COUNT = re.compile(r"[0-9]{1,9}")
_PATTERN = re.compile(r"/(.*)/[a-z]*")
_PATTERN_SIGNS = re.compile(r"[\\^$*+?()\[\]{}]")
_ALSO_MATCH = {1: "not_all", 2: "none", 3: "all"}
"""By SillyTavern's `selectiveLogic`. Its 0 is our default."""


def lore_of(book: Book, id: str, name: str, notes: list[str]) -> dict[str, dict[str, Any]]:
    """The entries that are on, under ids that begin with `id`. `name` is the character's."""
    lore = {}
    for number, entry in sorted(enumerate(book.entries, 1), key=lambda e: e[1].insertion_order):
        what = f"Lore entry {number}"
        text = prose(name, _DECORATOR.sub("", entry.content), what, notes)
        if entry.enabled and text and (table := _when(entry, what, notes)) is not None:
            if entry.priority:
                table["priority"] = max(-(10**9), min(round(entry.priority), 10**9))
            lore[f"{id}_{number}"] = table | {"text": text}
    return lore


def _when(entry: Entry, what: str, notes: list[str]) -> dict[str, Any] | None:
    """The keys that say when an entry is in the prompt; None if it never is."""
    decorators, table = _decorators(entry.content, what, notes), dict[str, Any]()
    if "dont_activate" in decorators and "activate" not in decorators:
        return None
    if after := decorators.get("activate_only_after"):
        table["requires"] = f"companion.interactions >= {int(after)}"
    if entry.constant or "activate" in decorators:
        return table
    table["keys"] = [key for each in entry.keys for key in _plain(entry, each)][:1000]
    if not table["keys"]:
        notes.append(f"{what} was left out: it has no key that is a plain word or phrase.")
        return None
    return table | _secondary(entry, what, notes) if entry.selective else table


def _decorators(content: str, what: str, notes: list[str]) -> dict[str, str]:
    """An entry's supported decorators. One with `@@@` is the fallback for an unknown one above."""
    found, is_wanted = {}, False
    for is_fallback, name, value in _DECORATOR.findall(content):
        if is_fallback and not is_wanted:
            continue
        is_count = name == "activate_only_after" and _COUNT.fullmatch(value.strip())
        is_wanted = not (is_count or name in ("activate", "dont_activate"))
        if is_wanted:
            notes.append(f"{what} has a decorator that was dropped: @@{name[:40]}.")
            continue
        found[name] = value.strip()
        if is_fallback:
            notes.append(f"{what} uses its fallback, @@@{name}.")
    return found


def _secondary(entry: Entry, what: str, notes: list[str]) -> dict[str, Any]:
    match = _ALSO_MATCH.get(entry.extensions.selective_logic)
    options = [_plain(entry, each) for each in entry.secondary_keys if each.strip()]
    # If all keys must match, `a|b` cannot be split into two keys.
    kept = [each[:1] for each in options] if match in ("all", "not_all") else options
    if kept != options or not all(kept):
        notes.append(f"{what} has a secondary key that is a pattern, and was cut or left out.")
    if not (keys := [key for each in kept for key in each][:1000]):
        return {}
    return {"also_keys": keys, "also_match": match} if match else {"also_keys": keys}


def _plain(entry: Entry, key: str) -> list[str]:
    """A key as plain phrases. SillyTavern marks even plain words as regexes, and `a|b` splits."""
    keys = [key]
    if entry.use_regex or _PATTERN.fullmatch(key):
        pattern = _PATTERN.sub(r"\1", key).replace(r"\b", "")
        keys = [] if _PATTERN_SIGNS.search(pattern) else pattern.split("|")
    return [each.strip() for each in keys if 0 < len(each.strip()) <= MAX_SUBJECT]
