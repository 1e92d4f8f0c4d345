"""Tables and pages in Markdown."""

from collections.abc import Iterable


def table(header: str, rows: Iterable[list[str]]) -> str:
    """A table. The header is its cells with " | " between them."""
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows]
    rule = "|---" * (header.count("|") + 1)
    return "\n".join([f"| {header} |", f"{rule}|", *(f"| {line} |" for line in lines)]) + "\n"


def one_line(text: str) -> str:
    """A text as it can stand in a cell."""
    return " ".join(text.split())
