"""Values as TOML, and edits inside one statement's value. All of it is tomlkit's work."""

from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Item

from heartstrings.editor.tables import ABSENT, Keys, with_value

_LINE_LENGTH = 100


def spell_key(path: Keys) -> str:
    """A dotted key, with quotes where it needs them and without any index."""
    return ".".join(tomlkit.key(key).as_string() for key in path if isinstance(key, str))


def spell(value: Any) -> str:
    """A value on one line; or, for a long list of tables, a line for each."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{spell_key((key,))} = {spell(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [spell(item) for item in value]
        if sum(map(len, items)) > _LINE_LENGTH and isinstance(value[0], dict):
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if isinstance(value, str):
        # tomlkit's own spelling of the escape character is one that TOML 1.0 lacks.
        parts = (tomlkit.string(part).as_string()[1:-1] for part in value.split("\x1b"))
        return '"' + "\\u001b".join(parts) + '"'
    item: Item = tomlkit.item(value)
    return item.as_string()


def edit_value(text: str, key_end: int, path: Keys, value: Any) -> str:
    """One `key = value` statement, with something in its value set or removed.

    Args:
        text: The statement.
        key_end: Where its key ends.
        path: The way on from its value; empty for the value itself.
        value: The new value, or `ABSENT`.
    """
    document = tomlkit.parse("key" + text[key_end:])
    _put(document, ("key", *path), value)
    return text[:key_end] + document.as_string().removeprefix("key")


def _put(holder: Any, path: Keys, value: Any) -> None:
    key, rest = path[0], path[1:]
    is_there = key in holder if isinstance(holder, dict) else key in range(len(holder))
    inner = holder[key] if is_there else None
    if rest and _can_stay(inner, rest, value):
        _put(inner, rest, value)
        return
    if rest:
        old = inner.unwrap() if isinstance(inner, dict | list) else None  # type: ignore[union-attr]
        value = with_value(old, rest, value)
    if value is ABSENT:
        del holder[key]
    elif isinstance(holder, list) and not is_there:
        holder.append(tomlkit.value(spell(value)))
    else:
        holder[key] = tomlkit.value(spell(value))


def _can_stay(inner: Any, path: Keys, value: Any) -> bool:
    """Whether to edit inside a value, which keeps its layout and its comments."""
    if isinstance(path[0], int):
        return isinstance(inner, list)
    # tomlkit spaces a table unevenly when a key comes or goes, so that one is spelled anew.
    keeps_its_keys = isinstance(inner, InlineTable) and path[0] in inner
    if keeps_its_keys and len(path) > 1:
        return isinstance(inner[path[0]], InlineTable | list)
    return keeps_its_keys and value is not ABSENT and not isinstance(inner[path[0]], dict)
