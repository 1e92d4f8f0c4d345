"""Small rules, written out or made up at random, for the analysis to be tested on."""

from random import Random

from heartstrings.rules import validate_rules
from heartstrings.rules.layers import Layer, read_file, read_layers
from heartstrings.rules.merging import merge

BLANK = """extends = "blank"
settings.default_emotion = "calm"
emotions.calm = {}
states.stranger.priority = 0
"""
DIMENSIONS = ("like", "love")
ACTIVITIES = ("a0", "a1", "a2", "a3")
STATES = ("s0", "s1", "s2", "s3")
MEMORIES = ("m0", "m1")


class Maker:
    """Makes up rules. With `town`, they have all that can act on a pair from outside."""

    def __init__(self, seed, town):
        self.random, self.town = Random(seed), town
        self.pick = self.random.choice

    def rules(self):
        layers = [Layer("game", tables) for tables in self.layers()]
        return validate_rules(merge([*read_layers("blank", read_file), *layers]))

    def layers(self):
        tables = {
            "settings": {
                "default_emotion": "calm",
                "state_margin": self.pick([0, 3]),
                "days_per_week": 2,
                "days_per_year": 3,
            },
            "emotions": {"calm": {}},
            "dimensions": {name: self.dimension(name) for name in DIMENSIONS},
            "states": {"stranger": {"priority": 0}} | {s: self.state(s) for s in STATES},
            "activities": {name: self.activity(name) for name in ACTIVITIES},
            "feelings": {"f": self.feeling()},
            "traits": {"t": {self.pick(["gains", "losses"]): self.scales()}},
            "characters": {"ann": self.character(), "bob": {"location": "inn"}},
            **self.some(0.4, **self.gifts()),
        }
        if self.town:
            tables |= self.outside()
        return [tables]

    def some(self, share, **entries):
        return entries if self.random.random() < share else {}

    def effects(self):
        names = self.random.sample(DIMENSIONS, self.pick([1, 1, 2]))
        return {name: self.pick([-12, -7, -3, 4, 6, 9, 13]) for name in names}

    def scales(self):
        return {self.pick([*ACTIVITIES, *DIMENSIONS]): self.pick([-1.0, 0.5, 2.0])}

    def test(self):
        name, edge = self.pick(DIMENSIONS), self.random.randint(-22, 22)
        return self.pick(
            [f"{name} {'>=' if edge > 0 else '<'} {edge}"] * 8
            + [f"{name} {'<=' if edge > 0 else '>'} {edge}"] * 2
            + [f"remembers('{self.pick(MEMORIES)}')", f"not remembers('{self.pick(MEMORIES)}')"]
            + [f"unlocked('{self.pick(STATES)}')", f"state != '{self.pick(STATES)}'"]
            + [f"like + love * 2 > {edge}", "abs(like) > abs(love)", f"{name} / 2 == 3"]
            + ["flag('open')", "flag('open') == 2", "feeling('f') > 0", "mood < 0", "day >= 1"]
            + ["hour >= 12", f"times('{self.pick(ACTIVITIES)}') >= 2", "trait('t')"]
            + [f"{name} % 4 == 1", "0.25 < mood < 0.75", "days_known >= 1", "hurt(like) > 3"]
        )

    def condition(self):
        return self.pick([" and ", " and ", " or "]).join(
            self.test() for _ in range(self.pick([1, 1, 2]))
        )

    def dimension(self, name):
        decay = {"after_days": self.pick([0, 1]), "amount": self.pick([2, 5])}
        cap = {"max": self.random.randint(0, 15), "until": self.test()}
        return {
            "min": -30,
            "max": 30,
            "romantic": name == "love",
            **self.some(0.4, decay=decay),
            **self.some(0.1, gain_scales={"any": {"scale": self.pick([0.5, 2.0, "1 + day"])}}),
            **self.some(0.25, caps={"c": cap}),
        }

    def state(self, name):
        rule = {"priority": 1 + STATES.index(name), "when": self.condition()}
        return rule | self.some(0.3, requires=self.test())

    def feeling(self):
        length = self.pick([{"days": 5}, {"days": 5}, {"minutes": 300}])
        return {"effects": self.effects(), "stack": 2, "fade": self.pick([0.0, 0.5]), **length}

    def activity(self, name):
        index = ACTIVITIES.index(name)
        rule = {
            "effects": self.effects(),
            **({"memory": MEMORIES[index]} if index < len(MEMORIES) else {}),
            **self.some(0.5, requires=self.condition()),
            **self.some(0.3, daily_limit=self.pick([1, 2])),
            **self.some(0.1, weekly_limit=2),
            **self.some(0.15, cooldown_minutes=self.pick([240, 1440])),
            **self.some(0.2, repeat_scale=0.5),
            **self.some(0.15, feeling="f"),
            **self.some(0.15, mutual=True),
            **self.some(0.15, forgets=[self.pick(MEMORIES)]),
            **self.some(0.15, chance=0.5, backfire={"effects": self.effects()}),
            **(self.some(0.3, requires="remembers('m0')", forgets=["m0"]) if index == 2 else {}),
            **({"sets": {"open": self.pick([True, False, 2])}} if index == 3 else {}),
        }
        if self.town:
            rule |= self.some(0.3, notability=3, inclination=1.0)
            rule |= self.some(0.1, **{self.pick(["starts_bonds", "ends_bonds"]): ["pal"]})
        back = {"who": "actor", "toward": "target", "effects": self.effects()}
        return rule | self.some(0.1, also=[back])

    def character(self):
        return {
            "location": "inn",
            "faction": "hill",
            "birthday": self.pick([0, 1, 2]),
            **self.some(0.5, traits=["t"]),
            **self.some(0.1, romanceable=False),
            **self.some(0.2, feels={"player": self.effects()}),
        }

    def gifts(self):
        terms = {"default_taste": "nice", "birthday_scale": 2.0, "weekly_limit": 1}
        return {
            "gifts": terms | self.some(0.5, birthday_lifts_weekly_limit=True, daily_limit=2),
            "tastes": {"nice": {"effects": self.effects()}},
            "items": {"rose": self.some(0.5, requires=self.test())},
        }

    def outside(self):
        jealousy = {"bond": "pal", "effects": self.effects()}
        gossip = {"dimension": self.pick(DIMENSIONS), "sympathy": 0.9}
        message = {"effects": self.effects(), "by_intensity": True}
        return {
            "bonds": {
                "pal": {"chance": 0.2, "friendly": True, "mutual": self.pick([True, False])}
                | self.some(0.4, effects=self.effects(), target_effects=self.effects())
                | self.some(0.3, lingers=1.0, ends_when=self.test(), lasts_days=1)
                | self.some(0.2, **{self.pick(["after", "left"]): {"effects": self.effects()}})
            },
            "town": {"act_chance": 0.5}
            | self.some(0.2, same_faction=self.effects())
            | self.some(0.2, gossip=gossip, jealousy=jealousy),
            **self.some(0.2, companion={"messages": {"positive": message}}),
        }


class Composer(Maker):
    """Its rules have attributes, args, formulas, and words about other people too."""

    def layers(self):
        scene = {
            "toward": self.pick([[], ["bob"], ["each"]]),
            "once": False,
            "tags": ["camp"],
            "when": self.test(),
            "choices": {"c": self.result() | self.some(0.4, requires=self.passed()), "d": {}},
        }
        if self.random.random() < 0.4:
            scene["cast"] = {"third": self.pick(["third.gold > 1", "not third.alive", ""])}
            scene["when"] += " and third.like < 9"
            scene["choices"]["d"] = {"requires": "third.gold < 5", "effects": self.effects()}
        automatic = {"automatic": True, "when": self.test(), "once": self.pick([True, False])}
        automatic |= self.pick([self.result(), {"effects": self.effects()}])
        automatic |= self.pick(
            [
                {},
                {},
                {"who": ["nobody"]},
                {"toward": ["nobody"], "who": self.pick([[], ["player"]])},
            ]
        )
        own = {
            "attributes": {
                "gold": {"start": 2, "min": 1, "max": 6, "set_by_game": True},
                "in_party": False,
            },
            "args": {"n": 0},
            "settings": {"day_starts_at": "6:00"},
            "characters": {"cy": {"location": "inn", "away": self.pick([True, False])}},
            "storylets": {"scene": scene} | self.some(0.5, habit=automatic),
            "barks": {"hum": {"lines": ["Hm."], "tags": ["idle"]}},
            "gifts": {"default_taste": "nice", "item_tags": ["fish"]},
            "tastes": {"nice": self.some(0.3, **self.result())},
            "items": {"ring": self.result() | self.some(0.5, requires=self.passed())},
            "activities": {name: self.some(0.4, **self.result()) for name in ACTIVITIES},
        }
        own["activities"]["a3"] |= self.some(0.6, requires=self.passed())
        return [*super().layers(), own]

    def test(self):
        who, edge = self.pick(["bob", "cy", "other", "person('gone')"]), self.pick([-9, 1, 9, 31])
        counted = self.pick(["hum", "idle", "scene", "scene:c", "camp", "ring", "fish", "gift"])
        own = [
            *(f"{who}.like >= {edge}", f"{who}.toward(ann).love < {edge}", f"not {who}.alive"),
            *(f"{who}.gold < 1", "gold > 6", "gold == 4", "in_party == true", f"{who}.away"),
            *(f"{who}.remembers('m0')", f"{who}.state == 's1'", "toward(bob).unlocked('s0')"),
            *("count(each.like > 3) >= 2", "count(each.in_party) < 0", "0.2 < luck('x') < 0.8"),
            *("time > '23:00' and hour < 3", "time < '6:00'", "date == 2", "minute > 59"),
            *(f"times('{counted}') > 0", f"floor(like / 2) == {edge}", "round(gold / 4) > 1"),
            *("0 < sum(each.gold / 9) < 1", f"lowest(each.like, each.alive) < {edge}"),
            *(f"like >= ({edge} if in_party else 40)", "date != (1 if met else 9 if away else 2)"),
        ]
        return self.pick([self.pick(own), super().test()])

    def passed(self):
        own = ["0 < arg('n') < 1", "arg('n') * 2 == 1", "item == 'ring'", "not item_tag('fish')"]
        return self.pick([self.pick(own), self.condition()])

    def result(self):
        formula = self.pick(["arg('n') * 9", "gold - 3", "-bob.like", "count(each.away) * 7"])
        each = {"who": "each", "toward": "actor", "when": self.test(), "effects": self.effects()}
        return self.pick(
            [{"effects": {self.pick(DIMENSIONS): formula}}] * 3
            + [{"adds": {self.pick(["actor", "target", "bob"]): {"gold": self.pick([1, -1])}}}] * 2
            + [{"sets": {"target": {"in_party": "not in_party"}}}, {"also": [each]}]
            + [{self.pick(["leaves", "returns", "dies"]): self.pick(["target", "cy", "actor"])}] * 2
        )


class Author(Composer):
    """Its rules have a calendar, values that only they set, and scenes that wait for each other."""

    SCENES = ("e0", "e1", "e2")

    def layers(self):
        stops = [{"at": "9:00", "location": "inn", "doing": "cook"}, {"at": "20:00"}]
        own = {
            "settings": {"days_per_year": self.pick([4, 5])},
            "calendar": {"seasons": {"wet": 2, "dry": 2}, "weekdays": ["sun", "moon"]},
            "attributes": {"rank": {"min": 0, "max": 3}, "job": "cook"},
            "flags": {"purse": {"start": 1, "min": 0, "max": 3}, "sky": "grey"},
            "schedules": {"day": {"stops": stops}},
            "characters": {"bob": {"schedule": "day", "attributes": {"rank": self.pick([0, 2])}}},
            "storylets": {id: self.scene() for id in self.SCENES},
            "barks": {id: self.bark() for id in ("b0", "b1", "b2")},
            "activities": {f"probe{n}": {"requires": c} for n, c in enumerate(self.probes())},
        }
        return [*super().layers(), own]

    def probes(self):
        """Conditions for activities that do nothing, so that there are more proofs to refute."""
        twice = [f"chose('{id}', 'c') and chose('{id}', 'd')" for id in self.SCENES]
        twice += [f"times('{id}') > 1" for id in self.SCENES]
        return [*twice, *(self.test() for _ in range(10))]

    def scene(self):
        choices = {id: self.result() | self.some(0.4, requires=self.test()) for id in "cd"}
        choices["c"] |= self.some(0.2, next=self.pick(self.SCENES))
        return (
            {"when": self.pick(["", self.test(), self.condition()]), "choices": choices}
            | self.some(0.4, **self.result())
            | self.some(0.3, who=self.pick([["ann"], ["ann", "bob"]]))
            | self.some(0.3, toward=["each"], mutual=self.pick([True, False]))
            | self.some(0.2, shared=True)
            | self.some(0.3, once=self.pick([True, False]))
            | self.some(0.3, waits=True)
        )

    def bark(self):
        return (
            {"lines": ["Hm."], "when": self.pick(["", "", self.test()])}
            | {"priority": self.pick([0, 1, 2])}
            | self.some(0.2, who=["ann"])
            | self.some(0.2, toward=["player"])
            | self.some(0.2, daily_limit=1)
            | self.some(0.2, filler=True)
            | self.some(0.2, tags=["idle"])
        )

    def dated(self):
        n = self.pick([0, 1, 2, 3])
        return self.pick(
            [
                f"date == {n}",
                f"day == {n}",
                f"day_of_season == {n}",
                f"year == {n}",
                "season == 'wet'",
                "season != 'wet'",
                "weekday_name == 'moon'",
                f"weekday < {n}",
                "hour < 6",
                "hour >= 20",
                "time < '12:00'",
                "minute >= 30",
            ]
        )

    def test(self):
        scene, n = self.pick(self.SCENES), self.pick([0, 1, 2, 3])
        who = self.pick(["", "", "other.", "bob.", "person('gone')."])
        own = [
            *[f"{self.dated()} and {self.dated()}"] * 4,
            *(f"{who}rank >= {n}", f"{who}rank == {n}", f"{who}rank < 1", f"{who}job == 'smith'"),
            *(f"{who}job == ''", f"flag('purse') > {n}", f"flag('purse') == {n}", "flag('purse')"),
            *("flag('sky') == 'blue'", "flag('sky') != 'grey'", "doing == 'cook'", "spot == 'bar'"),
            *(f"{who}played('{scene}')", f"not played('{scene}')", f"{who}times('{scene}') > 1"),
            *[f"{who}chose('{scene}', 'c') and {who}chose('{scene}', 'd')"] * 2,
            *(f"chose('{scene}', 'c')", "not met", "met", f"feels(bob, like, self) > {n}"),
        ]
        return self.pick([self.pick(own), self.pick(own), super().test()])

    def result(self):
        who, n = self.pick(["actor", "target", "bob"]), self.pick([-1, 1, 2])
        own = [
            *({key: {who: {"rank": n}}} for key in ("sets", "adds")),
            *({key: {"purse": n}} for key in ("sets", "adds")),
            {"sets": {who: {"job": self.pick(["smith", "{target}"])}}},
            {"sets": {"sky": "blue"}},
            {"sets": {"purse": "rank + 1"}},
        ]
        return self.pick([self.pick(own), super().result()])
