"""An entry that lacks what all the others of its kind have: a line or a clause that was lost."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from heartstrings.analysis.findings import Graded, note
from heartstrings.analysis.lint.subject import Subject, assignments_in
from heartstrings.analysis.written import plans_in
from heartstrings.rules.conditions.parser import clauses, dotted_name, parse
from heartstrings.rules.conditions.words import COUNT_PEOPLE
from heartstrings.rules.names import EACH, TARGET
from heartstrings.rules.placeholders import paths_in
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.activities import Also, Result
from heartstrings.rules.tables.fields import Table
from heartstrings.rules.texts import variants_of
from heartstrings.systems.storylets.compiled import storylets_of

_SEVERAL, _MANY = 3, 5
_ALIKE = 0.7
_LIMITS = ("daily_limit", "weekly_limit", "cooldown_minutes", "cooldown_days")
_WORDING = ("label", "summary", "refusal", "look", "persona", "greeting", "pronouns")
_INDIVIDUAL = (*_WORDING, "priority", "was", "feels", "bonds")
_NUMBER = re.compile(r"(?<![\w.'])\d+(\.\d+)?|'\d+:\d+'")
_SCENE_ID = re.compile(r"(?<=played\()'\w+'|(?<=days_since\()'\w+'")
_DATE = re.compile(r"date == ('[^']+')")
_SCENES, _PLANS, _ITEMS = _BROAD = "storylets that no `next` leads to", "plans", "items"
_OF_SEQUELS = frozenset({"the clause `played(…)`", "the clause `days_since(…) >= …`"})


class _Entry(NamedTuple):
    """An entry's groups, its features, and the features that it may lack, all as text."""

    path: Keys
    kinds: list[str]
    features: set[str]
    excused: frozenset[str] = frozenset()


def odd_uses(subject: Subject) -> Iterator[Graded]:
    """The one `sets` of a number that is otherwise added to; a tag that is nearly a common one."""
    added = Counter(each.key for each in subject.assignments("adds"))
    settings = list(subject.assignments("sets"))
    counts = Counter(each.key for each in settings)
    for each in settings:
        start = subject.rules.names.starts["attribute" if each.whose else "flag"].get(each.id)
        is_an_amount = type(each.value) is int and each.value not in (0, start)
        if is_an_amount and added[each.key] >= _SEVERAL and counts[each.key] == 1:
            message = f"replaces it, where {added[each.key]} other results add to it. Is it `adds`?"
            yield note("odd-one-out", each.path, message)
    for table in "storylets", "barks":
        uses = Counter(tag for rule in subject.own(table).values() for tag in rule.tags)
        common = [tag for tag, count in uses.items() if count >= _SEVERAL]
        for id, rule in subject.own(table).items():
            for tag in (each for each in rule.tags if uses[each] == 1):
                for near in get_close_matches(tag, set(common) - set(rule.tags), 1):
                    message = f'only this has the tag "{tag}", and {uses[near]} have "{near}".'
                    yield note("odd-one-out", (table, id, "tags"), message)


def odd_ones_out(subject: Subject) -> Iterator[Graded]:
    """Finds the one entry of a group that lacks a feature. Small groups must be nearly alike."""
    groups: dict[str, list[_Entry]] = defaultdict(list)
    finders = _deeds, _series, _scenes, _festivals, _counts, _departures, _cast, _plans
    for entry in (each for find in finders for each in find(subject)):
        for kind in entry.kinds:
            groups[kind].append(entry)
    for kind, group in groups.items():
        counts, others = Counter(f for each in group for f in each.features), len(group) - 1
        shared = sum(count >= others for count in counts.values())
        is_alike = others > 1 and kind not in _BROAD and shared >= _ALIKE * len(counts)
        usual = {feature for feature, count in counts.items() if count == others}
        for entry in group if others >= _MANY or is_alike else ():
            if lacks := sorted(usual - entry.features - entry.excused):
                message = f"lacks {min(lacks, key=len)}, unlike all {others} other {kind}."
                yield note("odd-one-out", entry.path, message)


def _name_groups(table: str, id: str) -> list[str]:
    first, last = id.partition("_")[0], id.rpartition("_")[2]
    return [f"{table} named {first}_…", f"{table} named …_{last}"] if "_" in id else []


def _deeds(subject: Subject) -> Iterator[_Entry]:
    for id, rule in subject.own("activities").items():
        kinds = [f'activities with the tag "{tag}"' for tag in rule.tags]
        features = _keys(rule) | _clauses(rule.requires) | _self_references(id, rule)
        yield _Entry(("activities", id), kinds + _name_groups("activities", id), features)
    for id, rule in subject.own("items").items():
        yield _Entry(("items", id), [_ITEMS], {"`tags`"} if rule.tags else set())


def _self_references(id: str, rule: Result) -> set[str]:
    """Whether a deed's formulas name its own id or attribute, which a copied one may not."""
    features = set()
    for each in assignments_in(rule, "adds"):
        words = re.findall(r"\w+", str(each.value))
        if id in words:
            features.add("its own id in its formula")
        if each.id in words:
            features.add("a formula that reads what it adds to")
    return features


def _series(subject: Subject) -> Iterator[_Entry]:
    """Storylets, grouped by tag. Those with a `who` often ask less, so they are grouped apart."""
    compiled = storylets_of(subject.compiled).by_id
    uses = Counter(tag for rule in subject.rules.storylets.values() for tag in rule.tags)
    followed = {id for _, id in subject.tested["storylet"]}
    for id, rule in subject.own("storylets").items():
        if compiled[id].chained or rule.automatic:
            continue
        path, tagged = ("storylets", id), [f'storylets with the tag "{tag}"' for tag in rule.tags]
        kinds = [f"{each} and {'a' if rule.who else 'no'} `who`" for each in tagged]
        if rule.who and not rule.tags:
            kinds.append("storylets with a `who` and no tags")
        if rule.choices and not rule.tags:
            kinds.append("storylets with choices and no tags")
        features = _keys(rule) | _clauses(rule.when)
        features |= {f"{{{each}}} in its text" for each in paths_in(*variants_of(rule.text))}
        excused = _OF_SEQUELS if id in followed else frozenset()
        yield _Entry(path, kinds + _name_groups("storylets", id), features, excused)
        common = [kind for kind, tag in zip(tagged, rule.tags, strict=True) if uses[tag] >= _MANY]
        yield _Entry(path, common, _keys(rule), frozenset({"`who`", "`choices`"}))


def _festivals(subject: Subject) -> Iterator[_Entry]:
    plans = " ".join(day.when for each in subject.rules.schedules.values() for day in each.days)
    for id, rule in subject.own("storylets").items():
        if date := _DATE.search(rule.when):
            features = {"a plan for its date in some schedule"} if date[1] in plans else set()
            yield _Entry(("storylets", id, "when"), ["storylets on a fixed date"], features)


def _scenes(subject: Subject) -> Iterator[_Entry]:
    """All unchained storylets as one group, by whether each has a `when`, a trigger and text."""
    compiled = storylets_of(subject.compiled).by_id
    for id, rule in subject.own("storylets").items():
        has = {
            "a `when`": rule.when or rule.cast,
            "`tags`, `approach` or `automatic`": rule.tags or rule.approach or rule.automatic,
            "`text` or `automatic`": rule.text or rule.automatic,
        }
        if not compiled[id].chained:
            features = {feature for feature, value in has.items() if value}
            yield _Entry(("storylets", id), [_SCENES], features)


def _counts(subject: Subject) -> Iterator[_Entry]:
    """Each `count` and each `also` for "each", with the clauses that pick its people."""
    for path, text in subject.conditions:
        for node in ast.walk(parse(text)) if subject.is_own(path) else ():
            if isinstance(node, ast.Call) and dotted_name(node.func) == COUNT_PEOPLE:
                features = _clauses(ast.unparse(node.args[0]))
                plain = {each for each in features if "(" not in each}
                yield _Entry(path, [f"counts with {each}" for each in sorted(plain)], plain)
    for path, result in subject.own_results:
        if isinstance(result, Also) and result.who == EACH:
            features = {f'toward = "{result.toward}"', *["a `when`"] * bool(result.when)}
            yield _Entry(path, [f'`also` tables with who = "{EACH}"'], features)


def _departures(subject: Subject) -> Iterator[_Entry]:
    """Results with `leaves` or `returns`, and the attribute that a game sets along with them."""
    for path, result in subject.own_results:
        leaves, returns = vars(result)["leaves"], vars(result)["returns"]
        marks = {
            f"a matching {each.id} under `sets`"
            for each in assignments_in(result, "sets")
            if each.whose == (leaves or returns) and each.value is bool(returns)
        }
        if leaves or returns:
            yield _Entry(path, ["results with `leaves` or `returns`"], marks)
        kinds = [
            f"results that set target.{each.id} = true"
            for each in assignments_in(result, "sets")
            if each.whose == TARGET and each.value is True
        ]
        yield _Entry(path, kinds, {"`returns`"} if returns else set())


def _cast(subject: Subject) -> Iterator[_Entry]:
    for id in subject.npcs:
        rule = subject.rules.characters[id]
        marks = [f'the tag "{tag}"' for tag in rule.tags]
        marks += [f"a value for the attribute {name}" for name in rule.attributes]
        kinds = [f"characters with {each}" for each in marks or ["no tags or attributes"]]
        yield _Entry(("characters", id), kinds, _keys(rule) | set(marks))


def _plans(subject: Subject) -> Iterator[_Entry]:
    for id, schedule in subject.own("schedules").items():
        whens = [day.when.strip() for day in schedule.days]
        features = {f"a plan for `{when}`" for when in whens}
        features |= {f"a plan for `{when}` in first place" for when in whens[:1]}
        yield _Entry(("schedules", id), ["schedules"], features)
        for path, stops in plans_in(id, schedule):
            ends = {"a last stop at home"} if stops and not stops[-1].location else set()
            yield _Entry(path, [_PLANS] * bool(stops), ends)


def _keys(rule: Table) -> set[str]:
    """A table's keys that differ from their defaults, in words."""
    fields = type(rule).model_fields
    return {
        _in_words(key, value)
        for key in rule.model_fields_set
        if key not in _INDIVIDUAL and (value := getattr(rule, key)) != fields[key].default
    }


def _in_words(key: str, value: object) -> str:
    if key in _LIMITS:
        return "a cooldown or a limit"
    return f"{key} = {str(value).lower()}" if isinstance(value, bool) else f"`{key}`"


def _clauses(text: str) -> set[str]:
    """A condition's clauses, with numbers and storylet ids replaced by "…"."""
    plain = (_SCENE_ID.sub("…", _NUMBER.sub("…", ast.unparse(each))) for each in clauses(text))
    return {f"the clause `{each}`" for each in plain}
