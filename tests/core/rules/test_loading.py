import re
from copy import deepcopy
from pathlib import Path

import pytest

from heartstrings import RulesError, World
from heartstrings.rules import load_rules
from heartstrings.rules.layers import read_file, read_layers
from heartstrings.rules.merging import merge
from tests.core.helpers import problems_in, rules_from, village_with, world_with

GAME = """\
extends = "village"

[characters.mira]
name = "Míra"
location = "bakery"
look = '''flour on her apron,
red hair'''

[activities.bake_together]
label = "Bake together"
requires = '''
friendship >= 20
and trust >= 0'''
effects = { friendship = 8, trust = 4 }

[bonds.lover_of]
chance = 0.05
"""


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder / f"{next(iter(files))}.toml"


def test_tables_merge_by_key():
    lovers = rules_from(GAME).bonds["lover_of"]
    assert (lovers.chance, lovers.cap, lovers.cooldown) == (0.05, 1, 15)


def test_lists_replace():
    assert rules_from('[activities.flirt]\ntags = ["cheeky"]').activities["flirt"].tags == [
        "cheeky"
    ]


def test_a_file_with_no_extends_extends_classic():
    assert rules_from("").document == load_rules("classic").document


def test_notepad_gives_the_same_world(tmp_path):
    saved = tmp_path / "notepad.toml"
    saved.write_bytes(b"\xef\xbb\xbf" + GAME.replace("\n", "\r\n").encode())
    clean = write(tmp_path, clean=GAME)
    assert World(saved, seed=1).snapshot() == World(clean, seed=1).snapshot()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "game.toml").write_bytes(GAME.encode(encoding))
    with pytest.raises(RulesError, match=r"game.toml: is not UTF-8 text .* Save it again as UTF-8"):
        load_rules(tmp_path / "game.toml")


def test_enabled_false_removes_an_entry_and_what_the_preset_says_of_it():
    world = village_with(
        "[activities.flirt_boldly]\nenabled = false\n[traits.shy]\nenabled = false"
    )
    assert "flirt_boldly" not in world.activities()
    assert world.rules.traits["outgoing"].likes == {"outgoing": 1.4}
    assert World.restore(world.snapshot()).activities() == world.activities()


def test_a_merged_document_shares_nothing_with_the_presets_layers():
    def wreck(value):
        if isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                wreck(inner)
            value.clear()

    before = deepcopy(merge(read_layers("generations", read_file)))
    wreck(merge(read_layers("generations", read_file)))
    assert merge(read_layers("generations", read_file)) == before


def test_disabling_a_misspelt_entry_is_a_mistake():
    assert problems_in("[activities.flrit]\nenabled = false") == [
        'game.toml: activities.flrit: no inherited entry "flrit". Did you mean "flirt"?'
    ]


def test_files_extend_files_relative_to_themselves(tmp_path):
    (tmp_path / "cast").mkdir()
    write(tmp_path / "cast", all='extends = ["tom.toml"]', tom='[characters.tom]\nname = "Tom"')
    root = write(tmp_path, game='extends = ["village", "cast\\\\all.toml"]')
    world = World(root)
    assert world.character("tom").name == "Tom"
    assert "confess" in world.activities()


def test_a_part_brings_no_preset_into_a_blank_game(tmp_path):
    novel = Path("examples/visual_novel.toml").read_text(encoding="utf-8")
    root = write(
        tmp_path, game='extends = ["novel.toml", "x.toml"]', novel=novel, x="[characters.x]"
    )
    assert World(root).dimensions() == ["affection", "suspicion"]


def test_a_mistake_is_blamed_on_the_file_that_holds_it(tmp_path):
    root = write(tmp_path, game='extends = "cast.toml"', cast="[characters.tom]\nnmae = 'Tom'")
    with pytest.raises(RulesError, match=r'cast.toml: characters.tom.nmae: no key "nmae". Did you'):
        load_rules(root)


def test_a_circle_of_files_is_refused(tmp_path):
    with pytest.raises(RulesError, match="goes in a circle"):
        load_rules(write(tmp_path, a='extends = "b.toml"', b='extends = "a.toml"'))


def test_a_misspelt_preset_suggests_the_nearest():
    with pytest.raises(RulesError, match='Did you mean "village"'):
        World("vilage")


def test_every_mistake_is_reported_at_once():
    problems = problems_in("""
        [activities.picnic]
        effects = { frendship = 5 }
        requires = "romanse > 3"
        daily_limt = 2
        backfire = { emotion = "angy" }
        [bonds.lover_of]
        chance = 1.5
        cooldown = -1
        [characters.tom]
        birthday = 400
    """)
    assert sorted(problems) == [
        'game.toml: activities.picnic.backfire.emotion: no emotion "angy". Did you mean "angry"?',
        'game.toml: activities.picnic.daily_limt: no key "daily_limt". Did you mean "daily_limit"?',
        'game.toml: activities.picnic.effects.frendship: no dimension "frendship".'
        ' Did you mean "friendship"?',
        'game.toml: activities.picnic.requires: no name "romanse". Did you mean "romance"?',
        "game.toml: bonds.lover_of.chance: must be less than or equal to 1; it is 1.5.",
        "game.toml: bonds.lover_of.cooldown: must be greater than or equal to 0; it is -1.",
        "game.toml: characters.tom.birthday: days of the year run from 0 to 364.",
    ]


@pytest.mark.parametrize(
    ("toml", "says"),
    [
        ("[states.stranger]\nwhen = 'trust > 0'", "needs one state with no"),
        ("[emotions.neutral]\nfallback = 'flirty'", "goes in a circle"),
        ("[dimensions.trust]\nmin = 5", "start between them"),
        ("[dimensions.'two words']", "letters, digits and _"),
        ("[activities.x]\neffects = { trust = 1.5 }", "needs a whole number, not 1.5"),
        ("[activities.x]\neffects = { trust = 'met' }", "where a number is needed"),
        ("[activities.x]\nchance = nan", "needs a number from 0 to 1"),
        ("[activities.x]\nchance = 50", "needs a number from 0 to 1"),
        ("[activities.'a:b']", 'no ":"'),
        ("[feelings.x]\neffects = {}", "needs a length"),
        ("[activities.x]\ntold = '{actr} hugged {target}'", 'Did you mean "actor"'),
        ("flags.gold = 9\nactivities.x.sets.gold = 'gold - 2'", "write adds = { gold = -5 }"),
        ("activities.x.adds.gold = 2", 'no number flag "gold"'),
        ("extends = 'blank'\nemotions.calm = {}", "settings.default_emotion: is required"),
        ("[items.rose]", "default_taste: is required"),
        ("[bonds.member_of]", "built in"),
        ("[eras.x]\nchances = { lovers_of = 2 }", 'Did you mean "lover_of"'),
        ("[characters.a]\nfeels.player = { trust = 500 }", "must be from -100 to 100"),
        ("[characters.a]\nbonds = { kin_of = ['b'] }", 'no character "b"'),
        ("[flags]\nday = 2020-01-01", "a flag holds"),
        ("activities = 3", "needs a table"),
        ("[activites.x]", 'Did you mean "activities"'),
        ("extends = 3", "needs a preset's name"),
        ("[a", "is not valid TOML"),
        ("# Mine\nextends = “village”", "curly quotes"),
        ("extends =\u00a0'village'", "a special space"),
        ("[activities.x]\neffects = { trust = −5 }", "a long dash"),
        ("x = " + "[" * 50 + "]" * 50, "nested 16 deep"),
        ("x = " + "[" * 5000 + "]" * 5000, "nested 16 deep"),
        ("#" * 4_000_001, "may have 4,000,000 bytes"),
    ],
    ids=lambda value: re.sub(r"\W+", "-", value[:30]),
)
def test_a_mistake_names_its_cause(toml, says):
    assert says in "\n".join(problems_in(toml))


def test_starting_bonds_that_break_the_rules_are_a_mistake():
    with pytest.raises(RulesError, match=r'characters.a.bonds.lover_of: cannot include "c"'):
        village_with("[characters]\na.bonds.lover_of = ['b', 'c']\nb = {}\nc = {}")


def test_the_cast_starts_with_its_feelings_and_bonds():
    world = world_with("""
        [characters.tom]
        feels.player = { friendship = 55 }
        bonds.kin_of = ["ana"]
        [characters.ana]
        bonds.kin_of = ["tom"]
    """)
    assert world.state("tom") == "friend"
    assert world.bond_counts()["kin_of"] == 1
    world.advance_days(30)
    assert world.value("tom", "friendship") == 55


def test_thousands_of_misspelt_references_are_all_listed_and_only_the_first_get_a_suggestion():
    cast = "".join(f"[characters.person_{n}]\nfeels.persn_{n + 1} = {{}}\n" for n in range(2000))
    problems = problems_in(cast)
    assert len(problems) == 2000
    assert sum("Did you mean" in problem for problem in problems) == 30


def test_a_file_of_countless_deep_keys_is_refused_before_it_is_parsed():
    keys = "".join(f"k{number}{'.a' * 15} = 1\n" for number in range(27_000))
    (problem,) = problems_in(keys)
    assert "may have 400,000 dots" in problem
    assert rules_from(f"# {keys.replace(chr(10), '')}").dimensions


@pytest.mark.parametrize("line", ["k{} = 1", "activities.k{}.enabled = false"])
def test_only_the_first_2000_mistakes_are_worded(line):
    assert len(problems_in("\n".join(map(line.format, range(2500))))) == 2000


def test_a_presets_name_with_a_full_stop_gets_a_suggestion(tmp_path):
    (tmp_path / "game.toml").write_text('extends = "village."')
    with pytest.raises(RulesError, match='Did you mean "village"'):
        load_rules(tmp_path / "game.toml")


def test_a_game_on_blank_needs_no_emotion_and_no_state():
    world = World(rules_from("extends = 'blank'\ncharacters.mira = {}"))
    world = World.restore(world.snapshot())
    assert (world.emotion("mira"), world.state("mira")) == ("neutral", "neutral")
