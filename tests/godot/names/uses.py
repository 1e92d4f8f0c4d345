"""Finds the names of Godot's that scripts and scenes use.

A member is held to its class wherever a type is declared, or follows from the reference. Elsewhere
it is held to each class in use that has it, unless the project has a name of its own like it.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from posixpath import normpath
from typing import NamedTuple

from gdtoolkit.parser import parser
from lark import Token, Tree

from tests.godot.names.reference import GLOBALS, Reference

_DECLARATION = re.compile(
    r"(class_var|func_var|const|func_arg|signal_arg)_(?!stmt|variadic)\w+|for_stmt\w*|func_header"
    r"|signal_stmt|enum_named|enum_element|class_def|classname\w*|var_capture_pattern"
)
_JAVASCRIPT_METHOD = re.compile(r"^\t(?:async )?(\w+)\(.*\) {$", re.M)
_NOT_DECLARED = {"Heartstrings", "self", "super", "true", "false", "null", "void", "new", "_"}
_SECTION = re.compile(
    r'^\[(?:node|sub_resource|gd_resource) [^\n]*?type="(\w+)".*?(?=^\[|\Z)', re.M | re.S
)

Types = dict[str, str]


class Use(NamedTuple):
    """A member of a class, or with no `member` the class itself. An unknown `owner` is ""."""

    file: str
    owner: str
    member: str = ""
    arguments: int = 0

    def is_in(self, reference: Reference) -> bool:
        """Whether that Godot has it."""
        if not self.member:
            return self.owner in reference.parents
        found = reference.member(self.owner, self.member)
        return found is not None and self.arguments <= found.most_arguments


def uses_in(files: Mapping[str, str], installed: Reference) -> set[Use]:
    """All uses in these files, which are texts by their paths from res://."""
    trees = {name: parser.parse(text) for name, text in files.items() if name.endswith(".gd")}
    own = _NOT_DECLARED | {name for tree in trees.values() for name, _ in _declared(tree)}
    for text in (text for name, text in files.items() if name.endswith(".js")):
        own.update(_JAVASCRIPT_METHOD.findall(text))
    uses: set[Use] = set()
    for name, tree in trees.items():
        script = _Script(name, _base_of(name, files), own, installed)
        script.read(tree)
        guarded = re.findall(r'has_method\(&?"(\w+)"\)', files[name])
        uses.update(use for use in script.uses if use.member not in guarded)
    for name, text in files.items():
        if name.endswith((".tscn", ".tres")):
            uses.update(_scene_uses(name, text, installed))
    return set(_with_owners(uses, installed))


def _with_owners(uses: set[Use], installed: Reference) -> Iterator[Use]:
    in_use = sorted({use.owner for use in uses})
    for use in uses:
        if use.owner:
            yield use
            continue
        likely = (use._replace(owner=each) for each in in_use)
        owners = [each for each in likely if each.is_in(installed)]
        anywhere = [use._replace(owner=each) for each in installed.declarers(use.member)]
        yield from owners or anywhere or [use]


def _scene_uses(file: str, text: str, installed: Reference) -> Iterator[Use]:
    for section in _SECTION.finditer(text):
        yield Use(file, section[1])
        # The reference lacks what only the editor stores, and a script's properties.
        for key in re.findall(r"^(\w+) = ", section[0], re.M):
            if installed.member(section[1], key):
                yield Use(file, section[1], key)


def _base_of(file: str, files: Mapping[str, str]) -> str:
    """The class of Godot's that a script comes down from."""
    found = re.search(r'^extends (?:"(.+)"|(\w+))', files[file], re.M)
    path, name = found.groups() if found else ("", "RefCounted")
    if path:
        folder = "" if path.startswith("res://") else PurePosixPath(file).parent
        return _base_of(normpath(PurePosixPath(folder, path.removeprefix("res://"))), files)
    named = (each for each, text in files.items() if f"class_name {name}\n" in text)
    return _base_of(parent, files) if (parent := next(named, "")) else name


def _declared(tree: Tree) -> Iterator[tuple[str, Tree]]:
    for node in tree.iter_subtrees_topdown():
        if _DECLARATION.fullmatch(node.data):
            yield str(node.children[0]), node
        elif node.data == "property_custom_setter":
            yield str(node.children[1]), node


class _Script:
    def __init__(self, file: str, base: str, own: set[str], installed: Reference) -> None:
        self.uses: set[Use] = set()
        self._file, self._base, self._own, self._godot = file, base, own, installed

    def read(self, tree: Tree) -> None:
        """Goes through a class: its variables first, as any function may use them."""
        types: Types = {}
        for is_late in (False, True):
            for node in tree.children:
                if isinstance(node, Tree) and is_late == _has_own_scope(node):
                    self._type_of(node, dict(types) if is_late else types)

    def _type_of(self, node: Tree | Token | None, types: Types) -> str:
        """Notes the uses in any node, and gives the class of its value if that is known."""
        if not isinstance(node, Tree):
            return self._token(node, types) if node else ""
        first, *rest = node.children or [None]
        match node.data:
            case "getattr" | "attr_pattern":
                return self._chain(node, types, None)
            case "getattr_call" | "standalone_call":
                for argument in rest:
                    self._type_of(argument, types)
                count = sum(getattr(each, "data", "") != "trailing_comma" for each in rest)
                if isinstance(first, Tree):
                    return self._chain(first, types, count)
                return self._name(str(first), types, count)
            case "annotation":
                self.uses.add(Use(self._file, "@GDScript", f"@{first}"))
                return ""
            case "get_node" | "unique_node_path" | "path":
                return ""
            case "eq_dict_element":
                return self._type_of(rest[0], types) and ""
            case "class_def":
                return self._inner_class(node)
            case "property_custom_setter":
                types[str(rest[0])] = ""
                first, *rest = [None, *rest[1:]]
            case kind if _DECLARATION.fullmatch(kind):
                return self._declare(node, types)
        found = [self._type_of(child, types) for child in (first, *rest)]
        return found[-1] if node.data in ("expr", "par_expr", "actual_type_cast") else ""

    def _inner_class(self, node: Tree) -> str:
        extends = [str(each.children[0]) for each in node.find_data("extends_stmt")]
        inner = _Script(self._file, (extends or ["RefCounted"])[0], self._own, self._godot)
        inner.read(node)
        self.uses |= inner.uses
        return ""

    def _declare(self, node: Tree, types: Types) -> str:
        name, *rest = node.children
        if node.data == "func_header":
            if self._godot.member(self._base, str(name)):
                self.uses.add(Use(self._file, self._base, str(name)))
        elif node.data == "for_stmt_typed":
            types[str(name)] = self._type_of(rest[0], types)
        elif node.data == "for_stmt":
            types[str(name)] = ""
        found = [self._type_of(child, types) for child in rest]
        if node.data != "func_header" and not node.data.startswith("for_stmt"):
            types[str(name)] = found[0] if re.search("typed|inf", node.data) else ""
        return ""

    def _token(self, token: Token, types: Types) -> str:
        if token.type == "NAME":
            return self._name(str(token), types, None)
        if token.type != "TYPE_HINT":
            return ""
        found = []
        for hint in re.findall(r"[\w.]+", token):
            outer, _, inner = hint.partition(".")
            owner = self._name(outer, types, None)
            found.append(self._member(owner, inner, None) if inner else owner)
        return found[0]

    def _name(self, name: str, types: Types, arguments: int | None) -> str:
        if name in types and arguments is None:
            return types[name]
        if name in self._godot.parents:
            self.uses.add(Use(self._file, name))
            return name
        for owner in (self._base, *GLOBALS):
            if self._godot.member(owner, name):
                return self._member(owner, name, arguments)
        if name not in self._own:
            self.uses.add(Use(self._file, self._base, name))
        return ""

    def _chain(self, node: Tree, types: Types, arguments: int | None) -> str:
        first, *names = (each for each in node.children if each != ".")
        owner = self._type_of(first, types)
        for index, name in enumerate(names, 1):
            owner = self._member(owner, str(name), arguments if index == len(names) else None)
        return owner

    def _member(self, owner: str, name: str, arguments: int | None) -> str:
        if name == "new":
            return owner
        if found := self._godot.member(owner, name):
            self.uses.add(Use(self._file, owner, name, arguments or 0))
            return found.gives if found.gives in self._godot.parents else ""
        # After a dot, a name that is not called may be a Dictionary's key.
        is_strict = arguments is not None or owner not in ("", "Variant", "Dictionary")
        is_foreign = owner == "JavaScriptObject"
        if name not in self._own and not is_foreign:
            is_godots = bool(self._godot.declarers(name)) and owner != "Dictionary"
            if is_strict or is_godots:
                self.uses.add(Use(self._file, "", name, arguments or 0))
        return ""


def _has_own_scope(node: Tree) -> bool:
    return node.data in ("func_def", "static_func_def", "property_body_def", "class_def")
