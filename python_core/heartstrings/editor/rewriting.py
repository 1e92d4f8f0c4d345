"""Changes one thing in a TOML text, and keeps its comments, order and layout.

Only the statements that an edit is about are touched. Each result is read back, and is used only
if it says exactly what was meant.
"""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from heartstrings.editor.tables import (
    ABSENT,
    Keys,
    differences,
    dig,
    dotted,
    shared_length,
    starts_with,
    with_value,
)
from heartstrings.editor.toml_values import edit_value, spell, spell_key
from heartstrings.errors import HeartstringsError
from heartstrings.rules.statements import Statement, key_matches, split

_BOM = "\ufeff"


@lru_cache(maxsize=4)
def parse(text: str) -> dict[str, Any]:
    """What a file's text says. Do not change it."""
    return tomllib.loads(text.removeprefix(_BOM))


def put(text: str, path: Keys, value: Any) -> str:
    """Sets a value, or with `ABSENT` removes it. An index just past a list's end appends."""
    data = parse(text)
    if not any(True for _ in differences(dig(data, path), value)):
        return text
    page, wanted = _Page(text), with_value(data, path, value)
    with suppress(HeartstringsError):
        return page.first_that_says(wanted, page.ways_to_put(path, value), path)
    if value is ABSENT:
        # A table that had no header of its own goes with its last key, unless it is spelled out.
        emptied = page.joined(page.without(path))
        if dig(parse(emptied), path[:-1]) is ABSENT:
            return put(emptied, path[:-1], dig(wanted, path[:-1]))
    elif dig(data, path) is not ABSENT and isinstance(path[-1], str):
        return put(page.joined(page.without(path)), path, value)
    raise _cannot(path)


def put_all(text: str, changes: Sequence[tuple[Keys, Any]]) -> str:
    """The same as `put` for each of many, at about the cost of one where they are far apart."""
    page, wanted = _Page(text), parse(text)
    texts, after = list(page.texts), [""] * (len(page.texts) + 1)
    for path, value in changes:
        wanted = with_value(wanted, path, value)
        way = next(page.ways_to_put(path, value), page.texts)
        pairs = enumerate(zip(page.texts, way, strict=False))
        changed = [index for index, (old, new) in pairs if old != new]
        if len(way) > len(texts):
            index = changed[0] if changed else len(texts)
            after[index] += way[index]
        else:
            for index in changed:
                texts[index] = way[index]
    woven = [each for pair in zip(after, [*texts, ""], strict=True) for each in pair]
    with suppress(HeartstringsError):
        return page.first_that_says(wanted, [woven], ())
    if len(changes) == 1:
        return put(text, *changes[0])
    return put_all(put_all(text, changes[: len(changes) // 2]), changes[len(changes) // 2 :])


def rename(text: str, places: Iterable[tuple[Keys, bool, str]]) -> str:
    """Puts new text in some places, innermost first: a path, whether it is a key, and the text."""
    wanted, page = parse(text), _Page(text)
    texts = list(page.texts)
    under: dict[Keys, list[int]] = {}
    for index, statement in enumerate(page.statements):
        for length in range(1, len(statement.path) + 1):
            under.setdefault(statement.path[:length], []).append(index)
    path: Keys = ()
    for path, is_key, name in places:
        target: Keys = path
        value: Any = name
        if is_key:
            table = dig(wanted, path[:-1]).items()
            target, value = path[:-1], {name if k == path[-1] else k: v for k, v in table}
        wanted = with_value(wanted, target, value)
        if is_key and path in under:
            for index in under[path]:
                texts[index] = _renamed(texts[index], page.statements[index], path, name)
        else:
            index = next(
                under[target[:n]][0] for n in range(len(target), 0, -1) if target[:n] in under
            )
            texts[index] = _edited(texts[index], page.statements[index], target, value)
    return page.first_that_says(wanted, [texts], path)


def swap(text: str, path: Keys, index: int) -> str:
    """Swaps the item of a list at `index` with the next."""
    data, page = parse(text), _Page(text)
    one, other = (*path, index), (*path, index + 1)
    if page.holder(path) is not None:
        return put(put(text, one, dig(data, other)), other, dig(data, one))
    (a, b), (c, d), texts = page.span(one), page.span(other), page.texts
    swapped = texts[:a] + texts[c:d] + texts[b:c] + texts[a:b] + texts[d:]
    wanted = with_value(with_value(data, one, dig(data, other)), other, dig(data, one))
    return page.first_that_says(wanted, [swapped], path)


class _Page:
    """A text as statements. Each way to edit it is a list of texts to join."""

    def __init__(self, text: str) -> None:
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        body = text.removeprefix(_BOM)
        self._is_unended = bool(body) and not body.endswith("\n")
        self.statements = split(body + self._newline * self._is_unended)
        self.texts = [statement.text for statement in self.statements]

    def joined(self, texts: list[str]) -> str:
        old = set(self.texts)
        body = "".join(
            text if text in old else text.replace("\r\n", "\n").replace("\n", self._newline)
            for text in texts
        )
        return self._bom + (body.removesuffix(self._newline) if self._is_unended else body)

    def first_that_says(self, wanted: Any, ways: Iterable[list[str]], path: Keys) -> str:
        for text in map(self.joined, ways):
            with suppress(tomllib.TOMLDecodeError):
                if not list(differences(parse(text), wanted)):
                    return text
        raise _cannot(path)

    def holder(self, path: Keys) -> int | None:
        """The statement whose value is, or has inside it, what a path leads to."""
        found = enumerate(self.statements)
        return next((i for i, s in found if s.kind == "value" and starts_with(path, s.path)), None)

    def span(self, path: Keys) -> tuple[int, int]:
        """From a table's header, with the comments right above it, to its last statement."""
        inside = self._inside(path)
        start = inside[0]
        while start and self.texts[start - 1].lstrip().startswith("#"):
            start -= 1
        return start if start and not self.texts[start - 1].strip() else inside[0], inside[-1] + 1

    def without(self, path: Keys) -> list[str]:
        """Comments on lines of their own stay, as they may be about what follows."""
        texts = list(self.texts)
        for index in self._inside(path):
            texts[index] = ""
            is_spaced = index and not self.texts[index - 1].strip()
            if is_spaced and self.statements[index].kind == "header":
                texts[index - 1] = ""
        return texts

    def ways_to_put(self, path: Keys, value: Any) -> Iterator[list[str]]:
        index = self.holder(path[:-1] if value is ABSENT else path)
        if index is not None:
            edited = _edited(self.texts[index], self.statements[index], path, value)
            yield [*self.texts[:index], edited, *self.texts[index + 1 :]]
        elif value is ABSENT:
            yield self.without(path)
        elif not self._inside(path):
            yield from self._ways_to_add(path, value)

    def _ways_to_add(self, path: Keys, value: Any) -> Iterator[list[str]]:
        """First beside its nearest kin and in their style, and else under a new header."""
        said = [(i, s) for i, s in enumerate(self.statements) if s.kind != "other"]
        known = max((shared_length(s.path, path) for _, s in said), default=0)
        kin = [(i, s) for i, s in said if known and starts_with(s.path, path[:known])]
        new, whole = path[: known + 1], with_value(None, path[known + 1 :], value)
        beside = [(i, s) for i, s in kin if len(s.table) <= known]
        wants_header = known < 2 and isinstance(whole, dict) and len(beside) < 2
        if beside and not wants_header:
            index, neighbour = beside[-1]
            indent = neighbour.text.removesuffix(neighbour.text.lstrip())
            line = f"{indent}{spell_key(new[len(neighbour.table) :])} = {spell(whole)}\n"
            yield self._inserted(index + 1, line)
        # A header must not come between another header and that one's keys.
        last_table = kin[-1][1].table if kin else None
        ends = [i + 1 for i, s in said if s.table == last_table]
        end = ends[-1] if ends else len(self.texts)
        gap = "\n" if end and self.texts[end - 1].strip() else ""
        block = _block(new, whole)
        if not block.startswith("["):  # A key outside every table goes above the first header.
            end, gap = max((i + 1 for i, s in said if not s.table), default=0), ""
        yield self._inserted(end, gap + block)

    def _inserted(self, index: int, text: str) -> list[str]:
        return [*self.texts[:index], text, *self.texts[index:]]

    def _inside(self, path: Keys) -> list[int]:
        return [i for i, each in enumerate(self.statements) if starts_with(each.path, path)]


def _block(path: Keys, value: Any) -> str:
    """A value that is new to the file, under a header of its own."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return "\n".join(_block((*path, index), item) for index, item in enumerate(value))
    if not isinstance(value, dict):
        return _block(path[:-1], {path[-1]: value})
    if len(path) == 1 and value and all(isinstance(item, dict) for item in value.values()):
        return "\n".join(_block((*path, key), item) for key, item in value.items())
    lines = "".join(f"{spell_key((key,))} = {spell(item)}\n" for key, item in value.items())
    header = "[[{}]]\n" if path and isinstance(path[-1], int) else "[{}]\n" if path else ""
    return header.format(spell_key(path)) + lines


def _edited(text: str, statement: Statement, path: Keys, value: Any) -> str:
    key_end = list(key_matches(text))[-1].end(1)
    return edit_value(text.replace("\r\n", "\n"), key_end, path[len(statement.path) :], value)


def _renamed(text: str, statement: Statement, path: Keys, name: str) -> str:
    spelled_from = 0 if statement.kind == "header" else len(statement.table)
    if spelled_from >= len(path):
        return text
    position = sum(isinstance(key, str) for key in path[spelled_from:-1])
    start, end = list(key_matches(text))[position].span(1)
    return text[:start] + spell_key((name,)) + text[end:]


def _cannot(path: Keys) -> HeartstringsError:
    return HeartstringsError(
        f"{dotted(path)} cannot be changed here without disturbing the rest of the file. "
        "Change it in a text editor."
    )
