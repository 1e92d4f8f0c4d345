"""Translates a word, a value or an attribute, of whoever it is asked."""

import ast
from collections.abc import Mapping

from heartstrings.errors import unknown
from heartstrings.rules.conditions.questions import Question, id_in_person, means_the_word
from heartstrings.rules.conditions.terms import Person, Reads, Term, constant, python_name
from heartstrings.rules.conditions.words import (
    COUNT_PEOPLE,
    MATH,
    NUMBER,
    OTHER,
    OVER_PEOPLE,
    PERSON,
    SELF,
    WORDS,
    Scope,
    Type,
    Word,
    type_of,
    usage,
)
from heartstrings.rules.names import EACH, Names
from heartstrings.rules.topics import (
    ANYONE,
    ATTRIBUTE,
    BOND,
    DETAILS,
    FEELINGS,
    OWN,
    PRESENCE,
    RECORD,
    Topic,
)

WHO, TOWARD = Person("pair.who", OWN), Person("pair.toward", OWN)
# These fields of a pair with no record have to be worked out. The rest are as it starts.
_WORKED_OUT = {"state", "emotion", "unlocked"}
_ONLY: dict[tuple[Scope, ...], str] = {
    ("reaction",): "in reactions",
    ("question",): "under [expect], and in the game's own calls",
}


class Asker:
    """The part of the translator that knows names.

    Attributes:
        people: The roles that a condition can name here, beside the cast.
        given: The Python for what the call has passed.
        calls: If set, each call of a word becomes a variable, whose name this gives by the call.
    """

    def __init__(self, names: Names, scope: Scope, people: Mapping[str, Person]) -> None:
        self._names, self._scope = names, scope
        self.people = {SELF: WHO, OTHER: TOWARD, **people}
        self._dimensions = {name: index for index, name in enumerate(names.of("dimension"))}
        self.reads = Reads()
        self.given = "engine.given"
        self.calls: dict[str, str] | None = None
        self._counting: dict[str, str] | None = None

    def typed(self, node: ast.expr, wanted: Type, margin: int = 0) -> Term:
        """Any part of a condition, which must have this type."""
        raise NotImplementedError

    def ask(self, question: Question) -> Term:
        """A pair's word is toward `other`, or if it is asked of `other`, toward `self`."""
        name, args = question[:2]
        who = self._person(question.who) if question.who else WHO
        toward = TOWARD if who is not TOWARD else WHO
        toward = self._person(question.toward) if question.toward else toward
        word = WORDS.get(name)
        if args is None and name in self._dimensions and not means_the_word(question):
            return self._value(name, who, toward)
        if args is None and name in self._names.starts["attribute"] and not question.toward:
            start = self._names.starts["attribute"][name]
            self._note(who, ATTRIBUTE.of(name))
            self.reads.is_dated = False
            return Term(f"{who.code}.attributes.get({name!r}, {start!r})", type_of(start))
        if word is None or (args is not None and not word.takes):
            raise ValueError(self._unknown(question))
        self._check_use(word, question, who)
        if name == "feels" and args:
            dimension = self._id("dimension", word, args[1])
            return self._value(dimension, self._person(args[0]), self._person(args[2]), False)
        return self._word(word, question, who, toward)

    def _person(self, node: ast.expr) -> Person:
        match id_in_person(node) or node:
            case ast.Name(id=name) as bare if bare is node:
                if name in self.people:
                    return self.people[name]
                if name not in self._names.of("character"):
                    raise ValueError(self._unknown_person(name))
                return self._named(repr(name), name)
            case ast.Constant(value=str() as id):
                return self._named(repr(id), id)
            case inner if inner is not node:
                self.reads.topics.add(PRESENCE.about(ANYONE))
                return self._named(self.typed(inner, "text").code, ANYONE)
        raise ValueError(f'"{ast.unparse(node)[:100]}" is no person. Write person("id").')

    def _named(self, id_code: str, known_as: str) -> Person:
        code = f"(engine.in_rules({id_code}) or engine.nobody)"
        if known_as != ANYONE:
            self.reads.topics.add(PRESENCE.of(known_as).about(ANYONE))
            if self._counting is not None:  # They are looked up once, and not for each.
                code = self._counting.setdefault(code, f"named_{len(self._counting)}")
        return Person(code, known_as)

    def _value(self, name: str, who: Person, toward: Person, is_bare: bool = True) -> Term:
        index, self.reads.is_dated = self._dimensions[name], False
        if (who, toward) == (WHO, TOWARD):
            self.reads.dimensions.add(index)
            return Term(f"values[{index}]", "number", has_value=is_bare)
        self._note_pair(who, toward, FEELINGS)
        call = f"feeling_between(engine, {who.code}, {toward.code}, {index})"
        return Term(self._once(call), "number")

    def _word(self, word: Word, question: Question, who: Person, toward: Person) -> Term:
        given: list[object] = []
        for takes, node in zip(word.takes, question.args or (), strict=True):
            if takes != NUMBER:
                given.append(self._id(takes.format(*given), word, node))
            elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
                given.append(constant(node.value).literal)  # type: ignore[arg-type]
            else:
                raise ValueError(_misuse(word))
        context = {"who": who.code, "appraisal": "extra", "given": self.given}
        self.reads.words.append(word)
        self.reads.is_dated &= word.date and (who is WHO or word.is_about_a_person)
        is_own = (who, toward) == (WHO, TOWARD) or (word.is_about_a_person and not question.toward)
        if is_own or not word.is_about_a_pair:
            self._note(who, *word.topics(*given))
            if word.is_about_a_pair and who is not WHO:  # It is asked about `other` too.
                self._note(TOWARD, *word.topics(*given))
            self.reads.own_words += [word] * word.is_about_a_pair
        else:
            in_record = [RECORD] if set(word.fields or ()) - {"bonds"} else []
            self._note_pair(who, toward, *[RECORD, FEELINGS] if word.fields is None else in_record)
            for topic in word.topics(*given):
                self._note(who, topic)
                self._note(toward, topic)
            context["pair"] = pair = _pair_code(word, who, toward)
            context["values"] = f"{pair}.values"
        codes = [*(context.get(each, each) for each in word.context), *map(repr, given)]
        is_arg = word.takes == ("arg",)
        kind = type_of(self._names.starts["arg"][str(given[0])]) if is_arg else word.type
        call = self._once(f"{python_name(word)}({', '.join(codes)})")
        return Term(call, kind, word.holds.format(*given))

    def _id(self, kind: str, word: Word, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=str() as id) | ast.Name(id=id):
                self._names.check(kind, id)
                return id
        raise ValueError(_misuse(word))

    def _once(self, call: str) -> str:
        if self.calls is None or self._counting is not None:
            return call
        return self.calls.setdefault(call, f"call_{len(self.calls)}")

    def _note(self, who: Person, *topics: Topic) -> None:
        is_own = who.known_as == OWN
        self.reads.topics.update(each if is_own else each.about(who.known_as) for each in topics)

    def _note_pair(self, who: Person, toward: Person, *topics: Topic) -> None:
        """Bonds, factions and traits give values to a pair that has no record, too."""
        self.reads.topics.update(each.about(who.known_as, toward.known_as) for each in topics)
        self._note(who, DETAILS)
        self._note(toward, DETAILS)
        self._note(toward if toward.known_as == OWN or who.known_as == ANYONE else who, BOND)

    def _check_use(self, word: Word, question: Question, who: Person) -> None:
        name, args = word.name, question.args
        if not word.fits(self._scope):
            where = _ONLY.get(word.scopes, "outside states and caps")
            raise ValueError(f'"{name}" can only be used {where}.')
        if question.toward and not word.is_about_a_pair:
            raise ValueError(f'"{name}" is not felt toward anyone. Leave out toward(…).')
        if who is not WHO and not (word.is_about_a_pair or word.is_about_a_person):
            raise ValueError(f'"{name}" is the same for everyone. Write it with no name before it.')
        if args is None and word.takes:
            raise ValueError(f'"{name}" needs an id, as in {usage(name, word)}.')
        if len(args or ()) != len(word.takes):
            raise ValueError(_misuse(word))

    def _unknown_person(self, name: str) -> str:
        if name == EACH:
            return f'"{EACH}" is someone only inside {COUNT_PEOPLE}(…), or with who = "{EACH}".'
        known = [*self.people, *self._names.of("character")]
        advice = f' For one whom the game adds, write {PERSON}("{name}").'
        return unknown("role or character", name, known) + advice

    def _unknown(self, question: Question) -> str:
        is_called = question.args is not None
        usable = [
            name
            for name, word in WORDS.items()
            if word.fits(self._scope) and bool(word.takes) == is_called
        ]
        if is_called:
            return unknown("function", question.name, [*MATH, COUNT_PEOPLE, *OVER_PEOPLE, *usable])
        for kind, way in ("flag", "flag('{}')"), ("arg", "arg('{}')"), ("character", "'{}'"):
            if question.name in self._names.of(kind):
                written = way.format(question.name)
                return f'no name "{question.name}". For that {kind}, write {written}.'
        known = [*self._dimensions, *self._names.starts["attribute"], "true", "false", *usable]
        return unknown("name", question.name, known)


def _pair_code(word: Word, who: Person, toward: Person) -> str:
    if word.fields is None or "values" in word.context or not _WORKED_OUT.isdisjoint(word.fields):
        return f"whole_pair(engine, {who.code}, {toward.code})"
    return f"({who.code}.pairs.get({toward.code}) or blank_pair(engine, {who.code}, {toward.code}))"


def _misuse(word: Word) -> str:
    wanted = "one id" if len(word.takes) == 1 else f"{len(word.takes)} arguments"
    return f"{word.name}() takes {wanted}, as in {usage(word.name, word)}."
