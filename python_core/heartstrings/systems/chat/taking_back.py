"""Undoes the last chat message, from copies of the pairs as they were before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from zlib import crc32

from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Emitted, GiftGiven, StateChanged
from heartstrings.engine.news.knowledge import knowledge_changed
from heartstrings.engine.news.publishing import headlines_changed
from heartstrings.engine.pairs.feelings import update_feelings
from heartstrings.engine.pairs.records import edit
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.engine.time import every_new_day, expire
from heartstrings.engine.touched import PAIR, Touched
from heartstrings.model.character import Character
from heartstrings.model.fields import Tally
from heartstrings.model.pair import Pair, in_order
from heartstrings.model.tables import StateTable
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import ACQUAINTANCE, FEELINGS, HEARD, IN_THE_NEWS, NEWS, RECORD
from heartstrings.systems.chat import faces
from heartstrings.systems.chat.companions import edit_chat, in_crisis, tier_of
from heartstrings.systems.chat.erasures import ERASURES
from heartstrings.systems.chat.events import TierChanged

NO_MESSAGE = Template("There is no message to take back", "tiers")
BUILT_ON = Template("Too much has come of that message to take it back", "tiers")
_FOLLOW_PAIRS = PAIR, RECORD, FEELINGS, ACQUAINTANCE, NEWS, IN_THE_NEWS, HEARD


class LastMessage(NamedTuple):
    """The world's latest message, if it can be taken back. `Engine.earlier_pairs` goes with it.

    Attributes:
        before: The count of happenings before it, and `after` once it was over.
        mark: A checksum of what it left behind.
    """

    who: Character
    user: Character
    before: Tally
    after: Tally
    mark: Tally

    @property
    def ids(self) -> range:
        """The ids of the message's happenings."""
        return range(self.before + 1, self.after + 1)


LAST_MESSAGE = StateTable(
    "last_message",
    LastMessage,
    key=(),
    on_death="drop",
    on_forget=("who", "user"),
    on_succeed="drop",
)


class TakingBackSystem(ResultsOnly):
    """A message that has changed only feelings and the news can be taken back that day."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._last = self.open(LAST_MESSAGE)
        self._last.on_lost = lambda _: self.let_go()
        engine.hooks.on_removal.append(lambda _: self.let_go())
        engine.watch([ERASURES.topic], lambda _: self.let_go())
        every_new_day(engine, self.let_go)

    def patch(self, patch: Patch) -> None:
        self.let_go()

    def let_go(self) -> None:
        """Discards the copies, so that the last message can no longer be taken back."""
        self._last.drop(self._last.get())
        self.engine.earlier_pairs = []

    @contextmanager
    def keeping(self, pair: Pair, may_roll: bool) -> Iterator[None]:
        """Copies pairs while a message applies. A random roll makes it final, to stop rerolls."""
        self.let_go()
        engine, outer, own = self.engine, self.engine.touched, Touched(())
        before, dice = engine.happenings, may_roll and engine.random.getstate()
        engine.touched, engine.copies = own, {}
        try:
            yield
        finally:
            copies, engine.touched, engine.copies = engine.copies, outer, None
            if outer:
                outer.pairs |= own.pairs
                outer.topics |= own.topics
        has_gone_further = (
            not {each.kind for each in own.topics} <= {*_FOLLOW_PAIRS, *engine.hooks.on_taken_back}
            or any(isinstance(each, Emitted | GiftGiven) for each in engine.events)
            or (dice and dice != engine.random.getstate())
        )
        if not has_gone_further:
            engine.earlier_pairs = sorted(copies.values(), key=in_order)
            last = LastMessage(pair.who, pair.toward, before, engine.happenings, 0)
            self._last.put(last._replace(mark=self._checksum(last)))

    def take_back(self, pair: Pair) -> str:
        """Takes back the user's last message, or says why not. Care after a crisis goes on."""
        engine, last = self.engine, self._last.get()
        if not (pair.chat and pair.chat.messages):
            return NO_MESSAGE()
        if not last or last[:2] != (pair.who, pair.toward) or last.mark != self._checksum(last):
            return BUILT_ON()
        for hook in engine.hooks.on_taken_back.values():
            hook(last.ids)
        for happening in engine.news.take_back(last.ids, engine.clock.day):
            headlines_changed(engine, happening)
            for who in (*(happening.known_by or ()), *happening.participants()):
                knowledge_changed(engine, happening, who)
        for earlier in engine.earlier_pairs:
            if current := earlier.who.pairs.get(earlier.toward):
                self._restore(current, earlier)
        self.let_go()
        return ""

    def _restore(self, pair: Pair, earlier: Pair) -> None:
        engine = self.engine
        crisis = pair.chat.last_crisis if pair.chat and in_crisis(engine, pair) else None
        ids, state, tier = (pair.who.id, pair.toward.id), pair.state, tier_of(engine, pair)
        edit(engine, pair).become(earlier)
        if pair.state != state:
            engine.emit(StateChanged(*ids, state, pair.state), pair.with_player)
        if tier_of(engine, pair) != tier:
            engine.emit(TierChanged(*ids, tier, tier_of(engine, pair)), pair.with_player)
        update_feelings(engine, pair)
        expire(engine, pair)
        if crisis is not None:
            edit_chat(engine, pair).last_crisis = crisis
            faces.show(engine, pair, engine.rules.settings.default_emotion)

    def _checksum(self, last: LastMessage) -> int:
        """A checksum of the copied pairs' state, who knows of the message, and the user's deeds."""
        engine = self.engine
        pairs = (each.who.pairs.get(each.toward) for each in engine.earlier_pairs)
        state = (
            [each and _stable_state(each) for each in pairs],
            engine.news.knowers(last.ids, engine.clock.day),
            sum(each.interactions for each in last.user.felt_by.values()),
        )
        return crc32(repr(state).encode(errors="replace"))


def _stable_state(pair: Pair) -> tuple[object, ...]:
    """The parts of a pair that neither a reply nor a few hours' time changes."""
    counts = sum(line[0] for line in pair.ledger.values()), len(pair.memories), pair.interactions
    own = (pair.base, len(pair.feelings), *counts)
    if not (chat := pair.chat):
        return own
    rupture = chat.rupture and chat.rupture.type != "withdrawal" and chat.rupture.type
    return *own, chat.last_fact, chat.summarised, len(chat.boundaries), chat.last_crisis, rupture
