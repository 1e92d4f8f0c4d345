"""The sentences that the addon words itself, listed here so that translators get them."""

from heartstrings.rules.phrases import Template

NAMED = Template("{name}: {what}")
AWAY = Template("{what} (away)")
DAY_OF_YEAR = Template("Day {day} of the year")
NO_CHANGE = Template("No change")


def _listed(needs: str, people: str, *texts: str) -> list[Template]:
    return [Template(text, needs, people=people) for text in texts]


OF_CONTROLS = [
    *_listed("", "", "Everything else", "Locked: {what}", "Memories", "No ties yet."),
    *_listed("", "", "Nothing has moved this yet.", "{amount}  {what}", "{name} †"),
    *_listed("", "", "{what} is {amount}"),
    *_listed("", "toward", "You have not met anyone yet.", "{name} will remember that"),
    *_listed("tastes", "", "Gifts", "Gifts this week: {amount}"),
    *_listed("tastes", "", "Gifts this week: {amount} of {limit}"),
    *_listed("", "", "Birthday: {what}"),
    *_listed("storylets", "", "Finish the scene first."),
    *_listed("storylets", "", "Continue", "{choice} — {reason}", "{choice} ({percent}%)"),
    *_listed("approach", "toward", "{name} has come to find you"),
    *_listed("secrets", "toward", "You learned a secret: {what}"),
    *_listed("promises", "", "Promises"),
    *_listed("promises", "toward", "You promised {name}: {what}"),
    *_listed("promises", "toward", "You kept your promise to {name}"),
    *_listed("promises", "toward", "You broke your promise to {name}"),
    *_listed("tiers", "", "Ideas", "No answer came.", "Say something to {name}", "Send"),
    *_listed("tiers", "", "{name} is away"),
    *_listed("tiers", "toward", "I'm okay"),
    *_listed("tiers", "", "Cancel", "Delete", "Edit", "Retry"),
    *_listed("tiers", "", "You are talking to an AI, not a person. Remember to take a break."),
    *_listed("tiers", "", "API key", "Address", "Another server", "List", "Model", "None"),
    *_listed("tiers", "", "Asking the server…", "If the server needs one", "Server", "Test"),
    *_listed("tiers", "", "Choose a model from the list.", "It works: the model answered."),
    *_listed("tiers", "", "The server has no models yet."),
    *_listed(
        "tiers",
        "",
        "What you type in a chat goes to this server. The key is kept until the game closes.",
    ),
]
OF_FAILURES = _listed(
    "tiers",
    "",
    "That is not a server's address. Give one such as http://127.0.0.1:8080/v1.",
    "No server has that name. Check the address, and your connection.",
    "Nothing answers at that address. Check it, and that the server is running.",
    "No secure connection could be made. A local server usually needs http://.",
    "The server does not allow this page (CORS). For Ollama, set OLLAMA_ORIGINS.",
    "The browser blocks this address. Allow local network access, or use https://.",
    "What answers there is not a model server. Most addresses end in /v1.",
    "The server did not accept the key, or it needs one.",
    "The account is out of credit, or over its limit.",
    "The server does not have that model. Choose one from its list.",
    "The server is busy. Try again in a while.",
    "The talk is too long for the model. Give it a longer context on the server.",
    "The model took too long to answer.",
    "The connection broke before the answer was complete.",
    "The answer was held back by a filter.",
    "The model gave an empty answer.",
    "The model failed with an error.",
)
OF_CARE = _listed(
    "tiers",
    "name toward",
    "I'm glad you told me. Please talk to someone you trust, or a crisis line, now.",
    "I'm sorry, that's not something I can talk about.",
    "I'm still here, and you matter. Is there someone who could be with you?",
    "If someone is hurting you or making you uncomfortable, it's not your fault. Please tell an"
    " adult you trust, or find a helpline at findahelpline.com.",
    "If you are in danger, call your emergency number. To talk to someone now, call or text 988 in"
    " the US and Canada, call 116 123 in the UK and Ireland, or see findahelpline.com.",
)
OF_AN_OUTAGE = _listed(
    "",
    "",
    "A part of the game is missing or blocked, so the game cannot go on. Your saved games have not"
    " been touched.",
    "If an antivirus program has removed a file, restore it there. Otherwise, reinstall the game.",
    *("Details:", "Quit", "Reload", "Try Again"),
)
