"""Between whom romance is possible. Every source of romance asks here."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.kinship import are_related
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.families import LIVES
from heartstrings.rules.phrases import Template

NO_ROMANCE = Template("Romance is not possible here")
TOO_YOUNG = Template("{name} is too young for romance")
RELATED = Template("{name} and {other} are family")
NOT_ATTRACTED = Template("{name} does not feel that way about {other}, but there can be friendship")
NOT_ATTRACTED_TO_YOU = Template(
    "{name} does not feel that way about you, but there can be friendship"
)
MOURNING = Template("{name} is still in mourning", LIVES)


def is_adult(engine: Engine, who: Character) -> bool:
    """Whether someone is in an adult stage of life, or has no age."""
    return who.age not in engine.rules.stages.minor_ages


def is_infant(engine: Engine, who: Character) -> bool:
    """Whether someone is too young to follow what is said and done."""
    return who.age is not None and who.age < engine.rules.tables.stories.min_age


def involves_child(engine: Engine, a: Character, b: Character) -> bool:
    """Whether either is no adult, or is played by someone who may not be."""
    return a.minor or b.minor or not (is_adult(engine, a) and is_adult(engine, b))


def is_attracted(who: Character, toward: Character) -> bool:
    """Whether the other is of a gender that attracts someone. One of no gender may be."""
    genders = who.attracted_to
    return genders is None or toward.gender in genders or (bool(genders) and not toward.gender)


def is_open_to_romance(engine: Engine, who: Character) -> bool:
    """Whether someone could have a romance with anyone at all."""
    return who.romanceable and engine.rules.settings.romance and is_adult(engine, who)


def romance_barrier(engine: Engine, who: Character, toward: Character) -> str:
    """Why one can feel no romance for the other, whatever bonds they have; "" if they can."""
    barrier = _barrier(engine, who, toward)
    if barrier is TOO_YOUNG:
        return TOO_YOUNG(name=(toward if is_adult(engine, who) else who).mention)
    if barrier is NOT_ATTRACTED:
        if toward.player:
            return NOT_ATTRACTED_TO_YOU(name=who.mention)
        return NOT_ATTRACTED(name=who.mention, other=toward.mention)
    if barrier is RELATED:
        return RELATED(name=who.mention, other=toward.mention)
    return barrier() if barrier else ""


def is_platonic(engine: Engine, who: Character, toward: Character) -> bool:
    """Whether romance is shut off now."""
    if who.minor or toward.minor:  # Not in `_barrier`, or a false alarm would end a marriage.
        return True
    if who.kin and toward.kin and (toward in who.kin or not who.kin.isdisjoint(toward.kin)):
        return are_kin(engine, who, toward) or _barrier(engine, who, toward) is not None
    return _barrier(engine, who, toward) is not None


def are_kin(engine: Engine, a: Character, b: Character) -> bool:
    """Whether two are family. A relative in common counts, but not for a couple, or their child."""
    if b in a.kin or are_related(engine, a, b):
        return True
    is_couple = a.ties.get(b, 0) & engine.rules.bonds.romantic
    return not is_couple and any(not {a, b} <= {*each.parents} for each in a.kin & b.kin)


def why_platonic(engine: Engine, who: Character, toward: Character) -> str:
    """Why romance is shut off for a platonic pair, in words for the player."""
    return romance_barrier(engine, who, toward) or NO_ROMANCE()


def courting_refusal(engine: Engine, actor: Character, target: Character) -> str:
    """Why one will not court another who could feel romance for them; "" if they will."""
    if not is_attracted(actor, target):
        return why_platonic(engine, actor, target)
    for each in actor, target:
        if each.waits_until and each.waits_until > engine.clock.day and not each.player:
            return MOURNING(name=each.mention)
    return ""


def fitting_emotion(engine: Engine, pair: Pair, emotion: str) -> str:
    """The emotion, or in place of a romantic one where either is no adult, its fallback."""
    if pair.platonic and involves_child(engine, pair.who, pair.toward):
        return engine.rules.platonic_emotions.get(emotion, emotion)
    return emotion


def _barrier(engine: Engine, who: Character, toward: Character) -> Template | None:
    rules = engine.rules
    minor_ages = rules.stages.minor_ages
    if who.age in minor_ages or toward.age in minor_ages:
        return TOO_YOUNG
    if not (who.romanceable and toward.romanceable and rules.settings.romance):
        return NO_ROMANCE
    if who.attracted_to is not None and not is_attracted(who, toward):
        return NOT_ATTRACTED
    return RELATED if (who.parents or toward.parents) and are_related(engine, who, toward) else None


def why_no_courting(engine: Engine, a: Character, b: Character) -> str:
    """Why two cannot share something romantic, which takes both of them; "" if they can."""
    for who, toward in (a, b), (b, a):
        if is_platonic(engine, who, toward):
            return why_platonic(engine, who, toward)
    return courting_refusal(engine, b, a)
