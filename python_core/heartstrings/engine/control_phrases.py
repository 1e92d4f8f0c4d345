"""The sentences of the addon's ready-made controls, listed here so that translators get them."""

from heartstrings.rules.phrases import Template

NAMED = Template("{name}: {what}")
NO_CHANGE = Template("No change")
OTHERS = [
    Template(text)
    for text in (
        "Continue",
        "Everything else",
        "Gifts",
        "Ideas",
        "Locked: {what}",
        "Memories",
        "No answer came.",
        "No ties yet.",
        "Nothing has moved this yet.",
        "Promises",
        "Say something to {name}",
        "Send",
        "You broke your promise to {name}",
        "You have not met anyone yet.",
        "You kept your promise to {name}",
        "You learned a secret: {what}",
        "You promised {name}: {what}",
        "{name} has come to find you",
        "{name} will remember that",
        "{what} is {amount}",
    )
]
