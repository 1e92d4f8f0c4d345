"""Calls for what a companion remembers of a user."""

from collections.abc import Sequence

from heartstrings.engine.outcome import Outcome
from heartstrings.errors import HeartstringsError
from heartstrings.intent import MAX_FACT, MAX_SUBJECT, MAX_SUMMARY, MAX_TOPICS, About
from heartstrings.model.chat import Fact, Summary
from heartstrings.model.clock import MAX_TIME
from heartstrings.rules.names import PLAYER
from heartstrings.rules.phrases import Template
from heartstrings.systems.chat import TakingBackSystem, facts, summaries
from heartstrings.systems.chat.companions import chat_of, chat_rules, edit_chat
from heartstrings.systems.chat.forgetting import erase_fact
from heartstrings.systems.chat.recall import FactView, fact_view, recall
from heartstrings.world import arguments as check
from heartstrings.world.chat_calls import MAX_MESSAGE, ChatCalls

ALL_PINNED = Template("There is no room: every fact is pinned", "tiers")
NO_FACT = Template("There is no such fact", "tiers")
NO_TEXT_KEPT = Template("Nothing that is said is kept", "tiers")
_ABOUT: dict[str, About] = {"user": "user", "self": "self"}


class FactCalls(ChatCalls):
    """The facts that `who` knows of a user."""

    def learn_fact(
        self,
        who: str,
        text: str,
        *,
        user: str = PLAYER,
        key: str = "",
        due: int | None = None,
        pinned: bool = False,
        about: str = "user",
        keywords: Sequence[str] = (),
    ) -> Outcome:
        """Gives someone a fact about the user, or one that they have told the user of themselves.

        Args:
            who: The one who learns it.
            text: The fact, as a sentence.
            user: The user in whose talks it comes up.
            key: What it is about. It replaces the fact with this key.
            due: The time after which it is worth asking about.
            pinned: Whether it is in every prompt, and neither a message nor the limit removes it.
            about: "user", or "self".
            keywords: Other words that should find it.
        """
        pair, text = self._companion(who, user), check.text("text", text, MAX_FACT)
        if not text.strip():
            raise HeartstringsError("text must not be empty.")
        key, pinned = check.text("key", key, MAX_SUBJECT), check.truth("pinned", pinned)
        due = None if due is None else check.whole("due", due, 0, MAX_TIME)
        whose = check.entry(_ABOUT, "value for about", about)
        words = tuple(
            check.text("keywords", w, MAX_SUBJECT) for w in check.ids("keywords", keywords)
        )
        if len(words) > MAX_TOPICS:
            raise HeartstringsError(f"keywords may have {MAX_TOPICS} words; this has {len(words)}.")
        fact = Fact(0, text, self._engine.clock.now, key, due, pinned, about=whose, keywords=words)
        is_learned = facts.learn(self._engine, pair, fact)
        return self._done_unless("" if is_learned else ALL_PINNED())

    def facts(self, who: str, user: str = PLAYER) -> list[FactView]:
        """All the facts that someone knows of the user, oldest first."""
        chat = chat_of(self._engine, self._companion(who, user))
        return list(map(fact_view, chat.facts.values()))

    def recall(self, who: str, query: str, *, user: str = PLAYER, limit: int = 5) -> list[FactView]:
        """The facts, and things seen or heard in town, that best match the query.

        With an empty query it gives the pinned facts, those that are due, and then the newest.
        """
        pair, query = self._companion(who, user), check.text("query", query, MAX_MESSAGE)
        return recall(self._engine, pair, query, check.limit(limit))

    def forget_fact(self, who: str, id: int, user: str = PLAYER) -> Outcome:
        """Erases one fact, with the lines and the sentences of summaries that tell it."""
        engine, pair = self._engine, self._companion(who, user)
        id = check.whole("id", id, -(2**62), 2**62)
        if id not in chat_of(engine, pair).facts:
            return Outcome(False, NO_FACT())
        erase_fact(engine, pair, id)
        return self._done()

    def add_summary(self, who: str, text: str, user: str = PLAYER) -> Outcome:
        """Says what the talk since the last summary was about. An LLM's intents do this too."""
        engine, pair = self._engine, self._companion(who, user)
        if not check.text("text", text, MAX_SUMMARY).strip():
            raise HeartstringsError("text must not be empty.")
        if not chat_rules(engine).table.keep_text:
            return Outcome(False, NO_TEXT_KEPT())
        chat = edit_chat(engine, pair)
        summaries.add(engine, chat, text, engine.clock.now, chat.turns)
        engine.system(TakingBackSystem).let_go()
        return self._done()

    def summaries(self, who: str, user: str = PLAYER) -> list[Summary]:
        """What past talks were about, oldest first."""
        return list(chat_of(self._engine, self._companion(who, user)).summaries)
