"""Translates conditions into formulas.

Whatever has no exact form here becomes a variable of its own that may be true or false. That
can only make more seem possible, so what is found impossible is impossible.
"""

import ast
import operator
from collections.abc import Iterable
from functools import cache

from heartstrings.analysis.proofs.clock import ClockTerms
from heartstrings.analysis.proofs.formulas import (
    ARITHMETIC,
    ENDLESS,
    FUNCTIONS,
    Form,
    Formula,
    Group,
    LessThan,
    Range,
    Term,
    Variable,
    combined,
    constant,
    corners,
    holds,
    joined,
    negated,
    term_of,
    within,
)
from heartstrings.engine.compiled.effect import ATTRIBUTE, VALUE
from heartstrings.rules import Rules
from heartstrings.rules.calendar import minute_of_day
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import Question, question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.conditions.words import (
    COUNT_PEOPLE,
    DATE,
    OTHER,
    OVER_PEOPLE,
    SELF,
    TIME,
    WORDS,
    Word,
    type_of,
)
from heartstrings.rules.tables.stories import Storylet
from heartstrings.systems.storylets.compiled import sequels_of


class Logic:
    """Translates the conditions of one set of rules.

    Attributes:
        ranked: The states, in the order in which they are tried.
        values: The variable for each dimension.
        single_plays: The storylets of which `times` and `chose` never see more than one play.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.values = {
            name: Variable(name, "number", (rule.min, rule.max), VALUE, name)
            for name, rule in rules.dimensions.items()
        }
        self.clock = ClockTerms(rules)
        self.single_plays = {id for id in plays_once(rules) if _is_one_record(rules.storylets[id])}
        self._of_part = cache(self._truth)
        self._of_texts = cache(lambda texts: self.all_of(parse(t) for t in texts if t.strip()))
        self.ranked = sorted(rules.states, key=lambda state: -rules.states[state].priority)
        self.matches = {
            name: self.condition(state.when, state.requires) for name, state in rules.states.items()
        }
        self._misses = [negated(self.matches[state]) for state in self.ranked]

    def condition(self, *texts: str) -> Formula:
        """That all of these hold."""
        return self._of_texts(texts)

    def all_of(self, parts: Iterable[ast.expr]) -> Formula:
        """That all of these parts of conditions hold."""
        return joined(True, map(self._of_part, parts))

    def span(self, node: ast.expr) -> Range | None:
        """All that a part of a condition can be, whatever the game does; None for no number."""
        term = self._number(node)
        return term.span({each: each.bounds for each in term.variables}) if term else None

    def under_one(self, formula: str) -> Formula:
        """That a formula gives less than 1."""
        return self._compare(parse(formula), ast.Lt(), ast.Constant(1))

    def entry(self, state: str) -> Formula:
        """What holds whenever a state begins. Margins only ever delay that."""
        return joined(True, [self.matches[state], *self._misses[: self.ranked.index(state)]])

    def _truth(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant() | ast.Name(id="true" | "false"):
                return bool(_literal(node))
            case ast.BoolOp(op=op, values=parts):
                return joined(isinstance(op, ast.And), map(self._of_part, parts))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return negated(self._truth(operand))
            case ast.Compare(left=left, ops=ops, comparators=rights):
                return joined(True, map(self._compare, [left, *rights], ops, rights))
        variable = self._variable(node, "truth")
        if variable.word == "chose" and isinstance(node, ast.Call):
            return self._chose(variable, str(argument_of(node.args[1])))
        return holds(variable)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Formula:
        if isinstance(right, ast.IfExp):
            test = self._truth(right.test)
            ways = (test, right.body), (negated(test), right.orelse)
            # After `time`, a number is read as a time only if it stands alone.
            sums = ((when, ast.UnaryOp(ast.UAdd(), then)) for when, then in ways)
            return joined(False, (joined(True, [t, self._compare(left, op, n)]) for t, n in sums))
        if isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            choices = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
            same = joined(False, (self._equal(left, choice) for choice in choices))
            return same if isinstance(op, ast.Eq | ast.In) else negated(same)
        a, b = self._number(self._beside(right, left)), self._number(self._beside(left, right))
        if a is None or b is None:
            return holds(Variable(ast.unparse(ast.Compare(left, [op], [right]))))
        strict = isinstance(op, ast.Lt | ast.Gt)
        return (
            LessThan(a, b, strict) if isinstance(op, ast.Lt | ast.LtE) else LessThan(b, a, strict)
        )

    def _equal(self, left: ast.expr, right: ast.expr) -> Formula:
        if _literal(left) is not None:
            left, right = right, left
        literal, source = _literal(right), ast.unparse(ast.Compare(left, [ast.Eq()], [right]))
        types = self._type(left), self._type(right)
        if types[0] == "truth" and isinstance(literal, bool):
            return self._truth(left) if literal else negated(self._truth(left))
        if types[0] in ("text", "flag") and literal is not None:
            return self._has(left, literal)
        a, b = self._number(left), self._number(self._beside(left, right))
        # A flag that holds text is 0 in a sum, yet equal to no number.
        if not (a and b) or "flag" in types:
            return holds(Variable(source))
        return Group(True, (LessThan(a, b, False), LessThan(b, a, False)))

    def _has(self, node: ast.expr, literal: object) -> Formula:
        """The formula that a text word or a flag equals a literal."""
        variable = self._variable(node, "equals")
        if variable.word == "band" and literal and not variable.who:
            return self._in_band(variable.subject, str(literal))
        if (dated := self.clock.named(variable.word, literal)) is not None:
            return dated
        source = f"{variable.source} == {literal!r}"
        has = holds(variable._replace(source=source, literal=literal, one_of=variable.source))
        if type(literal) is int:
            number = term_of(self._variable(node, "number"))
            return joined(True, [has, within(number, literal, literal)])
        return has

    def _in_band(self, dimension: str, band: str) -> Formula:
        bands, value = self.rules.dimensions[dimension].bands, term_of(self.values[dimension])
        lowest = bands[band].min
        later = [each.min for name, each in bands.items() if (each.min, name) > (lowest, band)]
        ends = (LessThan(value, constant(end), True) for end in later)
        return joined(True, [LessThan(constant(lowest), value, False), *ends])

    def _number(self, node: ast.expr) -> Term | None:
        match node:
            case ast.Constant(value=int() | float() as value):
                return constant(value)
            case ast.Name(id=name) if name in self.values:
                return term_of(self.values[name])
            case ast.UnaryOp(op=ast.UAdd() | ast.USub() as op, operand=operand):
                sign = constant(-1 if isinstance(op, ast.USub) else 1)
                return combined(corners(operator.mul), [sign, self._number(operand)])
            case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
                return combined(ARITHMETIC[type(op)], [self._number(left), self._number(right)])
            case ast.Call(func=ast.Name(id=name), args=args) if name in FUNCTIONS:
                return combined(FUNCTIONS[name], list(map(self._number, args)))
        if self._type(node) not in ("number", "flag"):
            return None
        variable = self._variable(node, "number")
        return self.clock.terms.get(variable.word) or term_of(variable)

    def _beside(self, other: ast.expr, node: ast.expr) -> ast.expr:
        """A node as it is read beside another: after `time`, "18:30" is a number."""
        question, year = question_in(other), self.rules.names.year
        word, literal = question and self._word(question), _literal(node)
        if not word or word.holds not in (TIME, DATE) or literal is None:
            return node
        is_date = word.holds == DATE
        return ast.Constant(
            year.day_of_year(literal) if is_date else year.in_day(minute_of_day(literal))
        )

    def _word(self, question: Question) -> Word | None:
        """The word that a question uses; None for a dimension, an attribute or a count."""
        name, args, who, _ = question
        word = WORDS.get(name)
        if args is None and name in self.values:
            is_reached = word and (_name(who) == SELF or (who and word.is_about_a_person))
            return word if is_reached else None
        return None if args is None and name in self.rules.attributes else word

    def _type(self, node: ast.expr) -> str:
        """The type of a word, a value, an attribute or a count; "" for anything else."""
        if not (question := question_in(node)):
            return ""
        name, args, *_ = question
        if word := self._word(question):
            if args and word.takes == ("arg",):
                return type_of(self.rules.args[str(argument_of(args[0]))])
            return word.type
        if args is None and name in self.rules.attributes:
            return type_of(self.rules.attributes[name].start)
        numbers = self.values if args is None else (COUNT_PEOPLE, *OVER_PEOPLE)
        return "number" if name in numbers else ""

    def _variable(self, node: ast.expr, form: Form) -> Variable:
        """Different spellings of one question give the same variable."""
        if not (question := question_in(node)):
            return Variable(ast.unparse(node), form)
        if question.args is not None and question.name in (COUNT_PEOPLE, *OVER_PEOPLE):
            is_count = question.name == COUNT_PEOPLE
            least = 0 if is_count else -ENDLESS
            return Variable(ast.unparse(node), form, (least, ENDLESS), is_whole=is_count)
        name, args, who, toward = question
        if name == "feels" and args:
            return self._value(str(argument_of(args[1])), _asked_of(args[0], args[2]))
        word, asked = self._word(question), _asked_of(who, toward)
        if not word and name in self.values:
            return self._value(name, asked)
        ids = list(map(argument_of, args or ()))
        source = f"{asked}.{name}".lstrip(".") + f"({', '.join(map(repr, ids))})" * bool(ids)
        subject = str(ids[0]) if ids else "" if word else name
        variable = Variable(
            source, form, word=name if word else ATTRIBUTE, subject=subject, who=asked
        )
        if form != "number":
            return variable
        if word:
            low, high = word.bounds(self.rules, *ids)
        else:
            low, high = map(self.rules.attributes[name].clamp, (-ENDLESS, ENDLESS))
        bounds = _for(asked, (max(low, -ENDLESS), min(high, ENDLESS)))
        is_whole = not word or (word.is_whole and word.takes != ("arg",))
        return variable._replace(bounds=bounds, is_whole=is_whole)

    def _value(self, dimension: str, who: str) -> Variable:
        own = self.values[dimension]
        source = f"{who}.{dimension}".lstrip(".")
        return own._replace(source=source, who=who, bounds=_for(who, own.bounds))

    def _chose(self, variable: Variable, choice: str) -> Formula:
        """A choice is made only in what has been played, and in a single play only one is."""
        storylet = variable.subject
        source = f"{variable.who}.played({storylet!r})".lstrip(".")
        played = variable._replace(source=source, word="played")
        one_of = source if storylet in self.single_plays else ""
        chose = variable._replace(subject=f"{storylet}:{choice}", literal=choice, one_of=one_of)
        return Group(True, (holds(played), holds(chose)))


def plays_once(rules: Rules) -> list[str]:
    """The storylets that no pair plays twice. A `next` passes over an implied `once`."""
    sequels = {id for rule in rules.storylets.values() for id in sequels_of(rule)}
    return [
        id
        for id, r in rules.storylets.items()
        if r.once
        or not (
            r.once is False
            or r.chained
            or id in sequels
            or any((r.daily_limit, r.weekly_limit, r.cooldown_minutes, r.cooldown_days))
        )
    ]


def _is_one_record(rule: Storylet) -> bool:
    """Whether `times` and `chose` see one pair's plays of it, and never several pooled."""
    is_pooled = rule.shared or bool(rule.who)
    if rule.is_alone or (rule.mutual and is_pooled):
        return False
    return rule.shared or len(rule.who) <= 1


def _asked_of(who: ast.expr | None, toward: ast.expr | None) -> str:
    first = "" if who is None or _name(who) == SELF else ast.unparse(who)
    if toward is None or _name(toward) == (SELF if first == OTHER else OTHER):
        return first
    return f"{first}.toward({ast.unparse(toward)})".lstrip(".")


def _for(who: str, bounds: Range) -> Range:
    """Widens bounds to include 0 for a third party, who may be missing and then reads as 0."""
    return bounds if who in ("", OTHER) else (min(bounds[0], 0), max(bounds[1], 0))


def _name(person: ast.expr | None) -> str | None:
    return None if person is None else person.id if isinstance(person, ast.Name) else ""


def _literal(node: ast.expr) -> object:
    if isinstance(node, ast.Name):
        return {"true": True, "false": False}.get(node.id)
    return node.value if isinstance(node, ast.Constant) else None
