"""Puts a condition that fails into words: "Needs romance 30 (now 12)"."""

import ast
from collections.abc import Iterable
from functools import reduce
from math import ceil, floor
from typing import Any

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.engine import Engine
from heartstrings.engine.texts import date_text
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import dotted_name, parse
from heartstrings.rules.conditions.questions import id_in_person, question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.conditions.words import DATE, OTHER, SELF, TIME, WORDS, Word
from heartstrings.rules.names import ROLES
from heartstrings.rules.phrases import Phrase, Template, label_of, noun_of
from heartstrings.rules.tables.fields import MAX_FLAG

BOTH = Template("{first}. {second}")
EITHER = Template("{first}. Or else: {second}")
AT_LEAST = Template("Needs {what} {amount} (now {now})")
AMOUNT = Template("{what} {amount} (now {now})")
AND_ALSO = Template("{first} and {second}")
NEEDS_ALL = Template("Needs {amounts}")
AT_MOST = Template("Needs {what} {amount} or less (now {now})")
NEEDS = Template("Needs: {what}")
RULED_OUT = Template("Ruled out by: {what}")
ONLY_AT = Template("Only at: {place}", "location")
ONLY_IN = Template("Only in {season}", "season")
ONLY_ON = Template("Only on {day}", "weekday_name date")
NOT_BEFORE = Template("Not before {when}", "time date")
ONLY_BEFORE = Template("Only before {when}", "time date")
NOT_AFTER = Template("Not after {when}", "time date")
SOMEONES = Template("{what} of {name}")
SOMEONE_ELSE = Template("It depends on {name}")
HAS_DIED = Template("{name} has died")
IS_AWAY = Template("{name} is away")
NOT_NOW = Template("Not possible now")
_MIRRORED: dict[type[ast.cmpop], ast.cmpop] = {
    ast.Lt: ast.Gt(),
    ast.LtE: ast.GtE(),
    ast.Gt: ast.Lt(),
    ast.GtE: ast.LtE(),
}
_LIMITS_IN_TIME = {ast.Lt: ONLY_BEFORE, ast.LtE: NOT_AFTER, ast.Gt: NOT_BEFORE, ast.GtE: NOT_BEFORE}
_THE_TWO = (SELF, OTHER, *ROLES)


def unmet(
    engine: Engine, pair: Pair, conditions: Iterable[str], roles: Roles | None = None
) -> Phrase:
    """Words for each part of these conditions that fails. At least one part must fail."""
    return _Explainer(engine, pair, roles or {}).all_of(
        [parse(text) for text in conditions if text.strip()]
    )


def unmet_clauses(engine: Engine, pair: Pair, clauses: list[ast.expr]) -> str:
    """Words for each of these clauses that fails, or "" if all hold."""
    if all(engine.rules.part(each, ())(pair.values, pair, engine) for each in clauses):
        return ""
    return _Explainer(engine, pair, {}).all_of(clauses)


class _Explainer:
    def __init__(self, engine: Engine, pair: Pair, roles: Roles) -> None:
        self._engine, self._pair, self._rules = engine, pair, engine.rules
        self._roles = roles

    def all_of(self, parts: list[ast.expr]) -> Phrase:
        failing = [part for part in parts if not self._holds(part)]
        reasons = [self._describe(part) for part in failing]
        # Beside a reason that says what is needed, a vague one adds nothing.
        exact = [each for each in reasons if each.args]
        if (needs := [each for each in exact if each.message is AT_LEAST.message])[1:]:
            amounts = _joined(AND_ALSO, [AMOUNT(**each.args) for each in needs])
            exact = [NEEDS_ALL(amounts=amounts), *(each for each in exact if each not in needs)]
        return _joined(BOTH, exact or [min(reasons, key=lambda each: each == NOT_NOW())])

    def _describe(self, node: ast.expr) -> Phrase:
        match node:
            case ast.BoolOp(op=ast.And(), values=parts):
                return self.all_of(parts)
            case ast.BoolOp(values=parts):
                ways = [self._describe(part) for part in parts]
                # Any one way will do, so the vague ones can go.
                return _joined(EITHER, [way for way in ways if way.args] or ways[:1])
            case ast.Compare(left=left, ops=ops, comparators=rights):
                for a, op, b in zip([left, *rights], ops, rights, strict=False):
                    is_met = len(ops) > 1 and self._holds(ast.Compare(a, [op], [b]))
                    if not is_met and (words := self._comparison(a, op, b)):
                        return words
            case ast.Call() | ast.Name() | ast.Attribute() if label := self._label(node):
                return NEEDS(what=label)
            case ast.UnaryOp(operand=operand) if label := self._label(operand):
                return RULED_OUT(what=label)
        if who := self._third_party(node):
            return self._about(who, node)
        if isinstance(node, ast.UnaryOp):
            return NOT_NOW()
        words_used = (self._word(each) for each in ast.walk(node) if isinstance(each, ast.expr))
        return next((each.unmet() for each in words_used if each and each.unmet), NOT_NOW())

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Phrase | None:
        if question_in(right) and type(op) in _MIRRORED and not self._noun(left):
            left, op, right = right, _MIRRORED[type(op)], left
        try:
            wanted = ast.literal_eval(right)
        except ValueError:
            noun = self._noun(left) if type(op) in _MIRRORED else None
            return noun and self._short_of(noun, left, op, self._number(right))
        if (word := self._word(left)) and (when := self._calendar(word, op, wanted)):
            return when
        if type(op) in _MIRRORED and (noun := self._noun(left)):
            return self._short_of(noun, left, op, wanted)
        # A count of something that has a label, such as a timed feeling's stacks.
        if not (word and word.type == "text") and (label := self._label(left)):
            return (NEEDS if _excludes_zero(op, wanted) else RULED_OUT)(what=label)
        if (
            not word
            or self._third_party(left)
            or (word.unmet and word.holds != "location")
            or not isinstance(op, ast.Eq | ast.In)
        ):
            return None
        choices = list(filter(None, wanted if isinstance(op, ast.In) else [wanted]))
        kind = "band" if word.holds.endswith(" band") else word.holds
        if kind == "location":
            return ONLY_AT(place=self._rules.label(kind, *choices)) if len(choices) == 1 else None
        if kind in self._rules.labels and choices:
            return _joined(EITHER, [NEEDS(what=self._rules.label(kind, c)) for c in choices])
        return None

    def _short_of(self, what: Phrase, node: ast.expr, op: ast.cmpop, bound: float) -> Phrase | None:
        """Such as "Needs gold 5 (now 2)", or a vague reason if an attribute can never get there."""
        question = question_in(node)
        if rule := self._rules.tables.attributes.get(question.name if question else ""):
            best = rule.clamp(MAX_FLAG if isinstance(op, ast.Gt | ast.GtE) else -MAX_FLAG)
            if _threshold(what, best, op, bound):
                return NOT_NOW()
        return _threshold(what, int(self._number(node)), op, bound)

    def _holds(self, node: ast.expr) -> bool:
        test = self._rules.part(node, tuple(self._roles))
        return test(self._pair.values, self._pair, self._engine, self._roles)

    def _number(self, node: ast.expr) -> float:
        formula = Compiler(self._rules.names, roles=tuple(self._roles)).formula(ast.unparse(node))
        return formula(self._pair.values, self._pair, self._engine, self._roles)

    def _calendar(self, word: Word, op: ast.cmpop, wanted: Any) -> Phrase | None:
        """Such as "Only in Spring", or "Not before 18:30"."""
        rules, when = self._rules, wanted
        if word.holds in ("season", "weekday") and isinstance(op, ast.Eq) and wanted:
            label = rules.label(word.holds, wanted)
            return ONLY_IN(season=label) if word.holds == "season" else ONLY_ON(day=label)
        if word.holds == DATE and isinstance(wanted, str):
            when = date_text(rules, rules.names.year.day_of_year(wanted))
        elif word.holds != TIME:
            return None
        if isinstance(op, ast.Eq) and word.holds == DATE:
            return ONLY_ON(day=when)
        return words(when=when) if (words := _LIMITS_IN_TIME.get(type(op))) else None

    def _third_party(self, node: ast.expr) -> Character | None:
        """The first character in a condition who is at neither end of the pair."""
        for question in filter(None, map(question_in, ast.walk(node))):
            for person in filter(None, question[2:]):
                name = str(argument_of(id_in_person(person) or person))
                if name not in _THE_TWO and (
                    who := self._roles.get(name) or self._engine.in_rules(name)
                ):
                    return who
        return None

    def _about(self, who: Character, node: ast.expr) -> Phrase:
        asked = {each.name for each in filter(None, map(question_in, ast.walk(node)))}
        if "alive" in asked and not who.present:
            return HAS_DIED(name=who.mention)
        return (IS_AWAY if "away" in asked and who.away else SOMEONE_ELSE)(name=who.mention)

    def _word(self, node: ast.expr) -> Word | None:
        question = question_in(node)
        is_hidden = dotted_name(node) in self._rules.dimension
        return WORDS.get(question.name) if question and not is_hidden else None

    def _label(self, node: ast.expr) -> Phrase | None:
        """The label of what a call such as `trait("shy")` asks about, if a label will do."""
        word, id, question = self._word(node), _argument(node), question_in(node)
        if self._third_party(node):
            return None
        if question and (rule := self._rules.tables.attributes.get(question.name)):
            return (
                label_of("attribute", question.name, rule.label)
                if isinstance(rule.start, bool)
                else None
            )
        flag = self._rules.tables.flags.get(id or "") if word is WORDS["flag"] else None
        if id and flag and flag.label and isinstance(flag.start, bool):  # An id could spoil a plot.
            return label_of("flag", id, flag.label)
        if word and id and not word.unmet and word.takes[0] in self._rules.labels:
            return self._rules.label(word.takes[0], id)
        return None

    def _noun(self, node: ast.expr) -> Phrase | None:
        """What to call a number that the player can be shown."""
        rules, word, question = self._rules, self._word(node), question_in(node)
        name, noun = question.name if question else "", word.noun() if word and word.noun else None
        if name in rules.dimension and not word:
            noun = rules.dimension[name].noun
        elif name in rules.tables.attributes:
            noun = noun_of("attribute", name, rules.labels["attribute"][name])
        elif name == "flag" and (id := _argument(node)) in rules.names.of("number flag"):
            noun = noun_of("flag", id, rules.labels["flag"][id])
        who = self._third_party(node)
        return SOMEONES(what=noun, name=who.mention) if noun and who else noun


def _argument(node: ast.expr) -> str:
    match node:
        case ast.Call(args=[ast.Constant(value=str() as id) | ast.Name(id=id)]):
            return id
    return ""


def _excludes_zero(op: ast.cmpop, wanted: Any) -> bool:
    """Whether a comparison on a count asks for at least one."""
    if isinstance(op, ast.Eq | ast.NotEq):
        return bool(wanted) == isinstance(op, ast.Eq)
    if isinstance(op, ast.In | ast.NotIn):
        return all(wanted) == isinstance(op, ast.In)
    return isinstance(op, ast.Gt | ast.GtE)


def _joined(joint: Template, phrases: list[Phrase]) -> Phrase:
    return reduce(lambda a, b: joint(first=a, second=b), list(dict.fromkeys(phrases))[:4])


def _threshold(what: Phrase, now: int, op: ast.cmpop, bound: float) -> Phrase | None:
    if isinstance(op, ast.Gt | ast.GtE):
        least = ceil(bound) if isinstance(op, ast.GtE) else floor(bound) + 1
        return AT_LEAST(what=what, amount=least, now=now) if now < least else None
    most = floor(bound) if isinstance(op, ast.LtE) else ceil(bound) - 1
    return AT_MOST(what=what, amount=most, now=now) if now > most else None
