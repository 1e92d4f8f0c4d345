"""What changes a world: the action pipeline, the effects, recomputing and the clock's jobs."""

# Importing these declares the engine's own effects and condition words.
from heartstrings.engine import counting_words, words
from heartstrings.engine.effects import also, flags, marks, values
from heartstrings.engine.news import knowledge, publishing
from heartstrings.engine.pairs import other_pairs

__all__ = [
    "also",
    "counting_words",
    "flags",
    "knowledge",
    "marks",
    "other_pairs",
    "publishing",
    "values",
    "words",
]
