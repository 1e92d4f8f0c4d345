"""Finds entries and clauses that were copied and then not changed."""

import ast
from collections.abc import Hashable, Iterable, Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Subject
from heartstrings.rules.conditions.parser import calls_to, clauses, parse
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.statements import Keys
from heartstrings.rules.texts import variants_of

_SENTENCE = 30


def duplicates(subject: Subject) -> Iterator[Graded]:
    """Finds repeated clauses, conditions, texts, names, choice labels and `kept_by` lists."""
    for path, text in subject.gates:
        for node in ast.walk(parse(text)):
            written = list(map(ast.unparse, _operands(node)))
            if twice := next((each for each in written if written.count(each) > 1), ""):
                yield warning("duplicate", path, f"has `{twice}` twice. Was one to be changed?")
    yield from _copied_entries(subject)
    yield from _half_changed_waits(subject)


def _copied_entries(subject: Subject) -> Iterator[Graded]:
    storylets = subject.own("storylets")
    for table in "storylets", "barks":
        whens = (
            ((table, id, "when"), (*_gate(r.when), str((r.who, r.toward, r.tags, r.cast))))
            for id, r in subject.own(table).items()
            if r.when and (table == "barks" or clauses(r.when)[1:])
        )
        yield from _repeated(whens, "is ready just when {} is, for the same people.")
    texts = (
        (("storylets", id, "text"), text)
        for id, rule in storylets.items()
        for text in dict.fromkeys(variants_of(rule.text))
        if text[_SENTENCE:]
    )
    yield from _repeated(texts, "has the same text as {}.")
    told = (
        ((*path, "told"), (*variants_of(r.told),))
        for path, r in subject.own_results
        if not path[2:]
    )
    yield from _repeated(told, "is told in the same words as {}.")
    for id, rule in storylets.items():
        labels = (
            (
                ("storylets", id, "choices", name, "label"),
                c.label and (*variants_of(c.label), c.requires),
            )
            for name, c in rule.choices.items()
        )
        yield from _repeated(labels, "has the same label as {}.")
    names = ((("characters", id, "name"), r.name) for id, r in subject.own("characters").items())
    yield from _repeated(names, "is the name of {} too.")
    keepers = (
        (("promises", id, "kept_by"), tuple(each.kept_by))
        for id, each in subject.own("promises").items()
    )
    yield from _repeated(keepers, "is kept by the same deed as {}.")


def _half_changed_waits(subject: Subject) -> Iterator[Graded]:
    """A sequel that follows one scene, and counts its days from another."""
    for id, rule in subject.own("storylets").items():
        counted = [
            who for path, who in subject.tested["thing to count"] if path[:2] == ("storylets", id)
        ]
        played = [str(argument_of(call.args[0])) for call in calls_to("played", rule.when)]
        since = [each for each in counted if each in subject.rules.storylets and each != id]
        if played and since and set(played).isdisjoint(since):
            message = f'follows "{played[0]}", but counts from "{since[0]}". Should they agree?'
            yield note("duplicate", ("storylets", id, "when"), message)


def _operands(node: ast.AST) -> list[ast.expr]:
    """The operands of a node in which a repeat would be pointless."""
    match node:
        case ast.BoolOp(values=parts) | ast.List(elts=parts):
            return parts
        case (
            ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=right)
            | ast.Compare(left=left, comparators=[right])
        ):
            return [] if isinstance(left, ast.Constant) else [left, right]
    return []


def _gate(text: str) -> list[str]:
    return sorted(map(ast.unparse, clauses(text)))


def _repeated(values: Iterable[tuple[Keys, Hashable]], message: str) -> Iterator[Graded]:
    """Notes each value that occurs exactly twice. Three or more are taken as deliberate."""
    places: dict[Hashable, list[Keys]] = {}
    for path, value in values:
        places.setdefault(value, []).append(path)
    for value, (first, *later) in places.items():
        if value and len(later) == 1:
            said = message.format(".".join(map(str, first[:-1])))
            yield note("duplicate", later[0], f"{said} Was it copied, and left unchanged?")
