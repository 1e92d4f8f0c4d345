"""The chronicle's own sentences."""

from functools import partial

from heartstrings.rules.phrases import Template

_own = partial(Template, needs="chronicle")


def _counted(one: str, many: str) -> Template:
    return _own(f"{{count}} {one}", count="count", plural=f"{{count}} {many}")


def _kin(she: str, he: str, other: str) -> Template:
    called = f"{{other.pronouns, select, she {{{she}}} he {{{he}}} other {{{other}}}}}"
    return _own(f"{{who.Their}} {called} {{died}}")


TITLE = _own("A Chronicle of the Town")
STORIES = _own("Stories")
ANNALS, FAMILIES, LIVES = _own("Annals"), _own("Families"), _own("Lives")
SUMMARY = _own(
    "From year {first} to year {last}. Of the {all} who have lived here, {count} still do.",
    count="count",
)
TALLIES = {sort: _counted(sort, f"{sort}s") for sort in ("birth", "wedding", "divorce", "death")}
PEOPLE, YEARS = _counted("person", "people"), _counted("year", "years")
CHILDREN, DESCENDANTS = _counted("child", "children"), _counted("descendant", "descendants")
CHART = _own("The town's size by year")
PEAK, TODAY = _own("most in year {year}: {count}"), _own("{count} today")
LONGEST_LIFE, MOST_CHILDREN = _own("The longest life"), _own("The most children")
LARGEST_FAMILY, MOST_WED = _own("The largest family"), _own("The most often wed")
NOTHING_YET = _own("Nothing has happened yet.")
DECADE, YEAR = _own("Years {first} to {last}"), _own("Year {year}")
BORN, DIED = _own("b. {year}"), _own("d. {year}")
SENTENCE = _own("{news}.")
WITH_GUESTS = _own("{news}, before {count} guests", count="count")
CHILD_OF = _own("{who.pronouns, select, she {Daughter} he {Son} other {Child}} of {parents}.")
TURNED = _own("Turned {age} in year {year}.", count="age")
NOW_AGED, INFANT = _own("Now {age}.", count="age"), _own("Not yet a year old.")
LOSSES = {
    "parent": _kin("mother", "father", "parent"),
    "child": _kin("daughter", "son", "child"),
    "spouse": _kin("wife", "husband", "spouse"),
    **dict.fromkeys(("sibling", "half_sibling"), _kin("sister", "brother", "sibling")),
}
LINE_OF = _own("The line of {name}")
MARRIED, FORMERLY = _own("m. {name}"), _own("formerly {name}")
