"""Calls for having a language model read a message, and answer it."""

from collections.abc import Sequence
from typing import Any

from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.records import find_pair
from heartstrings.errors import HeartstringsError
from heartstrings.intent import validate_intent
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.companion import MAX_PROMPT, MIN_PROMPT
from heartstrings.systems.chat import (
    acts,
    asking,
    company,
    faces,
    prompt,
    prompt_wording,
    transcript,
)
from heartstrings.systems.chat.companions import chat_rules, edit_chat
from heartstrings.systems.chat.prompt_lines import lines_for_a_reply
from heartstrings.systems.chat.safeguards import is_unfit, is_withheld
from heartstrings.systems.chat.sessions import keep_open
from heartstrings.systems.chat.transcript import TranscriptLine
from heartstrings.world import arguments as check
from heartstrings.world.chat_calls import MAX_MESSAGE, ChatCalls
from heartstrings.world.declarations import PAIR, reads

_QUERY_LINES = 3


class ConversationCalls(ChatCalls):
    """Prompts for a language model, and its answers. `HeartstringsConversation` uses these."""

    def prompt_context(
        self,
        who: str,
        user: str = PLAYER,
        *,
        max_chars: int | None = None,
        query: str = "",
        language: str = "",
    ) -> str:
        """Context for an LLM, most important first.

        Args:
            who: The companion.
            user: Whom they are talking with.
            max_chars: Its greatest length. Default: `companion.prompt_chars`.
            query: What is being talked about, which picks the facts and the lore.
            language: The one that the game is being played in, such as "Japanese".
        """
        data = self.prompt_data(who, user, query=query)
        return prompt_wording.prompt_text(
            data, self._budget(max_chars), check.optional_id("language", language or None)
        )

    def prompt_data(self, who: str, user: str = PLAYER, *, query: str = "") -> prompt.PromptData:
        """All that `prompt_context` says, as data. In GDScript it is English, ready for JSON."""
        query = check.text("query", query, MAX_MESSAGE)
        return prompt.prompt_data(self._engine, self._companion(who, user), query)

    def prompt_messages(
        self,
        who: str,
        user: str = PLAYER,
        *,
        max_chars: int | None = None,
        instructions: str = "",
        language: str = "",
        listeners: Sequence[str] | None = None,
        speaks_first: bool = False,
    ) -> list[dict[str, str]]:
        """The `messages` that ask an LLM server to answer the transcript's last message.

        Args:
            who: The companion.
            user: Whom they are talking with.
            max_chars: The context's greatest length, not counting persona and transcript. Default:
                `companion.prompt_chars`.
            instructions: The game's own additions to the system message.
            language: The one that the game is being played in, such as "Japanese".
            listeners: The other NPCs who are in the talk.
            speaks_first: Whether to ask for a new line, though the user has not answered the last.
        """
        engine, pair = self._engine, self._companion(who, user)
        instructions = check.text("instructions", instructions, MAX_MESSAGE)
        lines = lines_for_a_reply(engine, pair, check.truth("speaks_first", speaks_first))
        latest = [line.text for line in lines[: -_QUERY_LINES - 1 : -1]] or [""]
        others = self._listeners(pair, listeners)
        data = prompt.prompt_data(engine, pair, latest[0], "\n".join(latest[1:]), others)
        budget, language = self._budget(max_chars), check.optional_id("language", language or None)
        return prompt_wording.prompt_messages(data, lines, instructions, budget, language)

    def add_reply(
        self,
        who: str,
        text: str,
        *,
        user: str = PLAYER,
        emotion: str = "",
        again: bool = False,
        listeners: Sequence[str] | None = None,
        activity: str = "",
    ) -> Outcome:
        """Adds the companion's line to the transcript. The words move no value.

        Args:
            who: The companion.
            text: What they said.
            user: To whom.
            emotion: The emotion to show. It is ignored if the relationship does not allow it.
            again: Whether it takes the place of their last line.
            listeners: Other NPCs who hear it.
            activity: One with `in_reply` that they do. It is ignored if they may not do it now.
        """
        engine, pair = self._engine, self._companion(who, user)
        text, emotion = check.text("text", text, MAX_MESSAGE), check.text("emotion", emotion)
        again, others = check.truth("again", again), self._listeners(pair, listeners)
        activity = check.text("activity", activity)
        if not text.strip():
            raise HeartstringsError("text must not be empty.")
        keep_open(engine, pair)
        if emotion in faces.allowed(engine, pair):
            faces.show(engine, pair, emotion)
        else:
            emotion = pair.emotion
        text = "" if is_unfit(engine, pair, text) else text
        transcript.add_reply(engine, edit_chat(engine, pair), text, emotion, again)
        company.overhear_reply(engine, pair, text, again, others)
        return self._done(acts.act_in_reply(engine, pair, activity, others or None))

    def next_speakers(self, who: str, listeners: Sequence[str], user: str = PLAYER) -> list[str]:
        """Up to two listeners who have cause to speak, now that `who` has answered the user."""
        pair = self._companion(who, user)
        found = company.with_cause_to_speak(self._engine, pair, self._listeners(pair, listeners))
        return [each.id for each in found]

    @reads(PAIR)
    def transcript(self, who: str, user: str = PLAYER) -> list[TranscriptLine]:
        """The latest lines from `add_reply`, and from `chat` with `transcribe`, oldest first."""
        return transcript.lines_view(self._engine, self._companion(who, user))

    def model_may_read(self, who: str, text: str, user: str = PLAYER) -> bool:
        """False for a plain crisis, which must count at once, and for sexual words with a child."""
        from heartstrings.reader import plainly_stated

        said = validate_intent(plainly_stated(check.text("text", text, MAX_MESSAGE)))
        return not (is_withheld(self._engine, self._companion(who, user), said) or said.crisis)

    def intent_schema(self, who: str | None = None, user: str = PLAYER) -> dict[str, Any]:
        """The JSON Schema of an intent, for an LLM's structured output.

        With `who`, it has the choices of the storylet that the user is in with them.
        """
        return asking.schema_for(self._engine, find_pair(self._engine, who, user) if who else None)

    def intent_prompt(self, who: str, user: str = PLAYER, *, message: str = "") -> str:
        """The system prompt that asks an LLM for the intent of the user's next message.

        Args:
            who: The companion.
            user: Who is writing.
            message: That message, which picks the facts that it may replace.
        """
        message = check.text("message", message, MAX_MESSAGE)
        return asking.prompt_for(self._engine, self._companion(who, user), message)

    def parse_intent(self, who: str, answer: str, user: str = PLAYER) -> dict[str, Any]:
        """The valid keys of an LLM's answer to `intent_prompt`. Empty if there are none."""
        answer = check.text("answer", answer, MAX_PROMPT)
        return asking.intent_in(self._engine, self._companion(who, user), answer)

    def _budget(self, max_chars: int | None) -> int:
        budget = chat_rules(self._engine).table.prompt_chars if max_chars is None else max_chars
        return check.whole("max_chars", budget, MIN_PROMPT, MAX_PROMPT)
