"""Promises, secrets and feelings that the rules describe, and then leave unfinished."""

from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, Lint, note
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.written import is_in_a_preset
from heartstrings.engine.compiled.effect import effects_in
from heartstrings.systems.secrets.rules import secrets_in

_FEW = 3


def unlabelled_secrets(subject: Subject) -> Iterator[Lint]:
    """Warns of secrets with no label, as an id such as "killed_the_king" gives one away."""
    for id, secret in secrets_in(subject.rules).items():
        if not secret.label and not is_in_a_preset(("secrets", id)):
            message = "has no label, so its id stands for it in prompts and reasons. Give it one."
            yield "unlabelled-secret", ("secrets", id), message


def left_to_scripts(subject: Subject) -> Iterator[Lint]:
    """What only a call of the game's own can bring about."""
    for path, what, call in _unfinished(subject):
        if not is_in_a_preset(path[:2]):
            yield "left-to-scripts", path, f"{what}, unless your scripts call {call}()."


def _unfinished(subject: Subject) -> Iterator[tuple[tuple[str, ...], str, str]]:
    rules, changes = subject.rules, subject.ungated.changes
    for id, promise in rules.promises.items():
        if not changes("promised", id):
            yield (
                ("promises", id),
                "no result has it as its `promise`, so it is never made",
                "promise",
            )
        elif not promise.kept_by:
            yield ("promises", id), "has no `kept_by`, so it is never kept", "keep_promise"
    for id, secret in secrets_in(rules).items():
        can_leak = secret.known_by and secret.leaks and rules.stories.leak_chance
        if not (changes("knows", id) or can_leak):
            yield ("secrets", id), "no result `reveals` it, so nobody learns it", "tell"
    for id in dict.fromkeys(id for _, id in subject.tested["feeling"]):
        if not any(each.adds for each in changes("feeling", id)):
            yield (
                ("feelings", id),
                "is tested, but no result gives it, so nobody has it",
                "add_feeling",
            )


def unused_entries(subject: Subject) -> Iterator[Graded]:
    """Finds entries that nothing uses, as when the line that named one was lost or mistyped."""
    yield from _unused_by_the_cast(subject)
    yield from _unstarted_bonds(subject)
    yield from _empty_activities(subject)
    yield from _unread_memories(subject)


def _unused_by_the_cast(subject: Subject) -> Iterator[Graded]:
    cast = [subject.rules.characters[id] for id in subject.npcs]
    had = {"traits": {t for c in cast for t in c.traits}, "schedules": {c.schedule for c in cast}}
    for table, used in had.items():
        spare = [id for id in subject.own(table) if id not in used]
        if len(spare) == 1 and len(subject.own(table)) > _FEW:
            message = f"nobody in [characters] has it, though all other {table} are in use."
            yield note("unused", (table, spare[0]), message)


def _unstarted_bonds(subject: Subject) -> Iterator[Graded]:
    rules = subject.rules
    results = [vars(each) for _, each in subject.results]
    ended = {id for each in results for id in each["ends_bonds"]}
    started = {id for each in results for id in each["starts_bonds"]}
    started |= {id for each in rules.characters.values() for id in each.bonds}
    started |= {id for each in rules.bonds.values() for id in each.includes}
    needed = ended & {id for _, id in subject.tested["bond"]}
    for id, bond in subject.own("bonds").items():
        if id in needed - started and started and not bond.chance:
            message = "no result has it in `starts_bonds`, so only your scripts can start it."
            yield note("left-to-scripts", ("bonds", id), message)


def _empty_activities(subject: Subject) -> Iterator[Graded]:
    rules = subject.rules
    kinds = "thing to count", "deed", "happening"
    read = {id for kind in kinds for _, id in subject.tested[kind]}
    read |= {id for each in rules.promises.values() for id in each.kept_by}
    has_effects = {id: bool(effects_in(a)) for id, a in subject.own("activities").items()}
    for id, rule in subject.own("activities").items() if sum(has_effects.values()) > 1 else ():
        if not (has_effects[id] or rule.notability or rule.tags or rule.backfire or id in read):
            yield note("unused", ("activities", id), "has no result, and no rule asks about it.")


def _unread_memories(subject: Subject) -> Iterator[Graded]:
    given = {id: path for path, each in subject.own_results if (id := vars(each)["memory"])}
    read = {*subject.rules.memories, *(id for _, id in subject.tested["memory"])}
    unread = [id for id in given if id not in read]
    if len(unread) == 1 and len(given) > _FEW:
        message = (
            f'no condition asks about "{unread[0]}", as they do about all other memories. If it is'
            " for your scripts, list it under [memories]."
        )
        yield note("unused", (*given[unread[0]], "memory"), message)
