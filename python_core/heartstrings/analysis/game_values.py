"""Which values a game's scripts set, and what the rules' conditions compare them with."""

import ast
from collections import defaultdict

from heartstrings.analysis.written import conditions_in
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.tables.variables import ArgValue

Key = tuple[str, str]
"""A word, or `ATTRIBUTE`, with the id that it reads."""


class GameValues:
    """The flags, attributes, memories and args that are the game's to give.

    Attributes:
        given: What some result gives. Spending alone does not count.
        compared: For each flag, attribute and arg, values on both sides of each comparison with it.
    """

    def __init__(self, rules: CompiledRules) -> None:
        self._tables = tables = rules.tables
        effects = (effect for result in rules.results.values() for effect in result.effects)
        self.given = {
            change[:2]
            for effect in dict.fromkeys(effects)
            for change in effect.can_change() or ()
            if not (change.adds and int(change.to or 0) < 0)
            if change.word != "remembers" or change.to
        }
        self.given |= {(ATTRIBUTE, id) for c in tables.characters.values() for id in c.attributes}
        self.given |= {(ATTRIBUTE, id) for id, each in tables.attributes.items() if each.one_of}
        self.compared: dict[Key, dict[ArgValue, None]] = defaultdict(dict)
        for text in dict.fromkeys(text for _, text in conditions_in(tables, rules.names)):
            for node in ast.walk(parse(text)) if text.strip() else ():
                self._note(node)

    def is_set_by_game(self, word: str, id: str) -> bool:
        """Whether a flag, an attribute or a memory is declared so, or no rule gives it."""
        tables = self._tables
        if word == "remembers":
            return id in tables.memories and (word, id) not in self.given
        rule = (tables.attributes if word == ATTRIBUTE else tables.flags).get(id)
        if rule and rule.set_by_game is not None:
            return rule.set_by_game
        return (word, id) not in self.given

    def _note(self, node: ast.AST) -> None:
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else [node]
        written = [c for side in sides for c in getattr(side, "elts", [side])]
        values = [c.value for c in written if isinstance(c, ast.Constant)]
        for key in filter(None, map(self.key_of, sides)):
            if isinstance(self._start(key), bool):
                self.compared[key] |= dict.fromkeys((False, True))
            for value in values:
                if isinstance(value, str):
                    self.compared[key][value] = None
                elif type(value) is int:
                    self.compared[key] |= dict.fromkeys((value - 1, value, value + 1))

    def key_of(self, node: ast.AST) -> Key | None:
        """The flag, arg or attribute that a node reads, if any."""
        if not (question := question_in(node)):
            return None
        if question.args and question.name in ("flag", "arg"):
            return question.name, str(argument_of(question.args[0]))
        return (ATTRIBUTE, question.name) if question.name in self._tables.attributes else None

    def _start(self, key: Key) -> object:
        kind = "attribute" if key[0] == ATTRIBUTE else key[0]
        return self._tables.names.starts[kind].get(key[1], False)


@compiled_once
def game_values(rules: CompiledRules) -> GameValues:
    """The cached `GameValues`. A world must have been made first, so that all is compiled."""
    return GameValues(rules)
