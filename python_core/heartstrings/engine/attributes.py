"""State on a person: each character's own values for the rules' attributes."""

from collections.abc import Mapping

from heartstrings.engine.draws import fixed_draw
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import AttributeChanged
from heartstrings.model.character import Character
from heartstrings.rules import Rules
from heartstrings.rules.tables.variables import Value
from heartstrings.rules.topics import ATTRIBUTE


def attribute_of(engine: Engine, who: Character, id: str) -> Value:
    """Someone's value for an attribute, or else the attribute's start."""
    start: Value = engine.rules.tables.attributes[id].start
    return who.attributes.get(id, start)


def drawn_value(engine: Engine, who: Character, id: str) -> str | None:
    """The value that an NPC gets from an attribute's `one_of`, by a hash and not a random stream.

    A member of the cast gets the same value in every game, the one that the writer saw.
    """
    rule = engine.rules.tables.attributes.get(id)
    if who.player or not (rule and rule.one_of):
        return None
    key = f"{engine.seed} {who.serial} {id}" if who.crowd else f"{who.id} {id}"
    draw, parents = fixed_draw(key), who.parents
    if tagged := [each for each in rule.one_of if each in who.tags]:
        return tagged[0]
    passed_on = [str(v) for each in parents if (v := each.attributes.get(id)) in rule.one_of]
    if passed_on and fixed_draw(f"{key} heredity") < rule.heredity:
        return passed_on[int(draw * len(passed_on))]
    return rule.one_of[int(draw * len(rule.one_of))]


def undrawn(engine: Engine, who: Character) -> dict[str, Value]:
    """A drawn value for each attribute with `one_of` that someone has no value for yet."""
    lacking = (id for id in engine.rules.tables.attributes if id not in who.attributes)
    return {id: value for id in lacking if (value := drawn_value(engine, who, id)) is not None}


def set_attribute(engine: Engine, who: Character, id: str, value: Value | None) -> None:
    """Sets an attribute, clamped to its range. None resets it to its drawn value or start."""
    rule, old = engine.rules.tables.attributes[id], attribute_of(engine, who, id)
    own = {name: each for name, each in who.attributes.items() if name != id}
    if (value := drawn_value(engine, who, id) if value is None else value) is not None:
        own[id] = rule.clamp(value) if type(value) is int else value
    engine.assign(who, "attributes", own, ATTRIBUTE)
    if (new := attribute_of(engine, who, id)) != old:
        engine.emit(AttributeChanged(who.id, id, old, new), not who.crowd)
        engine.changed(ATTRIBUTE.of(id), who)


def renamed_attributes(saved: Mapping[str, Value], new_ids: Mapping[str, str]) -> dict[str, Value]:
    """A save's values after `was`. If that comes late, what play has set under the new id stays."""
    renamed = {}
    for key, value in saved.items():
        id, colon, kind = key.partition(":")
        new = new_ids.get(id, id) + colon + kind
        renamed[key if new in saved else new] = value
    return renamed


def fitted_attributes(rules: Rules, saved: Mapping[str, Value]) -> dict[str, Value]:
    """A save's values under these rules. One whose type has changed lies dormant as `gold:int`."""
    fitted = {}
    for key, value in sorted(saved.items(), key=lambda item: ":" not in item[0]):
        id = key.partition(":")[0]
        if not (rule := rules.attributes.get(id)):
            fitted[key] = value
        elif type(value) is type(rule.start):
            fitted[id] = rule.clamp(value) if type(value) is int else value
        else:
            fitted[f"{id}:{type(value).__name__}"] = value
    return fitted
