"""Plans for what a result or the game sets: flags, attributes, memories, bonds and the like."""

from heartstrings.analysis.search.deeds import Option
from heartstrings.analysis.search.game import toward_arguments
from heartstrings.analysis.search.needs import Want
from heartstrings.analysis.search.planner import (
    LUCKY_DAYS,
    Fact,
    Planner,
    by_anything,
    declared,
    or_undeclared,
    plans_for,
    seen,
    town_acts,
)
from heartstrings.analysis.search.plans import (
    A_LITTLE,
    MILESTONE,
    NO_WAY,
    Plan,
    all_of,
    by_the_game,
    together,
    waiting,
)
from heartstrings.analysis.search.steps import Call
from heartstrings.analysis.search.word_plans.values import for_state
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.engine.effects.flags import SetValues
from heartstrings.model.character import Character
from heartstrings.rules.names import ACTOR, JEALOUSY, TARGET, heard_memory, state_memory


@plans_for("flag")
def _for_flag(planner: Planner, fact: Fact) -> Plan:
    call = Call("set_flag", (fact.subject, fact.want.example))
    return _or_by_the_game(planner, fact, declared(planner, fact, None, None), call)


@plans_for(ATTRIBUTE)
def _for_attribute(planner: Planner, fact: Fact) -> Plan:
    call = Call("set_attribute", (fact.who.id, fact.subject, fact.want.example))
    return _or_by_the_game(planner, fact, declared(planner, fact, fact.who, None), call)


def _or_by_the_game(planner: Planner, fact: Fact, options: list[Option], call: Call) -> Plan:
    tables, value = planner.engine.rules.tables, call.args[-1]
    if isinstance(value, str) and (wanted := planner.engine.find(value)):
        options = [_storing(each, fact.subject, wanted) for each in options]
    rule = (tables.flags if fact.leaf.word == "flag" else tables.attributes).get(fact.subject)
    if rule and type(value) is int and rule.clamp(value) == fact.want.now:
        return NO_WAY
    fits = fact.leaf.word == "flag" or (fact.who.present and type(value) is type(fact.want.now))
    if fits and planner.ways.values.is_set_by_game(fact.leaf.word, fact.subject):
        return by_the_game(call)
    return or_undeclared(planner, fact, planner.milestone(options, fact.want.gap))


def _storing(option: Option, variable: str, wanted: Character) -> Option:
    """Where a result stores its target or its actor, only the one who is wanted will do."""
    effects = option.way.result.effects if option.way.result else ()
    entries = (entry for each in effects if isinstance(each, SetValues) for entry in each.entries)
    stored = [value for _, id, value in entries if id == variable]
    for end, name in enumerate((TARGET, ACTOR)):
        if f"{{{name}}}" in stored:
            return option._replace(people=tuple(p for p in option.people if p[end] is wanted))
    return option


@plans_for("arg")
def _for_arg(planner: Planner, fact: Fact) -> Plan:
    value, usual = fact.want.example, planner.engine.rules.tables.args[fact.subject]
    fits = isinstance(value, str) == isinstance(usual, str)
    now = fact.want.now
    if not isinstance(usual, bool | str) and fits and min(usual, now) < value < max(usual, now):
        value = (value + now) / 2  # It overshot, so bisect.
    return Plan(A_LITTLE, given=((fact.subject, value),), is_instant=True) if fits else NO_WAY


@plans_for("remembers")
def _for_remembers(planner: Planner, fact: Fact) -> Plan:
    rules, who, toward, memory = planner.engine.rules, fact.who, fact.toward, fact.subject
    options = declared(planner, fact, who, toward)
    if fact.is_wanted and who is not toward:
        if planner.ways.values.is_set_by_game("remembers", memory) and who.present:
            return by_the_game(Call("remember", (who.id, memory, *toward_arguments(toward))))
        for id in (id for id in rules.state if state_memory(id) == memory):
            return for_state(planner, fact._replace(want=Want(None, values=(id,))))
        for id in (id for id in rules.activities if heard_memory(id) == memory):
            options = seen(planner, id, who, toward)
        if memory == JEALOUSY and not options and rules.tables.town.jealousy:
            return _for_jealousy(planner, who, toward)
    return or_undeclared(planner, fact, planner.milestone(options))


def _for_jealousy(planner: Planner, who: Character, toward: Character) -> Plan:
    """First a bond that makes them jealous, and then something romantic before their eyes."""
    rules = planner.engine.rules
    bonds = " or ".join(f"bond({each.id!r})" for each in rules.bonds.all if each.jealous)
    bonded = planner.condition(planner.ways.needs.of(bonds or "false"), planner.scope(who, toward))
    if bonded.cost:
        return bonded._replace(cost=bonded.cost + 2 * MILESTONE)
    romantic = (id for id, each in rules.activities.items() if each.romantic)
    return planner.milestone([each for id in romantic for each in seen(planner, id, who, toward)])


@plans_for("feeling")
def _for_feeling(planner: Planner, fact: Fact) -> Plan:
    plan = planner.milestone(declared(planner, fact, fact.who, fact.toward), fact.want.gap)
    days = planner.engine.rules.tables.feelings[fact.subject].days + 1
    return plan if fact.is_wanted else together([waiting(days), plan])


@plans_for("habit")
def _for_habit(planner: Planner, fact: Fact) -> Plan:
    plan = planner.milestone(declared(planner, fact, fact.who, fact.toward))
    if not fact.is_wanted:
        return by_anything(planner, fact)
    times = planner.engine.rules.settings.habit_count
    return plan._replace(moves=tuple(each._replace(repeats=times) for each in plan.moves))


@plans_for("bond", "bonds")
def _for_bond(planner: Planner, fact: Fact) -> Plan:
    toward = fact.toward if fact.leaf.word == "bond" else None
    want = Want(not fact.is_wanted, values=(fact.is_wanted,))
    options = planner.changing("bond", fact.subject, want, fact.who, toward)
    if not toward:  # It has to be with someone new, or with one who has it.
        kind = planner.engine.rules.bonds.by_id[fact.subject]
        tied = {each for each, ties in fact.who.ties.items() if ties & kind.out}
        options = [
            each._replace(
                people=tuple(p for p in each.people if tied.isdisjoint(p) == fact.is_wanted)
            )
            for each in options
        ]
    plan = planner.milestone(options)
    rule = planner.engine.rules.tables.bonds.get(fact.subject)
    if (
        rule
        and rule.chance
        and not plan.is_possible
        and town_acts(planner, fact.who, toward or fact.who)
    ):
        return waiting(LUCKY_DAYS, cost=10 * MILESTONE)
    is_the_games = rule and not (
        rule.chance or rule.kin or planner.ways.by_change.get(("bond", fact.subject))
    )
    if is_the_games and toward and fact.is_wanted and toward is not fact.who:
        call = Call("add_bond", (fact.who.id, fact.subject, toward.id))
        return by_the_game(call)._replace(cost=5 * MILESTONE)
    if rule and rule.ends_when and toward and not (fact.is_wanted or plan.is_possible):
        scope = planner.scope(fact.who, toward)
        return all_of([planner.condition(planner.need(rule.ends_when, scope), scope), waiting()])
    return plan


@plans_for("knows")
def _for_knows(planner: Planner, fact: Fact) -> Plan:
    engine, who, id = planner.engine, fact.who, fact.subject
    if not fact.is_wanted or not who.present:
        return NO_WAY
    knowing = [c for c in engine.main_cast if c is not who and planner.game.knows(c.id, id)]
    is_revealed = ("knows", id) in planner.ways.by_change
    tellers = [each for each in knowing if each.player or not is_revealed]
    if tellers:
        return by_the_game(Call("tell", (id, who.id, tellers[0].id)))
    learner = who if who.player or not engine.players else engine.players[0]
    return planner.milestone(declared(planner, fact, learner, None))


@plans_for("alive")
def _for_alive(planner: Planner, fact: Fact) -> Plan:
    if fact.is_wanted:
        return NO_WAY
    plan = planner.milestone(declared(planner, fact, fact.who, None))
    falls = by_the_game(Call("die", (fact.who.id,)))._replace(cost=5 * MILESTONE)
    return plan if fact.who.player else planner.cheapest([(None, plan), ("die", falls)])


@plans_for("away")
def _for_away(planner: Planner, fact: Fact) -> Plan:
    if not fact.who.present:
        return NO_WAY
    if ("away", "") in planner.ways.by_change:
        return planner.milestone(declared(planner, fact, fact.who, None))
    return by_the_game(Call("set_away", (fact.who.id, fact.is_wanted)))


@plans_for("era")
def _for_era(planner: Planner, fact: Fact) -> Plan:
    era = planner.engine.rules.tables.eras.get(id := fact.want.example)
    if era and era.starts_on is not None:
        return waiting(era.starts_on) if era.starts_on > planner.engine.clock.day else NO_WAY
    return by_the_game(Call("set_era", (id if era else "",)))
