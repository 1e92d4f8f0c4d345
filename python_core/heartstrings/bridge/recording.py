"""Turns the writes of a running game into a route, in the JSON that a playtest writes."""

import json
from base64 import b64encode
from typing import Any

from heartstrings.bridge.event_sentences import time_text
from heartstrings.bridge.routes import Step, take
from heartstrings.bridge.variant import decode
from heartstrings.errors import HeartstringsError
from heartstrings.world import World

_WAIT = "advance_minutes"
_KINDS = {
    **dict.fromkeys(("perform", "perform_group"), "activity"),
    **dict.fromkeys(("choose", "leave_storylet"), "storylet"),
    **{"give": "gift", "chat": "chat", _WAIT: "wait"},
}


def record(world: World, save: bytes, requests: list[bytes], who: str, toward: str) -> str:
    """Plays the writes again, to see how each turned out. Those that were refused are left out.

    Args:
        world: The world as it was before the first write.
        save: The snapshot that it came from, or nothing for a new game.
        requests: The writes, as Godot sent them.
        who: Whose values each step notes.
        toward: Toward whom.
    """
    start, steps = _standing(world, who, toward)["values"], list[dict[str, Any]]()
    for request in requests:
        call, args, *options = decode(request)
        step, before = Step(call=call, args=args, options=dict(*options)), world.time()
        if not (outcome := take(world, step)).ok:
            continue
        minutes, step.result, step.day = world.time() - before, outcome.result, world.day()
        step.label = _label(step)
        if call.startswith("advance_"):
            # A game's clock may tick in every frame, so waits are joined where that is the same.
            if steps and steps[-1]["call"] == _WAIT:
                is_skip = steps[-1]["minutes"] + minutes >= world.rules.town.skip_minutes
                minutes += 0 if is_skip and world.walkers() else steps.pop()["minutes"]
            step.call, step.args, step.options = _WAIT, [minutes], {}
            step.label = f"Wait until {time_text(world, world.time())}"
        kind = _KINDS.get(step.call, "story")
        id = "" if kind == "wait" else args[0] if kind in ("activity", "gift") else call
        own = {"kind": kind, "id": id, **dict(step), "chance": 1.0, "minutes": minutes}
        steps.append(own | _standing(world, who, toward))
    route = {
        "state": _standing(world, who, toward)["state"],
        "who": who,
        "verdict": "found",
        "message": f"Recorded from a running game, up to day {world.day()}.",
        "start": start,
        "shortest": False,
        "activities": sum(step["kind"] not in ("wait", "story") for step in steps),
        "days": world.day(),
        "chance": 1.0,
        "steps": steps,
        "toward": toward,
        "seed": world.seed(),
    }
    try:
        return json.dumps(route | ({"save": b64encode(save).decode()} if save else {}), indent=2)
    except TypeError as error:
        raise HeartstringsError(f"a call had an argument that JSON cannot hold: {error}.") from None


def _label(step: Step) -> str:
    shown = (json.dumps(each, ensure_ascii=False, default=repr)[:60] for each in step.args)
    return f"{step.call}({', '.join(shown)})"


def _standing(world: World, who: str, toward: str) -> dict[str, Any]:
    # An heir has two ids.
    if len({world.character(id).id for id in (who, toward) if world.has_character(id)}) < 2:
        return {"values": {}, "state": ""}
    view = world.relationship(who, toward)
    return {"values": view.values, "state": view.state}
