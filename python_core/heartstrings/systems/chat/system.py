"""Plugs chat into the engine, so that talk and deeds are one relationship."""

from typing import get_args

from heartstrings.engine.compiled.activity import SUCCESS
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, Kind
from heartstrings.engine.system import Patch, System
from heartstrings.intent import Reader
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE, thousandths
from heartstrings.rules.names import ANY_CHAT
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables.companion import RuptureId
from heartstrings.systems.chat import forgetting, milestones, ruptures
from heartstrings.systems.chat.companions import (
    CHAT,
    chat_rules,
    fitted_tier,
    has_talked_enough,
    tier_of,
)
from heartstrings.systems.chat.erasures import ErasureSystem
from heartstrings.systems.chat.events import TierChanged
from heartstrings.systems.chat.sessions import end_session
from heartstrings.systems.promises import PromiseSystem

_NO_VISIT = ("crisis", "hostile", "unread", "doubtful")
"""The categories that earn nothing, and so keep no promise."""
UNMENDED = Template("Something has to be mended first: {rupture}", "tiers")
KINDS[ruptures.CAUSE] = Kind(reason=lambda engine, _, c: engine.rules.any_label(c.kind, c.subject))


class ChatSystem(System):
    """Keeps tiers in step with states, and lets deeds open and repair ruptures.

    Attributes:
        reader: The game's own reader of messages, if it has one. It is not saved.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.reader: Reader | None = None
        self._ruptures = chat_rules(engine).table.ruptures
        self._opened_by_hurt = [
            (kind, rule)
            for kind in get_args(RuptureId)
            if (rule := self._ruptures.get(kind)) and rule.opens_at
        ]
        hooks = engine.hooks
        hooks.on_pair_due.append(self._time_is_up)
        if chat_rules(engine).tiers:
            hooks.on_state.append(self._fit_tier)
            hooks.after_action.append(self._follow_deed)
        if any(ANY_CHAT in rule.kept_by for rule in engine.rules.tables.promises.values()):
            hooks.after_action.append(self._keep_promises)
        if any(rule.damping for rule in self._ruptures.values()):
            hooks.gain_scales.append(self._damping)

    def can_change(self) -> list[Change]:
        costs = (cost for rule in self._ruptures.values() for cost in rule.effects.items())
        return [Change(VALUE, name, amount, adds=True) for name, amount in costs]

    def patch(self, patch: Patch) -> None:
        """Rules that no longer keep text erase what was kept."""
        engine = self.engine
        if patch.saved_rules.companion.keep_text and not chat_rules(engine).table.keep_text:
            engine.system(ErasureSystem).note("keep_text")
            for pair in (*engine.records(), *engine.dormant_pairs):
                if pair.chat:
                    forgetting.erase_words(pair.chat, chat_rules(engine).table)

    def _fit_tier(self, pair: Pair, old_state: str) -> None:
        """Keeps the tier within the new state's limits. A lost tier has to be earned again."""
        if pair.crowd:  # Nobody has chatted there, so the state alone gives the tier.
            return
        engine = self.engine
        old = tier_of(engine, pair, old_state)
        waits = pair.chat and pair.chat.rupture and has_talked_enough(engine, pair, pair.state)
        pair.tier = new = fitted_tier(engine, old, pair.state, raised=not waits)
        if new != old and (pair.toward.player or pair.chat):
            engine.emit(TierChanged(pair.who.id, pair.toward.id, old, new))

    def _follow_deed(self, action: Action) -> None:
        """A hurtful activity opens a rupture, as a hurtful message does; making up repairs it."""
        engine, pair, activity = self.engine, action.pair, action.activity
        if not (pair.toward.player or pair.chat) or activity is None or activity.counter == CHAT:
            return
        if action.mends:
            milestones.make_up(engine, pair)
        # Not a gift or backfire.
        elif action.appraisal.impact < 0 and action.result.name == SUCCESS:
            hurt = -action.appraisal.impact
            for kind, rule in self._opened_by_hurt:
                if hurt >= rule.opens_at:
                    ruptures.start(engine, pair, kind, min(1, hurt / rule.worst_at))
                    return

    def _keep_promises(self, action: Action) -> None:
        deed = action.activity
        if deed and deed.counter == CHAT and deed.id.removeprefix(CHAT) not in _NO_VISIT:
            self.engine.system(PromiseSystem).keep_by_chat(action.pair)

    def _damping(self, pair: Pair) -> tuple[int, Phrase] | None:
        rupture = pair.chat.rupture if pair.chat else None
        if rupture is None or rupture.type not in self._ruptures:
            return None
        lost = thousandths(self._ruptures[rupture.type].damping) * rupture.severity // ONE
        return ONE - lost, UNMENDED(rupture=self.engine.rules.label("rupture", rupture.type))

    def _time_is_up(self, pair: Pair) -> None:
        engine, chat = self.engine, pair.chat
        if chat and chat.rupture and chat.rupture.cools <= engine.clock.now:
            ruptures.repair(engine, pair)
        if chat and chat.session and chat.session.ends <= engine.clock.now:
            end_session(engine, pair)
