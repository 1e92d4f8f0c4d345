"""Names each of someone's relatives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from heartstrings.model.character import Character, by_serial
from heartstrings.rules.families import LIVES, RELATIONS
from heartstrings.rules.phrases import Template

_BY_PRONOUNS = {
    relation: {"she": Template(hers, LIVES), "he": Template(his, LIVES)}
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


def family_view(who: Character) -> list[Relative]:
    """The living and the dead of someone's family, closest first."""
    return [
        Relative(each.id, relation, relation_label(relation, each), each.present)
        for each, relation in relatives(who).items()
        if each.presence in ("present", "dead")
    ]


def relatives(who: Character) -> dict[Character, str]:
    """Each relative's relation, closest first, whether or not they are in the world."""
    found: dict[Character, str] = {}
    for relation, people in _relations(who):
        for each in sorted(people, key=by_serial):
            if each is not who:
                found.setdefault(each, relation)
    return found


def relation_between(who: Character, other: Character) -> str:
    """What the other is to someone, or "". It looks no further than it has to."""
    if other is who or not (other.parents or other.children or other.spouses or who.kin):
        return ""
    return next((relation for relation, people in _relations(who) if other in people), "")


def close_kin(who: Character) -> list[Character]:
    """Someone's parents, children and siblings who are in the world."""
    close = {*who.parents, *who.children, *_siblings([who])}
    return sorted((each for each in close if each.present), key=by_serial)


def _relations(who: Character) -> Iterator[tuple[str, Iterable[Character]]]:
    parents, children = who.parents, who.children
    yield "spouse", (spouses := _spouses([who]))
    yield "parent", parents
    yield "child", children
    siblings = _siblings([who])
    yield "sibling", [each for each in siblings if set(each.parents) == set(parents)]
    yield "half_sibling", siblings
    yield "grandparent", (grandparents := _parents(parents))
    yield "grandchild", (grandchildren := _children(children))
    yield "great_grandparent", _parents(grandparents)
    yield "great_grandchild", _children(grandchildren)
    yield "aunt_or_uncle", (aunts := _siblings(parents))
    yield "niece_or_nephew", _children(siblings)
    yield "cousin", _children(aunts)
    step_parents = [spouse for each in parents for spouse in each.spouses_in_the_time_of(who)]
    yield "step_parent", step_parents
    yield "step_child", _step_children(who)
    yield (
        "step_sibling",
        [
            child
            for each in parents
            for child in _step_children(each)
            if set(child.parents) & set(step_parents)
        ],
    )
    yield "parent_in_law", _parents(spouses)
    yield "child_in_law", _spouses(children)
    yield "sibling_in_law", _siblings(spouses) + _spouses(siblings)
    yield "former_spouse", who.former_spouses
    yield "kin", who.kin


def _parents(people: Iterable[Character]) -> list[Character]:
    return [parent for each in people for parent in each.parents]


def _children(people: Iterable[Character]) -> list[Character]:
    return [child for each in people for child in each.children]


def _step_children(who: Character) -> list[Character]:
    return [
        c for each in who.spouses for c in each.children if each in who.spouses_in_the_time_of(c)
    ]


def _siblings(people: Iterable[Character]) -> list[Character]:
    return [child for each in people for child in _children(each.parents) if child is not each]


def _spouses(people: Iterable[Character]) -> list[Character]:
    """The spouses of these people, including those whose marriage a death ended."""
    return [one for each in people for one in each.spouses if one not in each.former_spouses]
