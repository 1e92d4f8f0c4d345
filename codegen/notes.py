"""Edge cases, which the reference puts beside the key, call or node that they are about.

Each file in `notes/` has sections such as "## rules storylets.ID.next" or "## call perform".
"""

import re
from collections import defaultdict
from pathlib import Path

from codegen.markdown import one_line

FOLDER = Path(__file__).with_name("notes")


class Notes:
    """The notes that are still to be placed, by their headings."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._left: dict[str, list[str]] = defaultdict(list)
        for path in sorted(folder.glob("*.md")):
            _, *parts = re.split(r"(?m)^## (.*)\n", path.read_text("utf-8"))
            for heading, text in zip(parts[::2], parts[1::2], strict=True):
                self._left[heading.strip()].append(text.strip())

    def beside(self, about: str, heading: str) -> str:
        """A table's cell, and then its notes."""
        notes = self._left.pop(heading, [])
        if any(re.search(r"(?m)^(?:\||```|- |#)", each) for each in notes):
            raise ValueError(f'The note "{heading}" goes in a cell, so it must be plain sentences.')
        return one_line(" ".join([about, *notes]))

    def below(self, section: str, heading: str) -> str:
        """A section, and then its notes, which may be any Markdown. Notes with headings go last."""
        notes = sorted(self._left.pop(heading, []), key=lambda each: "### " in each)
        return section + "".join(f"\n{each}\n" for each in notes)

    def check_all_placed(self) -> None:
        """Raises ValueError if a note is about something that the product does not have."""
        if self._left:
            raise ValueError(f"These notes are about nothing in the reference: {[*self._left]}")
