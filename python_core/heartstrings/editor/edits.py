"""What the forms can do to the rules, and which file each change goes to."""

from collections.abc import Mapping
from typing import Any

from heartstrings.editor import rewriting
from heartstrings.editor.renaming import Rename
from heartstrings.editor.shapes import fresh_value, shape_at, takes_variants
from heartstrings.editor.short_forms import as_written
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import ABSENT, Keys, differences, dig, dotted, with_value
from heartstrings.errors import HeartstringsError
from heartstrings.rules.hidden_words import words_hidden_by
from heartstrings.rules.layers import PRESETS, Layer
from heartstrings.rules.merging import merge
from heartstrings.rules.own_entries import INHERIT, is_own, unseen_ids


class Edit:
    """One change to the rules, made on the texts of the game's files.

    Attributes:
        texts: Each file's text, as the change leaves it.
    """

    def __init__(self, stack: Stack, texts: Mapping[str, str]) -> None:
        self._stack = stack
        self.texts = dict(texts)

    def set(self, path: Keys, value: Any) -> None:
        """Gives a key a value, or with `ABSENT` none, which TOML can say only by leaving it out."""
        if value is not ABSENT or list_on(path):
            self._put(self._file_to_edit(path), path, value)
        elif self._stack.is_in_preset(path):
            raise HeartstringsError(
                f"The preset gives {dotted(path)} a value. It can be changed, but not left out."
            )
        else:
            self.revert(path)

    def add(self, path: Keys, value: Any = ABSENT) -> None:
        """Adds an entry, a list's item or an optional table, or brings back a disabled one."""
        stack = self._stack
        if dig(stack.document, path) is not ABSENT:
            raise HeartstringsError(f'There is a "{path[-1]}" already.')
        self._refuse_old_id(path)
        outer = dig(stack.document, path[:-1])
        if isinstance(outer, str) and takes_variants(shape_at(path[:-1])):
            self.set(path[:-1], [outer, "" if value is ABSENT else value])
        elif layer := stack.disabler(path):
            if layer.file in PRESETS:
                raise HeartstringsError(f'The preset "{layer.file}" has disabled {dotted(path)}.')
            self._remove_from(layer, (*path, "enabled"))
        else:
            self.set(path, _fresh(stack, path) if value is ABSENT else value)

    def remove(self, path: Keys) -> None:
        """Deletes what is the game's own, and disables what is a preset's."""
        stack = self._stack
        if takes_variants(shape_at(path[:-1])) and dig(stack.document, (*path[:-1], 1)) is ABSENT:
            self.set(path[:-1], "")  # A list of variants cannot be empty.
        elif list_on(path):
            self.set(path, ABSENT)
        elif stack.is_in_preset(path) and isinstance(dig(stack.document, path), dict):
            self._put(stack.file_for(path).file, (*path, "enabled"), False)
        else:
            self.revert(path)

    def revert(self, path: Keys) -> None:
        """Takes out the game's own value, so that the preset's or the default applies."""
        for layer in self._stack.own_holders(path):
            self._remove_from(layer, path)

    def move(self, path: Keys, step: int) -> None:
        """Moves a list's item up or down by one."""
        file, first = self._file_to_edit(path), int(path[-1]) + min(step, 0)
        if 0 <= first < len(dig(self._stack.document, path[:-1])) - 1:
            self.texts[file] = rewriting.swap(self.texts[file], path[:-1], first)

    def duplicate(self, path: Keys, new_id: str) -> None:
        """Copies an entry, with all that it inherits but its old ids, into its own file."""
        copy, entry = self._vacant((*path[:-1], new_id)), dig(self._stack.document, path)
        if _old_ids(self._stack, path):
            entry = with_value(entry, ("was",), ABSENT)
        if dig(entry, ("filler",)) is True and self._stack.is_in_preset(path):
            entry = with_value(entry, ("filler",), ABSENT)
        self._put(self._stack.file_for(path).file, copy, entry)

    def rename(self, path: Keys, new_id: str) -> None:
        """Changes an entry's id and every reference to it, and lists the old id under `was`."""
        stack = self._stack
        if stack.is_in_preset(path):
            raise HeartstringsError(f'"{path[-1]}" is a preset\'s. Duplicate it, then remove it.')
        if path[:-1] == ("dimensions",) and words_hidden_by([new_id]):
            cause = "conditions use that word for something else."
            raise HeartstringsError(f'"{path[-1]}" cannot become "{new_id}": {cause}')
        self._vacant((*path[:-1], new_id), renamed_id=path[-1])
        if "was" in shape_at(path).get("properties", {}):
            old_ids = [*(id for id in _old_ids(stack, path) if id != new_id), path[-1]]
            self.set((*path, "was"), old_ids[-shape_at((*path, "was"))["maxItems"] :])
        rename = Rename(path, new_id, stack)
        for file, text in self.texts.items():
            self.texts[file] = rewriting.rename(text, rename.places(rewriting.parse(text)))
        problems = Stack.of(list(map(self._as_edited, stack.layers))).problems
        if len(problems) > len(stack.problems):
            problem = next((each for each in problems if each not in stack.problems), problems[0])
            raise HeartstringsError(f'"{path[-1]}" cannot become "{new_id}": {problem.message}')

    def _as_edited(self, layer: Layer) -> Layer:
        if layer.file in PRESETS:
            return layer
        tables = rewriting.parse(self.texts[layer.file])
        return Layer(layer.file, with_value(tables, ("extends",), ABSENT))

    def _vacant(self, path: Keys, renamed_id: object = None) -> Keys:
        if self._stack.holders(path):
            raise HeartstringsError(f'There is a "{path[-1]}" already.')
        self._refuse_old_id(path, renamed_id)
        return path

    def _refuse_old_id(self, path: Keys, renamed_id: object = None) -> None:
        """Only the entry that had an id may take it again, or saves would mix the two up."""
        table = dig(self._stack.document, path[:-1])
        for id in table if isinstance(table, dict) else ():
            if id != renamed_id and path[-1] in _old_ids(self._stack, (*path[:-1], id)):
                raise HeartstringsError(
                    f'"{path[-1]}" is an old id of "{id}" already, which saves may still hold. '
                    f'Choose another; or if no save matters, take it out of Was in "{id}".'
                )

    def _file_to_edit(self, path: Keys) -> str:
        """The file to edit. Lists replace inherited ones whole, so any is copied in first."""
        whole = list_on(path)
        layer = self._stack.file_for(whole or path)
        if whole and dig(layer.tables, whole) is ABSENT:
            self._put(layer.file, whole, list_or_default(self._stack, whole))
        return layer.file

    def _put(self, file: str, path: Keys, value: Any) -> None:
        written = as_written(rewriting.parse(self.texts[file]), path, value)
        self.texts[file] = rewriting.put(self.texts[file], *written)
        if path[2:] and path[1] in unseen_ids(self._stack.layers, table := str(path[0])):
            entry = dig(rewriting.parse(self.texts[file]), path[:2])
            if is_own(table, entry):  # The edit is to the preset's entry, so it must inherit.
                self.texts[file] = rewriting.put(self.texts[file], (*path[:2], INHERIT), True)

    def _remove_from(self, layer: Layer, path: Keys) -> None:
        """Removes a key from a file, and each table around it that is left empty and needless."""
        earlier = self._stack.layers[: self._stack.layers.index(layer)]
        inherited = {} if list_on(path) else merge(earlier)
        while len(path) > 1 and list(dig(layer.tables, path[:-1])) == [path[-1]]:
            is_implied = dig(inherited, path[:-1]) is not ABSENT or _is_implied(path[:-1])
            if not is_implied:
                break
            path = path[:-1]
        self._put(layer.file, path, ABSENT)


def list_on(path: Keys) -> Keys:
    """The path of the outermost list that a path goes into, or nothing.

    The seasons count as one, as they too replace each other whole.
    """
    if len(path) > 2 and path[:2] == ("calendar", "seasons"):
        return path[:2]
    return next((path[:count] for count, key in enumerate(path) if isinstance(key, int)), ())


def list_or_default(stack: Stack, path: Keys) -> Any:
    """A list as the rules have it, or else its default."""
    found = dig(stack.document, path)
    return shape_at(path).get("default") or [] if found is ABSENT else found


def drafted(stack: Stack, path: Keys, value: Any) -> Stack:
    """The rules as they would be with a value set. No text is touched."""
    if not list(differences(dig(stack.document, path), value)):
        return stack
    whole = list_on(path)
    home = stack.file_for(whole or path)
    tables = with_value(home.tables, whole, list_or_default(stack, whole)) if whole else home.tables
    changed = Layer(home.file, with_value(tables, path, value))
    return Stack.of([changed if layer is home else layer for layer in stack.layers])


def _fresh(stack: Stack, path: Keys) -> Any:
    """The value for a new key. One under `sets` or `adds` is a flag, unless it names someone."""
    names, shape, key = stack.names, shape_at(path), str(path[-1])
    if shape.get("x-variable") == "flag":
        people = (*names.of("character or role"), *stack.roles_at(path))
        if key in people and key not in names.of("flag"):
            return {}
    if "x-variable" in shape:
        start = names.starts[shape["x-variable"]].get(key, False)
        return True if start is False and "x-assigned" in shape else start
    return fresh_value(shape, names)


def _old_ids(stack: Stack, path: Keys) -> list[Any]:
    found = dig(stack.document, (*path, "was"))
    return found if isinstance(found, list) else []


def _is_implied(path: Keys) -> bool:
    """Whether an empty table here means the same as none."""
    outer = shape_at(path[:-1])
    is_field = "properties" in outer and path[-1] not in outer.get("required", [])
    return is_field and not shape_at(path).get("optional")
