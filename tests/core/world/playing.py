"""Random play over the whole API, which the property tests and the fixtures share."""

from functools import cache
from random import Random

from heartstrings import HeartstringsError, World
from heartstrings.rules.mods import load_with_mods

RULES = """
extends = "village"
[settings]
history_limit = 5
explain_limit = 6
crowd_records = 3
crowd_decay_days = 3
day_starts_at = "4:30"
start_time = "7:15"
[calendar]
week_starts_on = "wednesday"
[attributes]
gold = { start = 5, min = 0, max = 40 }
in_party = false
mentor = ""
[args]
price = 2
foe = "rat"
loud = false
[flags]
till = { start = 0, max = 30 }
[town]
skip_minutes = 1440
walk_minutes = 600
act_chance = 0.5
move_chance = 0.2
news_per_day = 3
[bonds.lover_of]
chance = 0.2
lasts_days = 9
[activities.confess]
requires = "romance >= 30 and not bond('lover_of')"
[bonds.admirer_of]
chance = 0.1
cap = 2
cooldown = 2
lasts_days = 12
friendly = true
effects = { respect = 60 }
target_effects = { friendship = 3 }
[dimensions.romance.caps.early]
max = 70
until = "flag('festival') or unlocked('close_friend')"
[states.confidant]
priority = 65
when = "companion.tier >= 2 and trust > 10 and hour >= 18"
[activities.dance]
requires = "together and mood >= 0"
effects = { romance = 30, friendship = 30 }
sets = { festival = true }
mutual = true
inclination = 2
[activities.tease]
requires = "feels(other, friendship, self) > -20 or feels('tom', trust, other) > 0"
effects = { rivalry = 9 }
ends_feelings = ["insulted"]
also = [{ who = "tom", toward = "actor", effects = { trust = 4 }, feeling = "insulted" }]
notability = 3
[states.comrade]
priority = 64
when = "in_party and other.gold < 5 and (tom.trust > 0 or count(each.in_party) > 1)"
[activities.hire]
requires = "other.gold >= arg('price') and not in_party"
effects = { trust = "ceil(arg('price') / max(1, gold))", respect = "round(luck('pay') * 4)" }
adds = { till = "arg('price')", actor.gold = "-arg('price')", target.gold = "arg('price')" }
sets.target = { in_party = "times_this_week('hire') < 2", mentor = "{actor}" }
daily_limit = "1 + count(each.in_party)"
shared = true
emits = "clink"
[activities.toast]
cooldown_minutes = "30 if arg('loud') else 0"
effects.friendship = "floor(person(mentor).gold / 4) + (1 if minute > 30 else 0)"
reputation.guild = "1 + times_today('gift')"
also = [{ who = "each", toward = "actor", when = "each.in_party", effects.trust = "each.gold % 3" }]
[activities.pray]
target = "none"
inclination = "1 if actor.gold < 9 else 0"
weekly_limit = 3
adds.actor.gold = 1
[activities.dismiss]
requires = "in_party"
sets.target.in_party = false
leaves = "target"
[activities.recall]
requires = "away and days_since('dismiss') > 0"
returns = "target"
[gifts]
items_first = true
item_tags = ["fish"]
tastes.fish = "liked"
requires = "taste != 'hated' or item_tag('fish')"
daily_limit = "0 if keeps_promise or item == 'carp' else 1"
emits = "thanks"
[tastes.liked]
effects.friendship = "2 + arg('price')"
[items.locket]
effects.trust = 5
cooldown_days = 2
shared = true
inclination = 1
[storylets.watch]
toward = ["each"]
tags = ["camp"]
mutual = true
cooldown_minutes = 200
when = "'6:00' <= time <= '23:10' and date < 'winter 1'"
text = "{who} has {gold}, and a {foe}"
choices.join = { effects.trust = "arg('price')", weekly_limit = 2, shared = true }
choices.tell = { leaves = "target", once = true }
[storylets.wake]
cast.lost = "not lost.alive or lost.away"
choices.join.also = [{ who = "target", toward = "lost", effects.respect = 2 }]
choices.kiss = { returns = "lost", sets.lost.in_party = true }
choices.tell.dies = "lost"
[storylets.wages]
automatic = true
resets_decay = false
daily_limit = 1
when = "in_party and time >= '12:00'"
adds.target.gold = 1
[storylets.rapport]
automatic = true
who = ["mira"]
toward = ["each"]
mutual = true
cooldown_days = 3
when = "together and friendship > 0"
effects.respect = 1
[storylets.tithe]
automatic = true
toward = ["nobody"]
cooldown_days = 2
when = "gold >= highest(each.gold, each.alive)"
adds.target.gold = -1
[storylets.census]
automatic = true
who = ["nobody"]
weekly_limit = 3
sets.till = "sum(each.gold, each.in_party) - lowest(each.gold)"
emits = "bell"
[barks.cheer]
tags = ["kill"]
daily_limit = 3
shared = true
lines = ["A {foe}!"]
[promises.visit]
kept_by = ["toast"]
kept.adds.actor.gold = "arg('price')"
[storylets.prank]
when = "friendship >= 0 and (together or day % 3 == 1)"
approach = true
cooldown_days = 1
text = ["{who} and {friend}", "{friend.They} again"]
cast.friend = "feels(friend, friendship, self) >= 20"
effects = { trust = 1 }
choices.join = { effects = { friendship = 6 }, promise = "cake", next = "sequel", notability = 2 }
choices.kiss = { effects = { romance = 9 }, chance = 0.5, reveals = "debt" }
choices.tell.also = [{ who = "friend", toward = "actor", effects = { trust = 3 } }]
[storylets.sequel]
when = "hour >= 12 and day > 1"
cast.friend = ""
choices.join = { reputation = { guild = 4 } }
[storylets.scold]
when = "heard('rude', 2) and reputation('square') < 20 and not promised('cake')"
approach = true
[barks.grumble]
when = "heard('rude', 2)"
cooldown_minutes = 90
lines = ["{deed}", "{teller}"]
[promises.cake]
days = 2
kept_by = ["gift:cake", "flirt"]
kept = { effects = { trust = 9 }, notability = 2 }
broken = { effects = { trust = -9 } }
[secrets.debt]
about = "tom"
known_by = ["mira"]
leaks = 5
learned = { effects = { respect = -5 } }
betrayed = { effects = { trust = -9 } }
[traits.proud]
approves = { rude = 1, romantic = -1 }
feels.shy = { respect = -10 }
[activities.wed]
starts_bonds = ["spouse_of"]
guests = { effects = { friendship = 2 } }
moves = "in"
child = "born"
life_story = "major"
[life]
ageing = true
pregnancy_days = 2
hazards = [{ cause = "a fever", chance = 0.3, min_age = 50 }]
newcomers = 0.1
[eras.great_thaw]
starts_on = 5
ends_on = 9
[schedules.baker]
stops = [{ hour = 6, location = "bakery" }, { hour = 20 }]
[[schedules.baker.days]]
when = "in_party or luck('lazy') < 0.3"
stops = [{ at = "9:30", location = "square", spot = "well", doing = "nap" }, { at = "1:00" }]
[characters]
mira = { home = "square", schedule = "baker", traits = ["shy"], birthday = 3, attributes.gold = 9 }
tom = { home = "square", faction = "guild", bonds.kin_of = ["mira"] }
guest = { player = true, location = "square" }
pedlar = { optional = true }
"""
MODS = {
    "sailor.toml": """
        [characters.finn]
        home = "square"
        age = 30
        attributes = { in_party = true, knots = 2 }
        feels.player = { friendship = 60, romance = 60 }
        bonds.spouse_of = ["guest"]
        [attributes]
        knots = 0
        [activities.toast]
        adds.finn.knots = 1
        [characters.kid]
        age = 9
        parents = ["finn", "mira"]
    """,
    "touch_ups.toml": """
        characters.new.tastes = { cake = "hated" }
        characters.player.name = "Robin"
        characters.tom.feels.player.trust = 7
        characters.tom.attributes.gold = 20
        attributes.gold.max = 25
    """,
}
PATCHES = {
    "none": [],
    "renames": [
        ("[storylets.prank]", '[storylets.jest]\nwas = ["prank"]'),
        ("[secrets.debt]", '[secrets.loan]\nwas = ["debt"]'),
        ('reveals = "debt"', 'reveals = "loan"'),
        ("mentor", "tutor"),
        ('tutor = ""', 'tutor = { start = "", was = ["mentor"] }'),
        ("[items.locket]", '[items.amulet]\nwas = ["locket"]'),
        ("[barks.cheer]", '[barks.whoop]\nwas = ["cheer"]'),
    ],
    "drops": [("[storylets.prank]", "[storylets.lark]"), ("[barks.grumble]", "[barks.mutter]")],
    "clock": [('day_starts_at = "4:30"', 'day_starts_at = "6:00"'), ('"9:30"', '"11:45"')],
    "types": [('foe = "rat"', "foe = 0"), ("start = 5, min = 0, max = 40", "start = 3, max = 8")],
    "cast": [('faction = "guild", bonds.kin_of = ["mira"]', 'name = "Tom", leads = ["guild"]')],
}
MESSAGES = [
    "Good morning! I love my garden.",
    "haha that's brilliant",
    "You are a useless idiot.",
    "I'm sorry, I didn't mean that.",
    "I've never told anyone, but I feel so alone since my father died.",
    "Thank you for listening.",
    "Work was awful and I'm exhausted.",
    "ok",
]
INTENTS = [
    {"activity": "dance", "flirting": True},
    {"facts": [{"text": "Has an exam", "key": "exam", "due_in_days": 1}]},
    {"boundary": True, "avoid": "my ex"},
    {"crisis": True},
]
PLACES = ["square", "bakery", None]
UPDATES = [
    {"name": "Someone", "pronouns": "she"},
    {"romanceable": False},
    {"romanceable": True, "schedule": "baker"},
    {"feels": {"guest": {"trust": 20}}, "tags": ["cook"]},
    {"bonds": {"lover_of": ["tom"]}},
    {"player": True},
    {"age": 12},
    {"age": 40, "gender": "man", "attracted_to": ["woman"]},
    {"parents": ["tom"]},
    {"bonds": {"spouse_of": ["guest"]}},
    {"attributes": {"gold": 30, "in_party": True}},
    {"away": True, "attributes": {}},
]
ATTRIBUTES = [
    ("gold", 0),
    ("gold", 99),
    ("in_party", True),
    ("in_party", False),
    ("mentor", "mira"),
]
ARGS = [{}, {"price": 0}, {"price": 7, "loud": True}, {"price": 2.5, "foe": "ogre"}]


@cache
def rules_with(patch="none", mods=()):
    """The game's rules after one of the patches, with some of the mods."""
    text = RULES
    for old, new in PATCHES[patch]:
        assert old in text
        text = text.replace(old, new)
    return load_with_mods("game.toml", mods, lambda file: MODS.get(file, text).encode())


def new_world(seed):
    world = World(rules_with(), seed=seed)
    world.populate(6, locations=["square", "bakery"])
    return world


def any_write(world, random):
    """A call's name, arguments and options."""
    calls = some_writes(world, random)
    return calls[int(random.random() * len(calls))]


def some_writes(world, random):
    """Every public write, at least once. Draws use `random()` alone, as on every Python."""

    def one(items):
        return items[int(random.random() * len(items))]

    people = world.characters()
    who = one(people[1:4] if random.random() < 0.6 else people) if people[1:] else "nobody"
    other = "player" if random.random() < 0.6 else one(people)
    kind = one(list(world.bond_counts()))
    dimension, amount = one(world.dimensions()), one(range(-120, 121))
    args, seen = {"args": one(ARGS)}, {"witnesses": [one(people)], "notes": "Wrapped"}
    ready = attempt(world, ("ready_storylets", (who, other), {"tag": one(["", "camp"])}))
    scene = one(ready) if ready and isinstance(ready, list) else "wake"
    in_scenes = [id for id in people if world.active_storylet(id)] or [other]
    return [
        *[("perform", (one(world.activities()), who, other), {"private": one([True, False])})] * 8,
        *[("chat", (who, one(MESSAGES)), {"user": other, "reply": "Guess what!"})] * 4,
        *[("advance_minutes", (one([1, 45, 300, 1440, 5000]),), {})] * 4,
        ("give", (one(world.items()), who, other), {}),
        ("meet", (who, other), {}),
        ("adjust", (who, dimension, amount, other), {"reason": f"Reason {amount}"}),
        ("set_value", (who, dimension, amount, other), {}),
        ("react", (who, one(world.emotions()), other), {}),
        ("settle", (who, other), {}),
        ("add_feeling", (who, one(["insulted", "heartbroken"]), other), {}),
        ("remember", (who, "confession", other), {}),
        ("move", (one(people), one(PLACES)), {}),
        ("set_trait", (who, one(["shy", "proud"]), one([True, False])), {}),
        ("set_flag", ("festival", one([True, False, 3, "yes"])), {}),
        ("set_faction", (who, one(["guild", "watch", None])), {}),
        ("set_simulated", (who, one([True, True, False])), {}),
        ("set_era", (one(["great_thaw", None]),), {}),
        ("add_bond", (who, kind, other), {}),
        ("remove_bond", (who, kind, other), {}),
        ("add_character", (one(["mira", "tom", "new", "finn", "🌸"]),), {"home": one(PLACES)}),
        ("add_character", ("pedlar",), {"home": "bakery"}),
        ("update_character", (who,), one(UPDATES)),
        ("perform", ("flirt", who, other), {"witnesses": [one(people)]}),
        ("populate", (1,), {}),
        ("remove_character", (one(people),), {}),
        ("add_child", (one(["baby", "twin"]), [who, one(people)]), {}),
        ("die", (one(people),), {"cause": "a fall"}),
        ("succeed", (who, one(["player", "guest"])), {}),
        ("perform", ("wed", who, other), {}),
        ("end_session", (who, other), {}),
        ("report_rupture", (who, one(["hostility", "withdrawal"]), 0.5, other), {}),
        ("repair", (who, other), {}),
        ("surface_pattern", (who, other), {}),
        ("forget", (who, other), {}),
        ("chat", (who, one(MESSAGES)), {"user": other, "intent": one(INTENTS), "transcribe": True}),
        ("add_reply", (who, "Go on."), {"user": other, "emotion": one(world.emotions())}),
        ("learn_fact", (who, one(MESSAGES)), {"user": other, "key": one(["", "job"]), "due": 900}),
        ("forget_fact", (who, one([1, 2]), other), {}),
        ("add_summary", (who, "They talked.", other), {}),
        *[("chat", (who, one(MESSAGES)), {"listeners": [other], "transcribe": True})] * 2,
        *[("undo_chat", (who,), {})] * 4,
        ("clear_crisis", (who, other), {}),
        ("set_minor", (one([True, False, False]), other), {}),
        *[("start_storylet", (one(["prank", "jest", "prank", "sequel", "scold"]), who), {})] * 3,
        *[("choose", (one(["join", "kiss", "tell"]),), {})] * 3,
        ("leave_storylet", (), {}),
        ("hold_approaches", (one([True, False, False]),), {}),
        ("dismiss_approach", (), {}),
        ("bark", (who, other), {}),
        ("promise", ("cake", who, other), {}),
        ("keep_promise", ("cake", who, other), {}),
        ("advance_hours", (3,), {}),
        ("advance_days", (1,), {}),
        ("lift_boundary", (who, "my ex", other), {}),
        ("set_flag", ("heartstrings_day_zero", world.day() * 2), {}),
        ("add_bond", (who, "spouse_of", other), {}),
        ("tell", ("debt", one(["tom", other]), one(["mira", other])), {}),
        ("tell", ("debt", one(people), who), {}),
        ("lie", ("say_something_rude", one(people), one(people), who, other), {}),
        ("perform", ("say_something_rude", None, other), {}),
        ("perform_group", (one(world.activities()), [who, one(people)], other), {}),
        ("adjust_faction", (one(["guild", "square"]), "respect", amount, other), {}),
        *[("perform", (one(["hire", "hire", "toast", "dismiss", "recall"]), who, other), args)] * 3,
        ("perform", ("pray", None, other), args),
        ("perform_group", (one(["hire", "toast"]), [who, one(people)], other), args),
        ("give", (one(["carp", "cake"]), who, other), {"tags": one([["fish"], []]), **args}),
        ("give", ("locket", who, other), {"private": one([True, False]), **seen}),
        *[("set_attribute", (one([who, other]), *one(ATTRIBUTES)), {})] * 2,
        ("set_away", (one([who, who, who, other]), one([True, False, False])), {}),
        ("advance_to", (one(["4:30", "9:30", "6:45 pm", "0:00"]),), {}),
        *[("start_storylet", (scene, who, other), args)] * 2,
        *[("choose", (one(["join", "join", "kiss", "tell"]), one(in_scenes)), args)] * 2,
        ("leave_storylet", (one(in_scenes),), args),
        ("bark", (who, other), {"tag": "kill", **args}),
        ("promise", ("visit", who, other), {}),
        ("keep_promise", ("visit", who, other), args),
        ("set_walkers", (people[1:],), {}),
        ("arrive", ([who],), {}),
        ("perform", ("flirt", who, other), {"sight": {one(people): one([True, False])}}),
    ]


def attempt(world, call):
    """What a call gives, or the error that it raises."""
    name, args, options = call
    try:
        return getattr(world, name)(*args, **options)
    except HeartstringsError as error:
        return str(error)


def played(seed, calls):
    world, random = new_world(seed), Random(seed)
    for _ in range(calls):
        attempt(world, any_write(world, random))
    return world
