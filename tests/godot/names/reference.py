"""One Godot's class reference, read from the XML of `godot --doctool` or of Godot's source."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from heartstrings.tooling.shell import run

GLOBALS = ("@GlobalScope", "@GDScript")
ANY_NUMBER = 1000


class Member(NamedTuple):
    """A method, a property, a signal or a constant: the type that it gives, and what it takes."""

    gives: str = ""
    most_arguments: int = ANY_NUMBER


class Reference:
    """The classes, and the members of each."""

    def __init__(self, folder: Path) -> None:
        self.parents: dict[str, str] = {}
        self._members: dict[str, dict[str, Member]] = {}
        for file in folder.rglob("*.xml"):
            root = ElementTree.parse(file).getroot()
            if root.tag == "class":
                self.parents[root.attrib["name"]] = root.get("inherits", "")
                self._members[root.attrib["name"]] = dict(_members_of(root))
        assert {"Node", *GLOBALS} <= self.parents.keys(), f"{folder} has no class reference"

    def member(self, owner: str, name: str) -> Member | None:
        """The member of that class, its own or inherited."""
        while owner in self.parents:
            if name in self._members[owner]:
                return self._members[owner][name]
            owner = self.parents[owner]
        return None

    def declarers(self, name: str) -> list[str]:
        """The classes that have such a member of their own."""
        return [owner for owner, members in self._members.items() if name in members]


def reference_of(source: Path, scratch: Path) -> Reference:
    """That of a folder of XML, or of a Godot editor, which writes it into `scratch`."""
    if source.is_dir():
        return Reference(source)
    run(source, "--headless", "--path", scratch, "--doctool", scratch, timeout=120)
    return Reference(scratch)


def _members_of(root: ElementTree.Element) -> Iterator[tuple[str, Member]]:
    for each in root.iterfind("members/member"):
        gives = each.get("type", "")
        yield each.attrib["name"], Member(gives)
        yield each.get("getter", ""), Member(gives)
        yield each.get("setter", ""), Member()
    for each in (*root.iterfind("methods/method"), *root.iterfind("annotations/annotation")):
        result = each.find("return")
        is_open = "vararg" in each.get("qualifiers", "")
        most = ANY_NUMBER if is_open else len(each.findall("param"))
        yield each.attrib["name"], Member("" if result is None else result.attrib["type"], most)
    for each in root.iterfind("signals/signal"):
        yield each.attrib["name"], Member("Signal")
    for each in root.iterfind("constants/constant"):
        yield each.attrib["name"], Member()
        yield each.get("enum", "").partition(".")[0], Member()
