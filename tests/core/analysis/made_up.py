"""Small rules, written out or made up at random, for the analysis to be tested on."""

from random import Random

from heartstrings.rules import validate_rules
from heartstrings.rules.layers import Layer, merge, read_file, read_layers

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
        return validate_rules(merge([*read_layers("blank", read_file), Layer("game", tables)]))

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
