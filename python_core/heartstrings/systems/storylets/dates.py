"""Whether a condition names a single day, which a player could sleep through."""

import ast

from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.engine import Engine
from heartstrings.rules.conditions.compiler import reads_of

_MOST_DAYS = 2000


def names_one_day(rules: CompiledRules, dates: list[ast.expr]) -> bool:
    """Whether these clauses never hold on two days running, however they are written."""
    by_calendar = []
    for clause in dates:
        words = reads_of(rules.names, ast.unparse(clause)).words
        if any(word.is_about_a_pair or word.is_about_a_person for word in words):
            if _is_one_of_theirs(clause):
                return True
        elif all(word.name != "year" for word in words):
            by_calendar.append(clause)
    if not by_calendar:
        return False
    tree, engine = ast.BoolOp(ast.And(), by_calendar), Engine(rules, 0)
    test, named = rules.part(tree), (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant))
    near = [day + step for day in named if isinstance(day, int) for step in (-2, -1, 0, 1)]

    def holds(day: int) -> bool:
        engine.clock.now = engine.clock.start_of(day)
        return test((), engine.blank, engine)

    days = (*range(min(rules.names.year.days, _MOST_DAYS)), *near)
    return not any(holds(day) and holds(day + 1) for day in days if day >= 0)


def _is_one_of_theirs(clause: ast.expr) -> bool:
    """Whether a clause names one day in a person's life, as `birthday` does."""
    if isinstance(clause, ast.Compare):
        return all(isinstance(op, ast.Eq) for op in clause.ops)
    return isinstance(clause, ast.Name | ast.Attribute)
