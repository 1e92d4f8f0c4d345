"""The built-in reader of English messages: a small linear model, and rules for whom they aim at.

Nothing imports this package until a message has to be read, so a game with no chat never loads it.
"""

from heartstrings.reader.reading import plainly_stated, read, tells_of_abuse
from heartstrings.reader.topics import TOPICS, joke_subjects, laughs_at_reply

__all__ = ["TOPICS", "joke_subjects", "laughs_at_reply", "plainly_stated", "read", "tells_of_abuse"]
