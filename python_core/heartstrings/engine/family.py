"""Names each of someone's relatives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from heartstrings.engine.engine import Engine
from heartstrings.engine.kinship import children_of, in_family_tree
from heartstrings.model.character import Character, by_serial
from heartstrings.rules.families import RELATIONS
from heartstrings.rules.phrases import Template

People = list[Character]

_BY_PRONOUNS = {
    relation: {"she": Template(hers), "he": Template(his)}
    for relation, hers, his in (
        ("spouse", "Wife", "Husband"),
        ("parent", "Mother", "Father"),
        ("child", "Daughter", "Son"),
        ("sibling", "Sister", "Brother"),
        ("half_sibling", "Half-sister", "Half-brother"),
        ("grandparent", "Grandmother", "Grandfather"),
        ("grandchild", "Granddaughter", "Grandson"),
        ("great_grandparent", "Great-grandmother", "Great-grandfather"),
        ("great_grandchild", "Great-granddaughter", "Great-grandson"),
        ("aunt_or_uncle", "Aunt", "Uncle"),
        ("niece_or_nephew", "Niece", "Nephew"),
        ("step_parent", "Stepmother", "Stepfather"),
        ("step_child", "Stepdaughter", "Stepson"),
        ("step_sibling", "Stepsister", "Stepbrother"),
        ("parent_in_law", "Mother-in-law", "Father-in-law"),
        ("child_in_law", "Daughter-in-law", "Son-in-law"),
        ("sibling_in_law", "Sister-in-law", "Brother-in-law"),
        ("former_spouse", "Former wife", "Former husband"),
    )
}


@dataclass(slots=True)
class Relative:
    """A member of someone's family.

    Attributes:
        who: The relative's id.
        relation: Their relation to the character, such as "parent" or "half_sibling".
        label: The relation, in words for the player.
        alive: False if they have died.
    """

    who: str
    relation: str
    label: str
    alive: bool


def relation_label(relation: str, relative: Character) -> str:
    """Such as "Mother", "Father" or "Parent", by the relative's pronouns."""
    return _BY_PRONOUNS.get(relation, {}).get(relative.pronouns, RELATIONS[relation])()


def family_view(engine: Engine, who: Character) -> list[Relative]:
    """The living and the dead of someone's family, closest first."""
    return [
        Relative(each.id, relation, relation_label(relation, each), each.present)
        for each, relation in relatives(engine, who).items()
        if each.presence in ("present", "dead")
    ]


def relatives(engine: Engine, who: Character) -> dict[Character, str]:
    """Each relative's relation, closest first, whether or not they are in the world."""
    found: dict[Character, str] = {}
    for relation, people in _Tree(engine).relations(who):
        for each in sorted(people, key=by_serial):
            if each is not who:
                found.setdefault(each, relation)
    return found


def close_kin(engine: Engine, who: Character) -> People:
    """Someone's parents, children and siblings who are in the world."""
    tree = _Tree(engine)
    close = {*tree.parents([who]), *tree.children([who]), *tree.siblings([who])}
    return sorted((each for each in close if each.present), key=by_serial)


class _Tree:
    """Each step leads from some people to their relatives of one kind."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def relations(self, who: Character) -> Iterator[tuple[str, People]]:
        spouses, parents = self.spouses([who]), self.parents([who])
        children, siblings = self.children([who]), self.siblings([who])
        grandparents, grandchildren = self.parents(parents), self.children(children)
        aunts = self.siblings(parents)
        step_parents = self._named(id for each in parents for id in each.spouses)
        yield "spouse", spouses
        yield "parent", parents
        yield "child", children
        yield "sibling", [each for each in siblings if set(each.parents) == set(who.parents)]
        yield "half_sibling", siblings
        yield "grandparent", grandparents
        yield "grandchild", grandchildren
        yield "great_grandparent", self.parents(grandparents)
        yield "great_grandchild", self.children(grandchildren)
        yield "aunt_or_uncle", aunts
        yield "niece_or_nephew", self.children(siblings)
        yield "cousin", self.children(aunts)
        yield "step_parent", step_parents
        yield "step_child", self.children(self._named(who.spouses))
        yield "step_sibling", self.children(step_parents)
        yield "parent_in_law", self.parents(spouses)
        yield "child_in_law", self.spouses(children)
        yield "sibling_in_law", self.siblings(spouses) + self.spouses(siblings)
        yield "former_spouse", self._named(who.former_spouses)
        yield "kin", list(who.kin)

    def parents(self, people: People) -> People:
        return self._named(id for each in people for id in each.parents)

    def children(self, people: People) -> People:
        return [child for each in people for child in children_of(self._engine, each)]

    def siblings(self, people: People) -> People:
        by_parent = self._engine.families.children
        # While someone's bonds are tried out, they are not yet among their parents' children.
        return [
            child
            for each in people
            for id in each.parents
            for child in by_parent.get(id, ())
            if child is not each
        ]

    def spouses(self, people: People) -> People:
        """Those who are married to them, or were until one of the two died."""
        return self._named(id for c in people for id in c.spouses if id not in c.former_spouses)

    def _named(self, ids: Iterable[str]) -> People:
        return [found for id in ids if (found := in_family_tree(self._engine, id))]
