"""Which state each pair of values in two dimensions gives."""

import ast
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from itertools import chain

from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.regions import variables_of
from heartstrings.analysis.study_world import StudyWorld
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.compiled.effect import VALUE
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.references import references
from heartstrings.rules.loader import RulesSource
from heartstrings.world import arguments as check

MAX_SIDE = 201


@dataclass(slots=True)
class StateMap:
    """A grid of states.

    Attributes:
        xs: The value of `x` in each column, and `ys` that of `y` in each row; both ascend.
        states: Every state, by priority, with its label and its number of cells.
        cells: `cells[row][column]` is an index into `states`.
        note: How the other dimensions and story gates were treated, for the legend.
    """

    x: str
    y: str
    xs: list[int]
    ys: list[int]
    states: list[str]
    labels: list[str]
    counts: list[int]
    cells: list[list[int]]
    note: str


def state_map(
    rules: RulesSource,
    x: str,
    y: str,
    *,
    who: str | None = None,
    values: Mapping[str, int] | None = None,
    gates_open: bool = True,
) -> StateMap:
    """Maps two dimensions. Margins and caps are left out: it shows where each state begins.

    Args:
        rules: The rules.
        x: The dimension across.
        y: The dimension upward.
        who: Whose feelings toward the player; else a newcomer's.
        values: The other dimensions, where they are not to be as on the first morning.
        gates_open: Whether a state's `requires` counts as passed wherever the values allow, unless
            that would hide another state altogether.
    """
    world = StudyWorld(load_rules(rules), who)
    engine, compiled, pair = world.engine, world.engine.rules, world.pair
    across, up = (check.entry(compiled.dimension, "dimension", each) for each in (x, y))
    if across is up:
        raise HeartstringsError(f'a map needs two dimensions, and both are "{x}".')
    point = pair.values[:]
    for name, value in (values or {}).items():
        dimension = check.entry(compiled.dimension, "dimension", name)
        point[dimension.index] = check.whole(name, value, dimension.min, dimension.max)
    logic = Logic(world.rules)
    xs, ys = _samples(across), _samples(up)

    def draw(shut: Container[int]) -> list[list[int]]:
        match = Compiler(compiled.names).first(
            [(rule.when, 0), (rule.requires if index in shut else _opened(logic, rule.requires), 0)]
            for index, rule in enumerate(state.rule for state in compiled.states)
        )
        with engine.counting_once():
            return [
                [match(point, pair, engine) for point[across.index] in xs] for point[up.index] in ys
            ]

    cells, shut = draw(range(len(logic.ranked))), set[int]()
    if gates_open and any(state.rule.requires.strip() for state in compiled.states):
        first_morning, cells = cells, draw(shut)
        while covering := _covering(first_morning, cells) - shut:
            shut |= covering
            cells = draw(shut)
    note = _note(logic, point, (x, y), gates_open)
    if shut:
        names = ", ".join(logic.ranked[index] for index in sorted(shut))
        note += f" Those of {names} stay shut, as they would hide other states altogether."
    counts = Counter(cell for row in cells for cell in row)
    labels = [str(compiled.label("state", state)) for state in logic.ranked]
    totals = [counts[index] for index in range(len(labels))]
    return StateMap(x, y, xs, ys, logic.ranked, labels, totals, cells, note)


def _covering(before: list[list[int]], after: list[list[int]]) -> set[int]:
    """The states that have taken every cell of another state."""
    changes = set(zip(chain(*before), chain(*after), strict=True))
    left = {new for _, new in changes}
    return {new for old, new in changes if old not in left}


def _samples(dimension: Dimension) -> list[int]:
    width = dimension.max - dimension.min
    steps = min(width, MAX_SIDE - 1)
    return [dimension.min + width * step // steps for step in range(steps + 1)]


def _opened(logic: Logic, gate: str) -> str:
    """A gate with each part that reads no value taken as it has to be for the gate to pass."""

    def open_part(node: ast.expr, wanted: bool) -> ast.expr:
        if not _values_read(logic, node):
            return ast.Constant(wanted)
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, [open_part(part, wanted) for part in node.values])
        if isinstance(node, ast.UnaryOp):
            return ast.UnaryOp(node.op, open_part(node.operand, not wanted))
        return node

    return ast.unparse(open_part(parse(gate), True)) if gate.strip() else ""


def _values_read(logic: Logic, node: ast.expr) -> set[str]:
    found = references(node, logic.values)
    own = (each for each in found if each.word == "band" or isinstance(each.node, ast.Name))
    return {each.id for each in own if each.kind == "dimension" and each.word in ("", "band")}


def _note(logic: Logic, point: list[int], shown: tuple[str, str], gates_open: bool) -> str:
    rules = logic.rules
    texts = [text for state in rules.states.values() for text in (state.when, state.requires)]
    read = {name for text in texts if text.strip() for name in _values_read(logic, parse(text))}
    others = [
        f"{name} at {value}"
        for name, value in zip(rules.dimensions, point, strict=True)
        if name not in shown and name in read
    ]
    parts = [f"With {', '.join(others)}." if others else "No other dimension decides a state."]
    if gates_open and any(state.requires.strip() for state in rules.states.values()):
        parts.append("Story gates count as passed wherever the values allow.")
    elif any(
        v.word != VALUE or v.who for match in logic.matches.values() for v in variables_of(match)
    ):
        parts.append("The story is as on the first morning.")
    return " ".join(parts)
