"""Death, grief, and what is kept of the dead."""

from heartstrings.engine import population
from heartstrings.engine.compiled.activity import Result
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.deeds.unmet_conditions import HAS_DIED
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import relatives
from heartstrings.engine.news.life_stories import add_to_stories, minor_events
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.pairs.appraisal import show_reaction
from heartstrings.engine.pairs.bonds import bonded, bonds_between, bonds_of
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import drop, edit, edit_all, pair_of
from heartstrings.engine.pairs.values import values_of
from heartstrings.model.character import Character, by_serial
from heartstrings.model.clock import DAY, NEVER
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Pair
from heartstrings.rules.conditions.compiler import Compiled
from heartstrings.rules.names import DIED
from heartstrings.rules.phrases import REASON, Template, plain
from heartstrings.rules.topics import DETAILS
from heartstrings.systems.bonds.changes import FORMER, end
from heartstrings.systems.bonds.marriage import note_death
from heartstrings.systems.life.events import CharacterDied
from heartstrings.systems.life.homes import house_orphans

GRIEF = Template("Grief", "grief")

_BEREAVED = ("spouse", "parent", "child", "sibling", "half_sibling")
_KEPT_HISTORY = 3

Griefs = list[tuple[Compiled[bool] | None, int, Result]]


@compiled_once
def griefs(rules: CompiledRules) -> Griefs:
    """Each of the rules' ways to grieve: its condition, its days and its result."""
    return [
        (
            rules.condition(rule.when),
            rule.days,
            rules.result(rule, Cause("grief", str(index)), plain(REASON, rule.label) or GRIEF()),
        )
        for index, rule in enumerate(rules.tables.life.grief)
    ]


def die(engine: Engine, who: Character, cause: str) -> str:
    """Kills a character, or returns a refusal if they are already dead."""
    if not who.present:
        return HAS_DIED(name=who.mention)
    happening = engine.happen(DIED, cause, "" if who.age is None else str(who.age), who, None)
    make_news(engine, happening, engine.rules.tables.life.notability)
    family = relatives(who)
    partners = bonded(who, engine.rules.bonds.romantic)
    bereaved = [each for each, relation in family.items() if relation in _BEREAVED and each.present]
    add_to_stories(engine, happening, dict.fromkeys([who, *bereaved, *partners]))
    concerns_player = any(each.player for each in (*who.ties, *who.pairs, *family))
    engine.emit(CharacterDied(who.id, cause), concerns_player or not who.crowd)
    for mourner in sorted({*who.felt_by, *who.ties, *family}, key=by_serial):
        if mourner.present:
            _grieve(engine, pair_of(engine, mourner, who), happening)
    for partner in partners:
        _start_mourning(engine, partner)
    house_orphans(engine, who)
    note_death(engine, who)
    _end_bonds(engine, who)
    settle(engine)
    _remove_from_world(engine, who)
    return ""


def fold_the_dead(engine: Engine) -> None:
    """Trims the stories and pairs of the long dead, and in the end forgets the crowd's dead."""
    life, year = engine.rules.tables.life, engine.rules.settings.days_per_year * DAY
    for each in engine.dead():
        years = (engine.clock.now - (each.died or 0)) // year
        if years >= life.forget_years and each.crowd:
            _forget(engine, each)
        elif years == life.fold_years:
            minor = minor_events(engine, each.story)
            each.story = tuple(event for event in each.story if event not in minor)
            for pair in list(each.felt_by.values()):
                if pair.crowd and engine.rules.story_memories.isdisjoint(pair.memories):
                    drop(engine, pair)
                elif not pair.with_player:
                    del edit(engine, pair).history[:-_KEPT_HISTORY]


def _grieve(engine: Engine, pair: Pair, death: Happening) -> None:
    for holds, days, result in griefs(engine.rules):
        if holds is None or holds(pair.values, pair, engine):
            mourner = pair.who
            mourner.grieves_until = max(mourner.grieves_until, engine.clock.day + days)
            death.learn(mourner)
            apply_effects(action := Action(engine, pair, result, death))
            engine.changed(DETAILS, mourner)
            for player in engine.players if days else ():
                if player in mourner.pairs:
                    show_grief(engine, mourner.pairs[player], action.emotion)
            return


def show_grief(engine: Engine, pair: Pair, emotion: str) -> None:
    """Starts a reaction that lasts until the next interaction, or else as long as the grief."""
    if emotion and pair.who.grieves_until > engine.clock.day:
        show_reaction(engine, edit(engine, pair), emotion)
        pair.reaction_ends = engine.clock.start_of(pair.who.grieves_until)


def _start_mourning(engine: Engine, widow: Character) -> None:
    widow.waits_until = engine.clock.day + engine.rules.tables.life.widow_days
    for kind in engine.rules.bonds.all:
        if kind.romantic:
            widow.bond_ready[kind.index] = max(widow.bond_ready[kind.index], widow.waits_until)


def _end_bonds(engine: Engine, dead: Character) -> None:
    """What a bond added to someone's feelings stays. The dead keep theirs only toward players."""
    for other in sorted(dead.ties, key=by_serial):
        ends = ((other, dead), (dead, other)) if other.player else ((other, dead),)
        for who, toward in ends:
            pair = edit(engine, pair_of(engine, who, toward))
            for _, kind, _ in bonds_between(engine, who, toward):
                if added := kind.adds(pair.bonds):
                    shift(engine, pair, Cause(FORMER, kind.id), added)
    last = [pair for pair in dead.pairs.values() if pair.toward.player]
    for pair in list(dead.pairs.values()):
        drop(engine, pair)
    for bond in bonds_of(engine, dead):
        end(engine, bond, DIED, quiet=True)
    for pair in last:
        pair.reaction, pair.reaction_ends, pair.feelings, pair.felt = "", NEVER, (), ()
        pair.values, pair.chat = values_of(engine, pair), None
        engine.dormant_pairs.append(pair)


def _remove_from_world(engine: Engine, dead: Character) -> None:
    """What others feel no longer decays. Chats go, as `forget` could no longer reach them."""
    edit_all(engine, dead.felt_by.values())
    for pair in dead.felt_by.values():
        pair.idle_since = pair.chat = None
    for pair in engine.dormant_pairs:
        if pair.toward is dead:
            pair.idle_since = pair.chat = None
    for pair in list(dead.pairs.values()):
        drop(engine, pair)
    dead.died = engine.clock.now
    population.take_out(engine, dead, "dead")
    engine.other_ids[dead.id] = dead
    dead.location = ""
    population.presence_changed(engine, *dead.ids)


def _forget(engine: Engine, dead: Character) -> None:
    for pair in list(dead.felt_by.values()):
        drop(engine, pair)
    engine.dormant_pairs = [p for p in engine.dormant_pairs if dead not in (p.who, p.toward)]
    dead.presence, dead.died, dead.story = "removed", None, ()
    dead.spouses = dead.former_spouses = dead.marriage_ends = ()
    dead.set_parents(())
    del engine.other_ids[dead.id]
    population.let_go(engine, dead)
    engine.ancestries.clear()
