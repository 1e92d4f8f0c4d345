"""Turns a condition's text into a tree, within limits."""

import ast
import re
import warnings
from functools import lru_cache

MAX_LENGTH = 2000
MAX_DEPTH = 40

_TOKEN = re.compile(r"\w+|\S")
_HINTS = {
    "&&": 'Write "and" for "&&".',
    "||": 'Write "or" for "||".',
    "“": "Use straight quotes.",
    "‘": "Use straight quotes.",
    "≥": 'Write ">=" for "≥".',
    "≤": 'Write "<=" for "≤".',
    "−": 'Write "-" for "−".',
    "=>": 'Write ">=" for "=>".',
    " = ": 'Write "==" to compare.',
    "!": 'Write "not" for "!".',
}


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    """The tree of a condition, which is only ever read, never run.

    Raises:
        ValueError: If the text is no expression, or is past the limits.
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a condition may have {MAX_LENGTH} characters; this has {len(text)}.")
    too_deep = f"a condition may be nested {MAX_DEPTH} deep; this one is deeper."
    try:
        with warnings.catch_warnings(action="error"):
            # The brackets let a condition run over several lines.
            tree = ast.parse(f"({text}\n)", mode="eval").body
    except (RecursionError, MemoryError):
        raise ValueError(too_deep) from None
    except (SyntaxError, ValueError) as error:
        hint = next((hint for sign, hint in _HINTS.items() if sign in text), "")
        cause = error.msg if isinstance(error, SyntaxError) else error
        # Python's own advice is about Python.
        problem = f": {str(cause).partition('. ')[0]}. {hint}"
        raise ValueError(f'cannot read "{text[:100]}"{problem}'.strip()) from None
    # Each level takes a token, and most conditions have too few to need the walk.
    level: list[ast.AST] = [tree] if len(_TOKEN.findall(text)) >= MAX_DEPTH - 2 else []
    for _ in range(MAX_DEPTH + 1 if level else 0):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise ValueError(too_deep)
    return tree


def dotted_name(node: ast.expr) -> str:
    """`other.location` for that node; "" for one that is no name."""
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            return f"{owner}.{name}"
    return ""


def clauses(text: str) -> list[ast.expr]:
    """The parts of a condition that must all hold: it is split at each outermost `and`."""

    def split(node: ast.expr) -> list[ast.expr]:
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            return [clause for part in node.values for clause in split(part)]
        return [node]

    return split(parse(text)) if text.strip() else []


@lru_cache(maxsize=4096)
def clause_texts(text: str) -> tuple[str, ...]:
    """The `clauses` as text, so that one which many conditions share is analysed once."""
    line = f"({text}".encode()
    return tuple(
        line[each.col_offset : each.end_col_offset].decode()
        if each.col_offset and each.end_lineno == 1
        else ast.unparse(each)
        for each in clauses(text)
    )


def calls_to(name: str, text: str) -> list[ast.Call]:
    """The clauses of a condition that are a call to this word and nothing more."""
    return [
        each
        for each in (clauses(text) if name in text else ())
        if isinstance(each, ast.Call) and dotted_name(each.func) == name
    ]
