"""What the editor shows of the rules as a whole: tables, entries, problems and hints."""

import re
from dataclasses import dataclass
from typing import Any

from heartstrings.editor import extending
from heartstrings.editor.forms import known_ids
from heartstrings.editor.people import name_in
from heartstrings.editor.shapes import Shape, inner_shape, is_map, rules_shape
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, dig
from heartstrings.editor.workspace import Workspace
from heartstrings.rules.conditions.words import COUNT_PEOPLE, OTHER, OVER_PEOPLE, spellings
from heartstrings.rules.layers import PRESETS
from heartstrings.rules.names import EACH
from heartstrings.rules.phrases import in_words
from heartstrings.rules.statements import Lines

# Only the order and the headings: a table that is not here still shows, under the last.
_HEADINGS = {
    "People": ("characters", "attributes", "traits", "factions", "locations", "schedules"),
    "Things to Do": ("activities", "items", "tastes", "gifts"),
    "Stories": ("storylets", "barks", "promises", "secrets", "stories", "expect"),
    "Relationships": ("states", "dimensions", "emotions", "reactions", "feelings", "memories"),
    "Town": ("bonds", "eras", "town", "crowd"),
    "Lives": ("calendar", "life_stages", "life"),
    "Game": ("settings", "flags", "args"),
}
_TITLES = {"characters": "Cast", "items": "Gifts", "gifts": "Giving", "stories": "Pacing"}
_TITLES |= {"expect": "Expectations"}
_LINE = re.compile(r"\(at line (\d+)")
_MAX_NOTES = 500
_EXCERPT_LINES = 4


@dataclass(slots=True)
class Section:
    """One table of the rules.

    Attributes:
        key: Its key.
        title: What the editor calls it.
        heading: What it is listed under.
        help: What it holds.
        entries: The id, the name and the origin of each entry: "own", "changed", "preset" or
            "disabled". None if the table is one form.
    """

    key: str
    title: str
    heading: str
    help: str
    entries: list[tuple[str, str, str]] | None


@dataclass(slots=True)
class Note:
    """A problem or a warning, with its place. `line` is 0 if it has none."""

    severity: str
    file: str
    line: int
    path: Keys
    message: str


def overview(workspace: Workspace) -> dict[str, Any]:
    """All that the tab and the Inspector show, short of a form."""
    stack = workspace.stack
    notes = _notes(workspace)
    facts = {"revision": workspace.revision, "source": workspace.source, "notes": notes}
    if stack is None:
        return facts | {"excerpt": _excerpt(workspace, notes[0])}
    return facts | {
        "is_preset": workspace.source in PRESETS,
        "files": list(dict.fromkeys(layer.file for layer in stack.layers)),
        "sections": _sections(stack),
        "words": _words(stack),
        "hints": _hints(stack),
    }


def _notes(workspace: Workspace) -> list[Note]:
    stack = workspace.stack
    problems = (stack.problems if stack else workspace.unreadable)[:_MAX_NOTES]
    files, texts = {problem.file for problem in problems if problem.path}, workspace.texts()
    pages = {file: Lines(texts.get(file, "").removeprefix("\ufeff")) for file in files}
    notes = []
    for problem in problems:
        told = _LINE.search(problem.message)
        line = pages[problem.file].of(problem.path) if problem.path else int(told[1]) if told else 0
        notes.append(Note("error", problem.file, line, problem.path, problem.message))
    return notes


def _excerpt(workspace: Workspace, note: Note) -> list[tuple[int, str]]:
    lines = workspace.texts().get(note.file, "").removeprefix("\ufeff").split("\n")
    if "end of document" in note.message:
        note.line = len(lines)
    first = max(note.line - _EXCERPT_LINES, 1)
    shown = lines[first - 1 : note.line + _EXCERPT_LINES] if note.line else []
    return [
        (number, text[:300].rstrip().replace("\0", " ")) for number, text in enumerate(shown, first)
    ]


def _sections(stack: Stack) -> list[Section]:
    shapes = rules_shape()["properties"]
    headings = {key: heading for heading, keys in _HEADINGS.items() for key in keys}
    last = list(_HEADINGS)[-1]
    sections = [
        Section(
            key=key,
            title=_TITLES.get(key) or in_words(key),
            heading=headings.get(key, last),
            help=shapes[key].get("description", ""),
            entries=_entries(stack, key, shapes[key]),
        )
        for key in dict.fromkeys([*headings, *shapes])
    ]
    return [*sections, Section(extending.EXTENDS, extending.TITLE, last, extending.HELP, None)]


def _entries(stack: Stack, key: str, shape: Shape) -> list[tuple[str, str, str]] | None:
    table = stack.document.get(key, {})
    has_entries = key == "args" or (is_map(shape) and "properties" in inner_shape(shape, ""))
    if not (has_entries and isinstance(table, dict)):
        return None
    entries = []
    for id, entry in table.items():
        from_preset = {layer.file in PRESETS for layer in stack.holders((key, id))}
        origin = "changed" if len(from_preset) > 1 else "preset" if True in from_preset else "own"
        names = (isinstance(entry, dict) and name_in(entry)) or None, dig(entry, ("label",))
        entries.append((id, next((name for name in names if isinstance(name, str)), ""), origin))
    return entries + [(id, "", "disabled") for id in stack.disabled((key,))]


def _words(stack: Stack) -> dict[str, str]:
    """What a condition can say, with the meaning of each."""
    words = dict.fromkeys(stack.names.of("dimension"), "The value in this dimension.")
    for id in stack.names.of("attribute"):
        words |= {id: "Their attribute.", f"{OTHER}.{id}": "The other's attribute."}
    words |= {f"arg({id!r})": "What the game passes." for id in stack.names.of("arg")}
    words[f"{COUNT_PEOPLE}({EACH}.alive)"] = "How many people a condition holds for."
    for name in OVER_PEOPLE:
        words[f"{name}({EACH}.age, {EACH}.alive)"] = f"The {name} of a formula, over some people."
    return words | {f"{n}('')" if word.takes else n: word.doc for n, word in spellings().items()}


def _hints(stack: Stack) -> dict[str, Any]:
    # The default emotion goes first, as a portrait's preview shows the first.
    usual = dig(stack.document, ("settings", "default_emotion"))
    emotions = sorted(stack.names.of("emotion"), key=lambda each: each != usual)
    return {
        "characters": list(stack.names.of("character")),
        "dimensions": list(stack.names.of("dimension")),
        "traits": list(stack.names.of("trait")),
        "locations": known_ids(stack, "locations"),
        "factions": known_ids(stack, "factions"),
        "emotions": {each: _fallbacks(stack, each) for each in emotions},
    }


def _fallbacks(stack: Stack, emotion: Any) -> list[str]:
    found: list[str] = []
    while emotion and isinstance(emotion, str) and emotion not in found:
        found.append(emotion)
        emotion = dig(stack.document, ("emotions", emotion, "fallback"))
    return found
