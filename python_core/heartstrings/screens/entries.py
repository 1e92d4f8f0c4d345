"""Everything that a game can show, as entries for its translators."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from heartstrings.engine import population
from heartstrings.engine.engine import Engine
from heartstrings.rules.conditions.words import WORDS
from heartstrings.rules.names import BARK, STORYLET, TABLES
from heartstrings.rules.phrases import (
    CAUSE,
    GREETING,
    NAME_CONTEXTS,
    NEWS,
    PRONOUNS,
    REASON,
    REFUSAL,
    Message,
    Phrase,
    Template,
    in_words,
    label_of,
    noun_of,
    pronoun,
)
from heartstrings.rules.placeholders import head_and_word, paths_in
from heartstrings.rules.tables.fields import TRANSLATED, Placeholders, Table
from heartstrings.rules.tables.stories import LINE, Bark, Situation, Storylet, needs_a_deed
from heartstrings.rules.texts import NAME_KEYS, TextScope, message_of, variants_of
from heartstrings.systems.storylets.compiled import lasting_label

_MID_SENTENCE = ("dimension", "taste", "item", "trait")
"""The kinds whose labels also stand inside sentences, as number flags' and attributes' do."""
_CONTEXTS = {"refusal": REFUSAL, "cause": CAUSE} | dict.fromkeys(("told", "formed", "ended"), NEWS)
_PEOPLE = {"name", "other", "actor", "target", "source", "who", "toward", "teller", "predecessor"}
"""The placeholders that the core's own sentences keep for people."""
_MAKES_PEOPLE = {"child", "act_chance", "ageing"}


class Entry(NamedTuple):
    """One message.

    Attributes:
        note: Where it is shown, and who says it.
        scope: What a translation may name, beside the cast.
    """

    message: Message
    note: str
    scope: TextScope = TextScope(())


def entries_of(engine: Engine, everything: bool = False) -> list[Entry]:
    """The cast, the story in the order of play, the labels, and last the core's own sentences.

    Args:
        everything: Whether to include what only the game's scripts could bring about.
    """
    listing = _Listing(engine, everything)
    entries = [*listing.names(), *listing.story(), *listing.labels(), *listing.other_texts()]
    entries += [*listing.pronouns(entries), *listing.crowd_names()]
    entries += [own_entry(each) for each in Template.all if listing.can_show(each)]
    return [each for each in entries if each.message.text]


def own_entry(template: Template) -> Entry:
    """The entry for one of the core's own sentences."""
    paths = paths_in(template.message.text)
    people = tuple(each for each in dict.fromkeys((*paths, *template.people)) if each in _PEOPLE)
    scope = TextScope(people, tuple(each for each in paths if each not in people))
    return Entry(template.message, "One of Heartstrings' own sentences.", scope)


class _Listing:
    def __init__(self, engine: Engine, everything: bool) -> None:
        self._engine, self._rules, self._tables = engine, engine.rules, engine.rules.tables
        self._in_use = set(_keys_and_words(self._tables))
        self._everything = everything
        if everything:
            self._in_use.update(*(each.needs for each in Template.all))

    def can_show(self, template: Template) -> bool:
        return not template.needs or not self._in_use.isdisjoint(template.needs)

    def names(self) -> Iterator[Entry]:
        for id, who in self._engine.cast.items():
            for key in NAME_KEYS:
                name = who.whole_name.shown(key)
                if isinstance(name, Phrase) and not name.args:
                    yield Entry(name.message, f"Of {id} ({who.pronouns}).")

    def crowd_names(self) -> Iterator[Entry]:
        crowd = self._tables.crowd
        if not self._in_use.isdisjoint(_MAKES_PEOPLE):
            for key, names in ("given_name", crowd.first_names), ("family_name", crowd.last_names):
                yield from (
                    Entry(Message(each, NAME_CONTEXTS[key]), "For townsfolk.") for each in names
                )

    def story(self) -> Iterator[Entry]:
        tables = self._tables
        for id in _in_order_of_play(tables.storylets):
            yield from self._storylet(id, tables.storylets[id])
        for id, bark in sorted(tables.barks.items(), key=lambda each: each[1].filler):
            when = f", when {' '.join(bark.when.split())}" * bool(bark.when.strip())
            note = f"Said in passing by {self._people(bark)}{when}."
            yield from self._texts(bark.lines, BARK + id, note, _scope(LINE, bark))
        for id, who in tables.characters.items():
            note = f"What {id} opens a first chat with."
            yield Entry(Message(who.greeting, GREETING), note, TextScope(("who", "user")))

    def labels(self) -> Iterator[Entry]:
        engine, kinds = self._engine, dict(self._rules.labels)
        makes_people = not self._in_use.isdisjoint(_MAKES_PEOPLE)
        crowd_factions = self._tables.crowd.factions if makes_people else []
        for kind, ids in (
            ("location", [*population.locations(engine), *_places_in(self._tables)]),
            ("faction", population.factions(engine) or crowd_factions),
        ):
            kinds[kind] = dict.fromkeys(ids, "") | kinds[kind]
        if "tiers" not in self._in_use:
            kinds |= {kind: {} for kind in ("milestone", "rupture", "message", "day_part")}
        del kinds["storylet"]  # A storylet's label is listed with its scene.
        for kind, labels in kinds.items():
            for id, label in labels.items():
                yield Entry(label_of(kind, id, label).message, f"The {kind} {id}.")
                is_a_number = id in self._rules.names.of(f"number {kind}")
                if kind in _MID_SENTENCE or is_a_number:
                    yield Entry(noun_of(kind, id, label).message, f"The {kind} {id}, mid-sentence.")

    def other_texts(self) -> Iterator[Entry]:
        for key, table in self._tables:
            if key not in ("storylets", "barks"):
                yield from self._inside(table, (key,))

    def pronouns(self, entries: list[Entry]) -> Iterator[Entry]:
        """The pronoun forms that the texts use, such as "their"."""
        paths = paths_in(*(each.message.text for each in entries))
        words = {"them", *(head_and_word(path)[1].lower() for path in paths)}
        for form in [each for each in PRONOUNS if each in words or self._everything]:
            for pronouns in PRONOUNS[form]:
                yield Entry(pronoun(form, pronouns), f"{{{form}}}, for {pronouns}.")

    def _storylet(self, id: str, rule: Storylet) -> Iterator[Entry]:
        title, context, scope = rule.label or in_words(id), STORYLET + id, _scope(LINE, rule)
        note = f'The scene "{title}", of {self._people(rule)}.'
        yield Entry(label_of("storylet", id, rule.label).message, note)
        yield from self._texts(rule.text, context, note, scope)
        for name, choice in rule.choices.items():
            answer, own = f'An answer that {{toward}} gives in "{title}".', f"{context}:{name}"
            yield from self._texts(choice.label or in_words(name), own, answer, scope)
            if all("{" in each for each in variants_of(choice.label)) and choice.label:
                yield Entry(
                    lasting_label(own, name, choice.label).message,
                    f'The answer {name} of "{title}", in a list of reasons.',
                )
            yield from self._inside(choice, ("storylets", id, "choices", name), rule, skip="label")
        yield from self._inside(rule, ("storylets", id), rule, skip="label text choices")

    def _inside(
        self, value: object, path: tuple[str, ...], scene: Situation | None = None, skip: str = ""
    ) -> Iterator[Entry]:
        """The texts at any depth of a table, but for the labels that `labels` has."""
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self._inside(inner, (*path, str(key)), scene)
        if not isinstance(value, Table):
            return
        for key, field in type(value).model_fields.items():
            if not (inner := getattr(value, key)) or key in skip.split():
                continue
            marks = [each for each in field.metadata if isinstance(each, Placeholders)]
            context, note = _CONTEXTS.get(key, REASON), f"{'.'.join(path)}.{key}"
            if marks:
                context = f"secret:{path[-1]}" if key == "text" else context
                yield from self._texts(inner, context, note, _scope(marks[0], scene))
            elif field.json_schema_extra != TRANSLATED:
                yield from self._inside(inner, (*path, key), scene)
            elif key != "label" or not _names_an_entry(path):
                yield Entry(Message(inner, context), note)

    def _texts(self, texts: Any, context: str, note: str, scope: TextScope) -> Iterator[Entry]:
        for text in variants_of(texts):
            yield Entry(message_of(self._rules.names, scope, context, text), note, scope)

    def _people(self, rule: Storylet | Bark) -> str:
        cast = self._engine.cast

        def named(ids: list[str], usual: str) -> str:
            people = (f"{cast[id].name}, {cast[id].pronouns}" for id in ids if id in cast)
            return " or ".join(people) or usual

        listener = "a player" if isinstance(rule, Storylet) and not rule.toward else "anyone"
        return (
            f"{{who}} ({named(rule.who, 'anyone')}) to {{toward}} ({named(rule.toward, listener)})"
        )


def _scope(mark: Placeholders, scene: Situation | None) -> TextScope:
    return mark.scope_in(list(scene.cast), needs_a_deed(scene.when)) if scene else mark.scope


def _in_order_of_play(storylets: dict[str, Storylet]) -> list[str]:
    """Storylet ids in written order, with fillers last and each sequel after its source."""

    def sequels(rule: Storylet) -> list[str]:
        ends = (end for each in rule.choices.values() for end in (each, each.backfire) if end)
        return [each.next for each in (*ends, rule) if each.next]

    later = {id for rule in storylets.values() for id in sequels(rule)}
    waiting = sorted(storylets, key=lambda id: (storylets[id].filler, id in later))[::-1]
    order: dict[str, None] = {}
    while waiting:
        if (id := waiting.pop()) not in order:
            order[id] = None
            waiting += sequels(storylets[id])[::-1]
    return list(order)


def _names_an_entry(path: tuple[str, ...]) -> bool:
    """Whether the label of the table there is the name of something with an id."""
    return (len(path) == 2 and path[0] in TABLES.values()) or (
        path[-2:-1] == ("bands",) or (len(path) == 3 and path[0] == "companion")
    )


def _places_in(tables: Any) -> Iterator[str]:
    plans = (plan for each in tables.schedules.values() for plan in each.plans)
    return (stop.location for plan in plans for stop in plan if stop.location)


def _keys_and_words(value: object, is_a_condition: bool = False) -> Iterator[str]:
    """The keys that some table sets, and the words that its conditions may use."""
    if isinstance(value, Table):
        for key, field in type(value).model_fields.items():
            if (inner := getattr(value, key)) and inner != field.default:
                yield key
                yield from _keys_and_words(inner, key in ("when", "requires", "cast"))
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _keys_and_words(inner, is_a_condition)
    elif isinstance(value, str) and (is_a_condition or "{" in value):
        yield from WORDS.keys() & re.findall(r"\w+", value)
