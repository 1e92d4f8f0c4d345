"""The reference of the addon's nodes and resources, from their `##` comments."""

import re
from collections.abc import Iterator

from codegen.gdscript import ADDON
from codegen.markdown import one_line, table
from codegen.notes import Notes

_FOLDERS = "nodes", "controls", "world"
_COMMENT = r"((?:^##.*\n)+)"
_MEMBER = re.compile(
    _COMMENT + r"(?:@\w+(?:\([^)]*\))?\s+)*(?:static )?(var|func|signal) ([a-z]\w*)"
    r"(\([^)]*\))?(?:(?:: [\w.\[\], ]+ =| :=) (.*?):?$)?",
    re.MULTILINE,
)
_REFERENCE = re.compile(r"\[(?:(?:member|method|param|signal|constant|enum) |(?=[A-Z]))([\w.]+)\]")
_LONGEST_DEFAULT = 30


def _in_markdown(comment: str) -> str:
    text = one_line(comment.replace("##", "")).replace("[br]", "")
    text = re.sub(r" ?\[codeblock\].*?\[/codeblock\]", "", text)
    text = re.sub(r"\[code\](.*?)\[/code\]", r"`\1`", text)
    return _REFERENCE.sub(r"`\1`", text)


def _members(name: str, source: str, notes: Notes) -> Iterator[list[str]]:
    for comment, kind, member, parameters, default in _MEMBER.findall(source):
        names = re.findall(r"(?:^\(|,)\s*(\w+)\s*:", parameters)
        usage = f"`{member}`" if kind == "var" else f"`{member}({', '.join(names)})`"
        is_short = 0 < len(default) <= _LONGEST_DEFAULT and default[-1] not in "([{"
        shown = f"`{default}`" if is_short and default != '""' else ""
        about = notes.beside(_in_markdown(comment), f"node {name}.{member}")
        yield [f"signal {usage}" if kind == "signal" else usage, shown, about]


def sections(notes: Notes) -> Iterator[str]:
    """A section for each class."""
    for path in (each for folder in _FOLDERS for each in sorted((ADDON / folder).glob("*.gd"))):
        source = path.read_text("utf-8")
        if not (found := re.search(rf"(?m)^class_name (\w+)\nextends .*\n{_COMMENT}", source)):
            continue
        name, about = found[1], _in_markdown(found[2])
        members = table("Member | Default | Meaning", _members(name, source[found.end() :], notes))
        yield notes.below(f"## {name}\n\n{about}\n\n{members}", f"node {name}")
