"""The calls that the editor makes."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from time import process_time
from typing import TYPE_CHECKING, Any, Literal

from heartstrings import files
from heartstrings.bridge.routes import read_route
from heartstrings.bridge.service import Service
from heartstrings.editor import cast_sheet, cast_views
from heartstrings.editor.background import Task
from heartstrings.editor.cast_sheet.tables import CAST
from heartstrings.editor.condition_menus import Menus, Part
from heartstrings.editor.edits import drafted
from heartstrings.editor.extending import EXTENDS, edit_extends, extends_form
from heartstrings.editor.files import Files
from heartstrings.editor.forms import Row, form_of, typed_value
from heartstrings.editor.outline import Note, overview
from heartstrings.editor.patches import Patch
from heartstrings.editor.sandbox import Move, Sandbox
from heartstrings.editor.stale_calls import stale_calls
from heartstrings.editor.story_graph import story_graph
from heartstrings.editor.tables import ABSENT, dig, starts_with
from heartstrings.editor.workspace import Workspace
from heartstrings.errors import HeartstringsError, cause_of, unknown
from heartstrings.rules.layers import PRESETS, read_file
from heartstrings.world import World

if TYPE_CHECKING:
    from heartstrings.analysis import Playtester
    from heartstrings.analysis.checking import Check
    from heartstrings.analysis.findings import Finding

_STARTER = """\
# Your game's rules. Whatever is not written here comes from the preset named below.
# Change them in Godot's Heartstrings tab or in a text editor: the tab keeps your comments.
extends = "{preset}"
"""


class EditorService(Service):
    """Serves the rules of one Godot project. `open` comes before any other call.

    Analysis is imported by the calls that use it, so that the forms never wait for it.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._files = Files(folder)
        self._workspace: Workspace | None = None
        self._sandbox = Sandbox()
        self._is_searching = False
        self._task: Task | None = None
        self._check: Check | None = None
        self._tester: Playtester | None = None
        self._preview: dict[str, Any] = {}
        calls: list[Callable[..., object]] = [self.open, self.create, self.overview, self.form]
        calls += [self.draft, self.edit, self.patch, self.condition, self.play]
        calls += [self.state_map, self.route, self.story_graph]
        calls += [self.check, self.search, self.playtest, self.task_status, self.stop_task]
        calls += [self.playtest_route, self.read_route, self._sandbox.foretell_gift]
        calls += [self.cast_table, self.gift_matrix, self.family]
        calls += [self.preview_import, self.export_sheet, self.stale_calls, self.template]
        self.calls |= {call.__name__: call for call in calls}

    def progress(self) -> object:
        """The sandbox's clock. A search ends when its steps do, so its time counts as progress."""
        return process_time() if self._is_searching else self._sandbox.progress()

    def find(self, method: str) -> Callable[..., object]:
        """The call of that name."""
        self._is_searching = method in ("check", "route", "playtest_route", "template")
        return super().find(method)

    def open(self, source: str) -> None:
        """Opens the rules at a `res://` path, or a preset."""
        self._workspace = Workspace(self._files, source)

    def create(self, file: str, preset: str) -> None:
        """Starts a rules file that extends a preset. It never replaces a file."""
        if preset not in PRESETS:
            raise HeartstringsError(unknown("preset", preset, PRESETS))
        self._files.create(file, _STARTER.format(preset=preset))

    def overview(self, known: int = 0) -> dict[str, Any] | None:
        """The rules as a whole, or None if they are still at the revision `known`."""
        self._opened.refresh()
        return None if self._opened.revision == known else overview(self._opened)

    def form(self, path: list[str | int]) -> dict[str, Any]:
        """The rows for a table or an entry; none if the entry is not in the rules."""
        keys, stack = tuple(path), self._opened.readable()
        rows: list[Row] = []
        if keys[:1] == (EXTENDS,):
            rows = extends_form(stack, self._opened.texts(), self._files)
        elif len(keys) == 1 or dig(stack.document, keys) is not ABSENT:
            rows = form_of(stack, keys)
        return {"path": path, "revision": self._opened.revision, "rows": rows}

    def draft(self, path: list[str | int], value: Any) -> str:
        """What would be wrong with a value that is being typed. Nothing is saved."""
        keys, stack = tuple(path), self._opened.readable()
        problems = drafted(stack, keys, typed_value(stack, keys, value)).problems
        return "\n".join(
            problem.message
            for problem in problems
            if starts_with(problem.path, keys) or problem not in stack.problems
        )

    def edit(self, action: str, path: list[str | int], value: Any, seen: int) -> list[Patch]:
        """Changes the rules and saves them. The result is what `patch` takes to undo it.

        Args:
            action: "set", "add", "remove", "revert", "move", "duplicate" or "rename";
                "lead_to_new", which adds a storylet and makes it the `next` at the path;
                "set_cell", with a text as a spreadsheet has it; or "import", with the CSV file
                that `preview_import` has shown.
            path: The key to change.
            value: The new value, the step to move by, or the new id.
            seen: The revision that the form showed when the change was begun.
        """
        keys, workspace = tuple(path), self._opened
        edit = workspace.begin_edit(keys, seen)
        match action:
            case _ if keys[:1] == (EXTENDS,):
                edit_extends(edit, workspace.source, self._files, action, keys, value)
            case "import":
                edit.texts = self._as_previewed(value, str(keys[0])).texts
            case "set_cell":
                edit.set(keys, cast_views.cell_value(workspace.readable(), keys, value))
            case "set":
                edit.set(keys, typed_value(workspace.readable(), keys, value))
            case "revert":
                edit.revert(keys)
            case "lead_to_new":
                edit.add((keys[0], value))
                edit.set(keys, value)
            case "add":
                edit.add(keys, typed_value(workspace.readable(), keys, value))
            case "remove":
                edit.remove(keys)
            case "move":
                edit.move(keys, value)
            case "duplicate":
                edit.duplicate(keys, value)
            case "rename":
                edit.rename(keys, value)
            case _:
                raise HeartstringsError(f'there is no edit "{action}".')
        return workspace.save(edit.texts)

    def condition(
        self, path: list[str | int], text: str, joint: str = "and", parts: list[Part] | None = None
    ) -> dict[str, Any]:
        """A condition as menus and as text: from its `parts` if there are any, else from `text`."""
        menus = Menus(self._opened.readable(), tuple(path))
        built = menus.read(text) if parts is None else menus.write(joint, parts)
        problem, unfilled = self.draft(path, built["text"]), built.pop("unfilled")
        return built | {"problem": f"Fill in the {unfilled}." if problem and unfilled else problem}

    def patch(self, patches: list[dict[str, Any]], backwards: bool) -> None:
        """Redoes or undoes an edit."""
        self._opened.patch([Patch(**fields) for fields in patches], backwards)

    def play(
        self, moves: list[Move], wanted: dict[str, Any], route: bytes = b"", is_lucky: bool = False
    ) -> dict[str, Any]:
        """The sandbox after these moves, from a new game or from where a route's JSON starts."""
        self._sandbox.follow(read_route(route) if route else None, is_lucky)
        return self._sandbox.play(self._opened.valid(), moves, wanted)

    def read_route(self, data: bytes) -> dict[str, Any]:
        """Whom a route is about, and the day and the label of each step."""
        route = read_route(data)
        steps = [(step.day, step.label or step.call) for step in route.steps]
        return {"who": route.who, "toward": route.toward, "steps": steps}

    def stale_calls(self, path: list[str | int]) -> list[tuple[str, int, str]]:
        """The lines of scripts and dialogue that have the id of the entry which was at a path."""
        return list(stale_calls(self._files, tuple(path)))

    def story_graph(self, search: str, presets: bool, chosen: str = "") -> dict[str, Any]:
        """The storylets, as groups of cards."""
        return story_graph(self._opened.readable(), search, presets, chosen)

    def cast_table(self, search: str, chosen: str = "") -> dict[str, Any]:
        """The cast, with a cell for each of their values."""
        return cast_views.cast_table(self._opened.readable(), search, chosen)

    def gift_matrix(self, search: str) -> dict[str, Any]:
        """Everyone's taste for every item."""
        return cast_views.gift_matrix(World(self._opened.valid(), seed=0), search)

    def family(self, search: str, who: str) -> dict[str, Any]:
        """Someone's family tree."""
        return cast_views.family(World(self._opened.valid(), seed=0), who, search)

    def preview_import(self, sheet: str, table: str = CAST) -> dict[str, Any]:
        """What importing a CSV file would change, in the cast or in the items."""
        self._preview = cast_views.import_preview(self._merged(sheet, table))
        return self._preview

    def export_sheet(self, sheet: str, table: str = CAST) -> None:
        """Writes the cast, or the items, as a CSV file."""
        if not sheet.casefold().endswith(".csv"):
            raise HeartstringsError(f'{sheet}: the name must end in ".csv".')
        try:
            files.write(Path(sheet), cast_sheet.export_cast(self._opened.valid(), table))
        except OSError as error:
            raise HeartstringsError(f"{sheet} cannot be written: {cause_of(error)}.") from None

    def template(self, file: str) -> list[tuple[str, str, str, str]]:
        """What translators get of the rules in a file."""
        from heartstrings.editor.translating import template_rows

        return template_rows(self._opened, self._files, file)

    def check(self) -> list[Note]:
        """The warnings of the check's fast phase, for rules that load."""
        from heartstrings.analysis.checking import Check

        self._check = Check(self._opened.source, self._files.read)
        return _as_notes(self._check.mistakes)

    def search(self) -> None:
        """Starts the slow phase of the last `check` as a task, whose result is more notes."""
        if not (check := self._check):
            raise HeartstringsError("the rules have not been checked.")
        # This runs after every edit, so it uses no worker processes.
        self._begin(lambda task: _as_notes(check.search(None, task.report)))

    def playtest(self, settings: dict[str, Any]) -> None:
        """Begins a playtest, as a task, with a `seed` and so many `runs`, `days` and `tries`."""
        rules = self._opened.valid()

        def work(task: Task) -> object:
            from heartstrings.analysis import Playtester
            from heartstrings.editor import playtests

            self._tester = Playtester(rules, **settings)
            return playtests.run(self._tester, task)

        self._begin(work)

    def task_status(self) -> dict[str, Any]:
        """How far the task has come, and once it is over what came of it."""
        if not self._task:
            raise HeartstringsError("nothing is under way.")
        return self._task.status()

    def stop_task(self) -> None:
        """Stops the task. A playtest still reports what it has found so far."""
        if self._task:
            self._task.stop()

    def playtest_route(self, kind: str, id: str) -> str:
        """The JSON of the way that the last playtest found to something."""
        from heartstrings.editor.playtests import route_json

        if not self._tester:
            raise HeartstringsError("The playtest's routes are gone. Run it again.")
        return route_json(self._tester, kind, id)

    def state_map(
        self, x: str, y: str, who: str, values: dict[str, int], gates_open: bool = True
    ) -> dict[str, Any]:
        """The states over two dimensions."""
        from heartstrings.editor.chart import chart

        return chart(self._opened.valid(), x, y, who, values, gates_open)

    def route(
        self, state: str, who: str, fewest: Literal["days", "activities"], sure: bool
    ) -> object:
        """The shortest way found to a state, with its own `json` for the sandbox."""
        from heartstrings.analysis import find_route

        found = asdict(
            find_route(self._opened.valid(), state, who or None, fewest=fewest, sure=sure)
        )
        return found | {"json": json.dumps(found)}

    def _begin(self, work: Callable[[Task], object]) -> None:
        if self._task and not self._task.status().keys() & {"result", "error"}:
            raise HeartstringsError("the last task has not ended.")
        self._task = Task(work)

    def _as_previewed(self, sheet: str, table: str) -> cast_sheet.Merged:
        merged = self._merged(sheet, table)
        if cast_views.import_preview(merged) != self._preview:
            raise HeartstringsError(
                "The sheet or the rules have changed since the preview, so nothing was imported. "
                "Import it again."
            )
        return merged

    def _merged(self, sheet: str, table: str) -> cast_sheet.Merged:
        stack = self._opened.editable()
        try:
            return cast_sheet.merge_sheet(read_file(sheet), stack, self._opened.texts(), table)
        except OSError as error:
            raise HeartstringsError(f"{sheet} cannot be read: {cause_of(error)}.") from None

    @property
    def _opened(self) -> Workspace:
        if self._workspace is None:
            raise HeartstringsError("no rules have been opened.")
        return self._workspace


def _as_notes(findings: "list[Finding]") -> list[Note]:
    return [
        Note(each.severity, each.file, each.line, tuple(each.path), each.message)
        for each in findings
        if each.severity != "error"
    ]
