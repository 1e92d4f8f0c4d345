"""Entries that name one character where the rest of the entry is about another."""

import re
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.reasons import either
from heartstrings.analysis.written import tables_in
from heartstrings.rules.conditions.parser import calls_to, clauses, dotted_name
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.names import ACTOR
from heartstrings.rules.placeholders import paths_in
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.activities import Also, Result
from heartstrings.rules.tables.stories import Storylet
from heartstrings.rules.texts import variants_of
from heartstrings.systems.secrets.rules import secrets_in
from heartstrings.systems.storylets.compiled import sequels_of

_DEPARTURES = ("dies", "leaves", "returns")


def named_in(subject: Subject, *texts: str | list[str]) -> list[str]:
    """The NPCs whose name is in some text for players, or whom a placeholder stands for."""
    variants = [each for text in texts for each in variants_of(text)]
    text, cast = " ".join(variants), subject.rules.characters
    filled = {path.partition(".")[0] for path in paths_in(*variants)}
    names = ((id, cast[id].name or cast[id].given_name) for id in subject.npcs)
    return [
        id
        for id, name in names
        if id in filled or (name and name in text and re.search(rf"\b{re.escape(name)}\b", text))
    ]


def wrong_people(subject: Subject) -> Iterator[Graded]:
    """Finds storylets and secrets that seem to name the wrong character."""
    for id, rule in subject.own("storylets").items():
        yield from _in_a_scene(subject, id, rule)
        for sequel in sequels_of(rule):
            who = subject.rules.storylets[sequel].who
            if who and set(rule.who).isdisjoint(who):
                here, there = either(rule.who) or "anyone", either(who)
                message = f'is {here}, but its `next`, "{sequel}", is for {there}.'
                yield note("wrong-person", ("storylets", id, "who"), message)
    for id, secret in secrets_in(subject.rules).items():
        named = named_in(subject, secret.label, secret.text)
        if len(named) == 1 and secret.about in subject.npcs and secret.about not in named:
            message = f'is "{secret.about}", but its label and text name only {named[0]}.'
            yield note("wrong-person", ("secrets", id, "about"), message)


def _in_a_scene(subject: Subject, id: str, rule: Storylet) -> Iterator[Graded]:
    path, npcs = ("storylets", id), set(subject.npcs)
    leads = {*rule.who, *rule.toward}
    asked = npcs & {
        who
        for kind in ("character or role", "character id")
        for keys, who in subject.tested[kind]
        if keys[:2] == path
    }
    told = set(named_in(subject, rule.text, *(each.label for each in rule.choices.values())))
    present = leads | asked | told | (npcs & set(id.split("_")))
    titled = sorted(npcs & set(id.split("_")) - leads - asked - told)
    affected = [each for keys, table in tables_in(rule, path) for each in _affected(keys, table)]
    if titled and npcs.issuperset(rule.who) and titled[0] not in (who for _, who in affected):
        message = f"is named after {titled[0]}, who has no part in it. Check its `who`."
        yield note("wrong-person", (*path, "who"), message)
    for keys, who in affected:
        if who in npcs - present and rule.who and npcs.issuperset(rule.who) and rule.text:
            message = (
                f"names {who}, who is not in this scene's `who`, conditions or text. Did you mean"
                f' "{rule.who[0]}"?'
            )
            yield (warning if keys[-1] in _DEPARTURES else note)("wrong-person", keys, message)
        elif (
            who == ACTOR
            and keys[-1] == "returns"
            and "away" in map(dotted_name, clauses(rule.when))
        ):
            message = 'brings back the actor, but the one who is `away` is the "target".'
            yield warning("wrong-person", keys, message)
    if (unasked := sorted(told - asked - leads)) and (untold := sorted(asked - told - leads)):
        message = f"asks about {untold[0]}, but the text names {unasked[0]}. Should they agree?"
        yield note("wrong-person", (*path, "when"), message)


def _affected(path: Keys, table: object) -> Iterator[tuple[Keys, str]]:
    """Each name in a result, after its key."""
    if isinstance(table, Result):
        keys = vars(table)
        yield from (((*path, key), keys[key]) for key in _DEPARTURES if keys[key])
        for key in "sets", "adds":
            yield from (((*path, key, k), k) for k, v in keys[key].items() if isinstance(v, dict))
    if isinstance(table, Also):
        yield from (((*path, "who"), table.who), ((*path, "toward"), table.toward))


def unfit_for_romance(subject: Subject) -> Iterator[Graded]:
    """Finds characters with the tag that a romantic deed asks for, who can have no romance."""
    rules = subject.rules
    minor_ages = subject.compiled.stages.minor_ages
    for path, deed in subject.own_results if rules.settings.romance else ():
        bonds = (rules.bonds[id] for id in vars(deed)["starts_bonds"])
        if not (getattr(deed, "romantic", False) or any(bond.romantic for bond in bonds)):
            continue
        for call in calls_to("tag", getattr(deed, "requires", "")):
            tag = argument_of(call.args[0])
            why = f'has the tag "{tag}", which {path[0]}.{path[1]} asks for in a romance, but'
            for id, rule in rules.characters.items():
                if tag not in rule.tags:
                    continue
                if rule.age in minor_ages and not rules.life.ageing:
                    message = f"{why} at {rule.age} is no adult. Change the age, or drop the tag."
                    yield warning("unfit-cast", ("characters", id, "age"), message)
                elif not rule.romanceable:
                    message = f"{why} is not romanceable."
                    yield note("unfit-cast", ("characters", id, "romanceable"), message)
