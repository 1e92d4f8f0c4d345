"""Calls for chat between a companion and a user."""

from collections.abc import Mapping, Sequence
from typing import Any

from heartstrings.engine import population
from heartstrings.engine.deeds.refusals import who_is_away
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import find_pair
from heartstrings.engine.pairs.values import changes_between
from heartstrings.errors import HeartstringsError
from heartstrings.intent import Intent, Reader, validate_intent
from heartstrings.rules.names import PLAYER
from heartstrings.rules.phrases import Template
from heartstrings.systems.chat import (
    ChatSystem,
    TakingBackSystem,
    boundaries,
    faces,
    forgetting,
    messages,
    milestones,
    patterns,
    ruptures,
    safeguards,
)
from heartstrings.systems.chat.acts import Surroundings
from heartstrings.systems.chat.companions import chat_of, chat_rules, edit_chat, in_crisis
from heartstrings.systems.chat.sessions import end_session
from heartstrings.systems.chat.transcript import last_reply
from heartstrings.systems.chat.views import (
    ChatRecord,
    CompanionView,
    PatternView,
    chat_records,
    companion_view,
    pattern_view,
)
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, takes_args
from heartstrings.world.chat_calls import MAX_MESSAGE, ChatCalls
from heartstrings.world.declarations import no_wrapper, writes

GRAVER_RUPTURE = Template("Something graver has to be mended first", "tiers")
NO_BOUNDARY = Template("There is no such boundary", "tiers")
NO_RUPTURE = Template("There is nothing to mend", "tiers")


class CompanionCalls(ChatCalls):
    """Chat, in which `who` is the companion."""

    @takes_args
    def chat(
        self,
        who: str,
        text: str,
        *,
        user: str = PLAYER,
        intent: Intent | Mapping[str, Any] | None = None,
        reply: str | None = None,
        message_id: str | int | None = None,
        transcribe: bool = False,
        listeners: Sequence[str] | None = None,
        gifts: Sequence[str] | None = None,
        args: Args = None,
    ) -> Outcome:
        """Takes in a user's message. The outcome's `result` is its category, or "duplicate".

        Args:
            who: The companion.
            text: What the user wrote.
            user: Who wrote it.
            intent: What it means, as `intent_schema` describes. Left out, the reader decides.
            reply: The companion's last line, which the message answers. It is never kept.
                With `transcribe`, it is by default the one that ends the transcript.
            message_id: A message with an id that was seen lately changes nothing.
            transcribe: Whether to add it to the `transcript`.
            listeners: Other NPCs who hear it, as witnesses do, and learn its facts.
            gifts: The only items that the user has to give in words. Default: any.
            args: Values for `arg()` in the rules.
        """
        engine, pair = self._engine, self._companion(who, user)
        held = None if gifts is None else check.ids("gifts", gifts)
        around = Surroundings(self._listeners(pair, listeners) or None, held)
        transcribe = check.truth("transcribe", transcribe)
        if transcribe and reply is None:
            reply = last_reply(chat_of(engine, pair))
        text, reply = check.text("text", text, MAX_MESSAGE), check.text("reply", reply, MAX_MESSAGE)
        given = None if intent is None else validate_intent(intent)
        if isinstance(message_id, int | float):
            message_id = str(check.whole("message_id", message_id, -(2**63), 2**64))
        message_id = check.optional_id("message_id", message_id)
        if pair.chat and message_id in pair.chat.message_ids:
            return Outcome(result=messages.DUPLICATE)
        source = given or engine.system(ChatSystem).reader
        message = messages.understand(engine, pair, text, reply, source, around.listeners or ())
        if reason := who_is_away(pair):
            if not message.intent.crisis:
                return Outcome(False, reason)
            safeguards.follow(engine, pair, message)
            return self._done(Outcome(False, reason))
        with engine.system(TakingBackSystem).keeping(pair, may_roll=bool(message.intent.activity)):
            outcome = messages.take_in(engine, pair, message, message_id, transcribe, around)
        return self._done(outcome)

    def undo_chat(self, who: str, user: str = PLAYER) -> Outcome:
        """Takes back the last message, with its reply, its facts and all that it changed.

        It is refused once anything has built on it, or if it did more than move feelings and make
        news.
        """
        pair = self._companion(who, user)
        before = pair.values
        outcome = self._done_unless(self._engine.system(TakingBackSystem).take_back(pair))
        outcome.changes = changes_between(self._engine, before, pair.values)
        return outcome

    def end_session(self, who: str, user: str = PLAYER) -> Outcome:
        """Ends the conversation now, rather than after a silence."""
        end_session(self._engine, self._companion(who, user))
        return self._done()

    def report_rupture(
        self, who: str, type: str, severity: float = 0.5, user: str = PLAYER
    ) -> Outcome:
        """Starts a rupture (a quarrel), unless a more serious one is open."""
        pair = self._companion(who, user)
        kinds = {str(kind): kind for kind in chat_rules(self._engine).table.ruptures}
        kind = check.entry(kinds, "rupture", type)
        severity = check.number("severity", severity, 0, 1)
        if ruptures.is_outranked(pair, kind):
            return Outcome(False, GRAVER_RUPTURE())
        return self._change(pair, lambda engine, pair: ruptures.start(engine, pair, kind, severity))

    def repair(self, who: str, user: str = PLAYER) -> Outcome:
        """Repairs the open rupture."""
        pair = self._companion(who, user)
        if pair.chat is None or pair.chat.rupture is None:
            return Outcome(False, NO_RUPTURE())
        return self._change(pair, milestones.make_up)

    def clear_crisis(self, who: str, user: str = PLAYER) -> Outcome:
        """Ends a crisis early, as after a false alarm."""
        pair = self._companion(who, user)
        if not in_crisis(self._engine, pair):
            return self._done()
        return self._change(pair, faces.clear_crisis)

    def set_minor(self, minor: bool, user: str = PLAYER) -> Outcome:
        """Says whether a real person is under age. One who is gets no romance with anyone."""
        details = {"minor": check.truth("minor", minor)}
        population.change_details(self._engine, self._engine.character(user), details)
        return self._done()

    def lift_boundary(self, who: str, subject: str, user: str = PLAYER) -> Outcome:
        """Drops one of the `boundaries` that `companion` lists."""
        engine, pair = self._engine, self._companion(who, user)
        if check.text("subject", subject) not in chat_of(engine, pair).boundaries:
            return Outcome(False, NO_BOUNDARY())
        boundaries.lift(edit_chat(engine, pair), [subject])
        return self._done()

    def forget(self, who: str, user: str = PLAYER) -> Outcome:
        """Erases all that a companion knows of a user and feels toward them, for good."""
        engine = self._engine
        if forgetting.forget_dormant(engine, who, user):
            return self._done()
        changes = forgetting.forget(engine, find_pair(engine, who, user))
        return self._done(Outcome(changes=changes))

    @writes
    def surface_pattern(self, who: str, user: str = PLAYER) -> PatternView | None:
        """A pattern to mention now, or None.

        This is a write: it uses up the session's allowance, and starts the pattern's cooldown.
        """
        pattern = patterns.surface(self._engine, pair := self._companion(who, user))
        settle(self._engine)
        return pattern_view(self._engine, pair, pattern) if pattern else None

    def companion(self, who: str, user: str = PLAYER) -> CompanionView:
        """Where a companion stands with a user."""
        return companion_view(self._engine, self._companion(who, user))

    def chat_history(self, who: str, user: str = PLAYER) -> list[ChatRecord]:
        """The latest messages, oldest first, without their words."""
        return chat_records(chat_of(self._engine, self._companion(who, user)))

    def read_message(self, text: str, who: str | None = None) -> dict[str, Any]:
        """The intent that `chat` would find in a message to `who`. A game may edit and pass it."""
        name = self._engine.character(who).name if who else ""
        text = check.text("text", text, MAX_MESSAGE)
        reader = self._engine.system(ChatSystem).reader
        return messages.read_intent(self._engine, reader, text, name).model_dump()

    @no_wrapper
    def set_reader(self, reader: Reader | None) -> None:
        """Reads messages with this function, or with None the built-in reader. It is not saved."""
        if reader is not None and not callable(reader):
            raise HeartstringsError("reader must be a function from a message to its intent.")
        self._engine.system(ChatSystem).reader = reader
