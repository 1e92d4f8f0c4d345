"""Sorts the keys of a long form under headings."""

from heartstrings.editor.shapes import Shape

LONG = 11
"""A table with more keys than this has headings."""

_MORE = "More"
_RESULTS = {
    "Feelings": "effects emotion feeling ends_feelings mends also",
    "Story": "memory forgets sets adds emits promise reveals reputation",
    "Bonds and Lives": "starts_bonds ends_bonds rupture child moves guests leaves returns dies",
    "Traits": "adds_traits removes_traits",
}
_ANY_RESULT = {
    "Basics": "label text lines who toward when days means requires refusal choices next",
    "Cast and Timing": "cast priority approach automatic waits chained",
    **_RESULTS,
    "Kind": "tags romantic mutual target",
    "Luck": "chance min_chance max_chance backfire",
    "Limits": "once daily_limit weekly_limit cooldown_minutes cooldown_days shared repeat_scale"
    " resets_decay",
    "What Others Hear": "notability overheard private told summary life_story",
    "Townsfolk": "inclination townsfolk_only",
    "Chat": "spoken in_reply keys steps by_intensity",
}
_BY_TABLE = {
    "Character": {
        "Basics": "name given_name family_name pronouns age gender birthday traits tags attributes",
        "In Town": "home location schedule faction leads prominence away",
        "Family and Romance": "parents attracted_to romanceable bonds feels",
        "Gifts": "tastes",
        "Chat and Pictures": "persona greeting look",
    },
    "Item": {
        "Basics": "label tags requires refusal romantic",
        **_RESULTS,
        **{title: _ANY_RESULT[title] for title in ("Limits", "Townsfolk")},
    },
    "Gifts": {
        "Tastes": "default_taste tastes items_first item_tags birthday_scale"
        " birthday_lifts_weekly_limit",
        "Terms": "requires refusal tags",
        **_RESULTS,
        **{title: _ANY_RESULT[title] for title in ("Limits", "What Others Hear")},
    },
    "Settings": {
        "Relationships": "leave_out romance decay absence_costs state_margin habit_count",
        "Faces and Moods": "default_emotion reaction_minutes recent mood_scale portrait_style",
        "Time": "start_time day_starts_at days_per_week days_per_year",
        "How Much Is Kept": "history_limit explain_limit crowd_records crowd_details"
        " crowd_decay_days",
    },
    "Dimension": {
        "Basics": "label min max start better romantic bands",
        "Rising and Falling": "gain_scales caps decay heals",
    },
    "Trait": {
        "Basics": "label gains losses tastes jealousy",
        "Among Others": "inclinations approves feels leaks likes excludes",
    },
    "Bond": {
        "Basics": "label mutual romantic marriage kin friendly",
        "Who Can Have It": "requires cap factions excludes includes anywhere",
        "Forming": "chance chance_per cooldown compatibility shared_tag friend_of_friend"
        " prominent_chance prominent_cooldown",
        "Feelings": "effects target_effects head_start company",
        "Ending": "breakable lasts_days lasts_spread renews_when ends_when lingers after left",
        "What Others Hear": "notability life_story formed ended endings",
    },
    "Town": {
        "Each Day": "meeting_hour act_chance bonded_share move_chance trip_days",
        "Who Gets On": "max_affinity same_faction other_faction jealousy",
        "News": "news_per_day news_days gossip",
    },
    "Crowd": {
        "People": "first_names last_names ages genders traits_each tags",
        "In Town": "locations factions faction_share",
        "Families": "max_household couple_share couple_bonds max_children min_parent_age"
        " max_parent_age",
    },
    "Life": {
        "Age and Death": "ageing hazards grief widow_days",
        "Generations": "town_size newcomers heredity namesakes legacy",
        "Life Stories": "minor_events fold_years forget_years notability",
    },
    "Stories": {
        "Approaches": "approaches_per_day approach_gap_hours approach_rest_days approach_from"
        " approach_until",
        "Secrets and Lies": "leak_chance loyalty trace_chance lied_to slandered",
    },
    "Companion": {
        "Growing Closer": "tiers progress milestones anniversary_days",
        "Messages": "messages tones faces positive_above negative_below vulnerable_above"
        " repeat_scale session_minutes",
        "Trouble": "ruptures withdrawal repair_messages crisis_minutes crisis_strategy",
        "What They Notice": "patterns topics preferences follow_up_minutes inside_joke_sessions",
        "How Much Is Kept": "keep_text transcript_chars summary_chars fact_limit prompt_facts"
        " prompt_chars"
        " context_length event_limit message_id_limit",
    },
}


def headings_of(shape: Shape) -> dict[str, str]:
    """A table's keys in the form's order, each with its heading; "" in a short table."""
    keys = shape.get("properties", {})
    if len(keys) <= LONG:
        return dict.fromkeys(keys, "")
    groups = _BY_TABLE.get(shape.get("title", ""), _ANY_RESULT)
    placed = {key: title for title, text in groups.items() for key in text.split() if key in keys}
    return placed | {key: _MORE for key in keys if key not in placed}
