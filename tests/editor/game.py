"""A project of two rules files, with the editor's service open on it."""

import dataclasses

from heartstrings.editor.service import EditorService
from heartstrings.rules import load_rules

ROOT = """\
extends = ["village", "parts/cast.toml"]

[characters.mira]
name = "Mira" # the baker
bonds = { lover_of = ["tom"] }
feels.tom.trust = 5
"""
CAST = '[characters.tom]\nname = "Tom"\n'


class Game:
    def __init__(self, folder, root=ROOT):
        self.root, self.cast = folder / "rules.toml", folder / "parts/cast.toml"
        self.cast.parent.mkdir()
        self.root.write_bytes(root if isinstance(root, bytes) else root.encode())
        self.cast.write_bytes(CAST.encode())
        self.service = EditorService(folder)
        self.service.open("res://rules.toml")

    def edit(self, action, path, value=None, seen=None):
        seen = seen or self.service.overview()["revision"]
        patches = self.service.edit(action, keys(path), value, seen)
        return [dataclasses.asdict(patch) for patch in patches]

    def row(self, path):
        rows = self.service.form(keys(path)[: 1 if path.startswith("reactions") else 2])["rows"]
        return next(row for row in rows if list(row.path) == keys(path))

    def texts(self):
        return self.root.read_bytes().decode(), self.cast.read_bytes().decode()

    def rules(self):
        return load_rules(self.root)


def keys(path):
    return [int(key) if key.isdigit() else key for key in path.split(".")]
