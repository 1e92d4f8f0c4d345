"""A lie travels as any rumour does, until it reaches someone who knows better."""

from heartstrings.engine.compiled.activity import SUCCESS, Activity, Result
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.deeds.pipeline import new_deed
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.knowledge import knowledge_changed, learn
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.pairs.hurts import mend
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.records import edit, pair_of
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause
from heartstrings.rules.names import LIE
from heartstrings.rules.phrases import REASON, Template, plain
from heartstrings.rules.tables import activities as tables
from heartstrings.systems.gossip.events import LieExposed
from heartstrings.systems.gossip.rumour import RUMOURS, Rumour

LYING = f"{LIE}:"
"""The id of the deed of having lied."""
LIED_TO = "lied_to"
CAUGHT = Template("Caught in a lie", "gossip")
SLANDER = Template("Was lied about", "gossip")
LIED_ABOUT = Template("{actor} lied about {target}", "gossip")
_NOTABILITY = 6


@compiled_once
def lying_of(rules: CompiledRules) -> Activity:
    """The deed that an exposed liar is known for, with its two results."""
    stories, nothing = rules.tables.stories, tables.Result.model_construct()
    slandered, lied_to = stories.slandered or nothing, stories.lied_to or nothing
    results = {
        SUCCESS: (slandered, plain(REASON, slandered.label) or SLANDER()),
        LIED_TO: (lied_to, plain(REASON, lied_to.label) or CAUGHT()),
    }
    terms = tables.Terms.model_construct(tags=[LIE], notability=_NOTABILITY)
    rules.deeds[LYING] = lying = rules.activity(LYING, CAUGHT(), terms, results)
    lying.results[SUCCESS].told = slandered.told or LIED_ABOUT()
    return lying


def true_deeds(
    engine: Engine, actor: Character, name: str, target: Character | None
) -> list[Happening]:
    """The recent times that someone really did this to that target, as far as anyone noticed."""
    deeds = engine.news.by_actor.get((actor, name), ())
    return [
        each for each in deeds if each.target is target and each.subject == name and not each.liar
    ]


def knows_better(engine: Engine, who: Character, lie: Happening) -> bool:
    """Whether someone sees through a lie: the accused, the target, or a witness of the liar."""
    if who is lie.actor or who is lie.target:
        return True
    own = true_deeds(engine, lie.liar, lie.subject, lie.target) if lie.liar else ()
    return any(each.known_by and each.known_by.get(who, who) is None for each in own)


def expose(engine: Engine, tellings: list[Rumour], exposer: Character) -> None:
    """Clears the accused with all who believed it, and makes the liar pay.

    Each day on which the liar told it has a rumour of its own.
    """
    lie, lying = tellings[0].happening, lying_of(engine.rules)
    accused, liar = lie.actor, lie.liar
    believers: list[Character] = []
    for rumour in tellings:
        told = [each for each in rumour.happening.known_by or () if each.present]
        for who in told:
            knowledge_changed(engine, lie, who)
            _take_back(engine, who, rumour)
        rumour.happening.known_by = None
        engine.rows(RUMOURS).drop(rumour)
        believers += told
    if liar is None or not liar.present:
        return
    engine.emit(LieExposed(exposer.id, liar.id), liar.player or accused.player)
    happening = new_deed(engine, lying, SUCCESS, liar, accused)
    make_news(engine, happening, _NOTABILITY)
    known = engine.news.add_noticed(happening)
    for who in dict.fromkeys([exposer, *believers, accused]):
        if who is not accused:
            learn(engine, known, who, None if who is exposer else exposer)
        if not who.player:
            result: Result = lying.results[SUCCESS if who is accused else LIED_TO]
            if result.effects:
                apply_effects(Action(engine, pair_of(engine, who, liar), result, happening))


def _take_back(engine: Engine, who: Character, rumour: Rumour) -> None:
    lie, dimensions = rumour.happening, engine.rules.dimension
    if (pair := who.pairs.get(lie.actor)) is None:
        return
    edit(engine, pair)
    pair.memories = {id: source for id, source in pair.memories.items() if source is not lie}
    moved = dict(rumour.believed).get(who, ())
    if back := tuple((dimensions[id].index, -amount) for id, amount in moved if id in dimensions):
        mend(engine, pair, back)
        shift(engine, pair, Cause("cleared", lie.subject, lie.detail, lie.target), back)
