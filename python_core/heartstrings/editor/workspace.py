"""The project's rules files, kept in step with the disk."""

from heartstrings.editor.edits import Edit
from heartstrings.editor.files import Files
from heartstrings.editor.patches import Patch, apply_patch, make_patch
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, differences, dotted, starts_with
from heartstrings.errors import HeartstringsError, Problem, RulesError
from heartstrings.rules import Rules
from heartstrings.rules.layers import PRESETS, read_layers


class Workspace:
    """The rules that a project names.

    Attributes:
        source: The rules file's path, or a preset's name.
        contents: The bytes of each file that was asked for; None if it could not be read.
        stack: The rules; None while a file cannot be read or is not TOML.
        unreadable: Why there is no stack.
        revision: Goes up with each change, wherever it was made.
    """

    def __init__(self, files: Files, source: str) -> None:
        self._files = files
        self._changed_elsewhere: dict[Keys, int] = {}
        self._last_document: object = None
        self.source = source
        self.contents: dict[str, bytes | None] = {}
        self.stack: Stack | None = None
        self.unreadable: list[Problem] = []
        self.revision = 0
        self._load()

    def refresh(self) -> None:
        """Picks up whatever has been changed elsewhere."""
        if any(self._files.peek(file) != data for file, data in self.contents.items()):
            before = self._last_document
            self._load()
            changed = differences(before, self._last_document)
            self._changed_elsewhere |= dict.fromkeys(changed, self.revision)

    def readable(self) -> Stack:
        """The rules as they are on disk now, which may hold mistakes."""
        self.refresh()
        if self.stack is None:
            raise RulesError(self.unreadable)
        return self.stack

    def valid(self) -> Rules:
        """The rules as they are on disk now, if they can be played."""
        stack = self.readable()
        if stack.rules is None:
            raise RulesError(stack.problems)
        return stack.rules

    def editable(self) -> Stack:
        """The rules as they are on disk now, if they are the game's own."""
        stack = self.readable()
        if self.source in PRESETS:
            raise HeartstringsError("A preset cannot be changed. Create a rules file first.")
        return stack

    def begin_edit(self, path: Keys, seen: int) -> Edit:
        """Starts a change, whose texts then go to `save`.

        Args:
            path: What the change is about.
            seen: The revision that its author was looking at. If the same thing has been changed
                elsewhere since, the change is refused.
        """
        stack = self.editable()
        for other, revision in self._changed_elsewhere.items():
            if revision > seen and (starts_with(path, other) or starts_with(other, path)):
                raise HeartstringsError(
                    f"{dotted(path)} has just been changed in another editor, and that change "
                    "was kept. Make yours again if you still want it."
                )
        return Edit(stack, self.texts())

    def patch(self, patches: list[Patch], backwards: bool) -> None:
        """Redoes or undoes an edit."""
        self.readable()
        texts = self.texts()
        for patch in patches:
            if patch.file not in texts:
                raise HeartstringsError(f"{patch.file} is no longer part of the rules.")
            texts[patch.file] = apply_patch(patch, texts[patch.file], backwards)
        self.save(texts)

    def texts(self) -> dict[str, str]:
        """The text of each of the game's files, with any BOM."""
        return {
            f: data.decode(errors="replace")
            for f, data in self.contents.items()
            if data is not None
        }

    def save(self, texts: dict[str, str]) -> list[Patch]:
        """Writes the texts that have changed, and returns what would undo that."""
        old = self.texts()
        changes = {file: (old[file], text) for file, text in texts.items() if text != old[file]}
        patches = [make_patch(file, *change) for file, change in changes.items()]
        self._files.replace(changes)
        if changes:
            # Load from memory, so that the next refresh still detects an outside change made
            # meanwhile.
            self._load({file: text.encode() for file, text in texts.items()})
        return patches

    def _load(self, known: dict[str, bytes] | None = None) -> None:
        def read(file: str) -> bytes:
            self.contents[file] = None
            data = known[file] if known and file in known else self._files.read(file)
            self.contents[file] = data
            return data

        self.contents = {}
        self.revision += 1
        try:
            self.stack, self.unreadable = Stack.of(read_layers(self.source, read)), []
            self._last_document = self.stack.document
        except RulesError as error:
            self.stack, self.unreadable = None, error.problems
