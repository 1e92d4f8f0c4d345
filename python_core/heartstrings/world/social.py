"""Calls for what someone's word is worth: promises, secrets, lies and reputation."""

from heartstrings.engine import population
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.ledger import cause_for
from heartstrings.engine.pairs.records import find_pair
from heartstrings.engine.pairs.values import changes_between, summed_changes
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.systems.gossip import GossipSystem
from heartstrings.systems.promises.system import PromiseSystem, PromiseView
from heartstrings.systems.reputation import ReputationSystem
from heartstrings.systems.secrets import SecretSystem, SecretView
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, Sight, takes_args


class SocialCalls(Calls):
    """Promises, secrets, lies and reputation."""

    def promise(self, id: str, to: str, actor: str = PLAYER) -> Outcome:
        """Makes a promise, which breaks by itself unless it is kept in time."""
        id, pair = self._known("promise", id), find_pair(self._engine, to, actor)
        return self._done_unless(self._engine.system(PromiseSystem).make(id, pair.who, pair.toward))

    @takes_args
    def keep_promise(
        self, id: str, to: str, actor: str = PLAYER, *, sight: Sight = None, args: Args = None
    ) -> Outcome:
        """Marks an open promise as kept."""
        engine, id = self._engine, self._known("promise", id)
        pair = find_pair(engine, to, actor)
        before = pair.values
        with self._in_sight(actor, sight):
            outcome = self._done_unless(
                engine.system(PromiseSystem).keep(id, pair.who, pair.toward)
            )
        outcome.changes = changes_between(engine, before, find_pair(engine, to, actor).values)
        return outcome

    def promises(self, who: str | None = None) -> list[PromiseView]:
        """The open promises, the soonest due first: all, or those made to or by someone."""
        return self._engine.system(PromiseSystem).views(self._anyone(who))

    def knows(self, who: str, secret: str) -> bool:
        """Whether someone knows a secret."""
        secret = self._known("secret", secret)
        return self._engine.system(SecretSystem).knows(self._engine.living_or_dead(who), secret)

    def secrets(self, who: str = PLAYER) -> list[SecretView]:
        """The secrets that someone knows, each with the chain of people who passed it on."""
        return self._engine.system(SecretSystem).views(self._engine.living_or_dead(who))

    @takes_args
    def tell(
        self, secret: str, listener: str, actor: str = PLAYER, *, args: Args = None
    ) -> Outcome:
        """Tells a secret. If the listener is its owner, they learn who passed it to the actor."""
        secret, pair = self._known("secret", secret), find_pair(self._engine, listener, actor)
        return self._done_unless(
            self._engine.system(SecretSystem).tell(secret, pair.who, pair.toward)
        )

    @takes_args
    def lie(
        self,
        activity: str,
        target: str | None,
        accused: str,
        listener: str,
        actor: str = PLAYER,
        *,
        args: Args = None,
    ) -> Outcome:
        """Tells the listener that the accused did an activity to the target, which may be None.

        The outcome's `result` is "believed", "exposed", or "true" if they really did.
        """
        engine, found = self._engine, check.entry(self._rules.activities, "activity", activity)
        if self._rules.tables.town.gossip is None:
            raise HeartstringsError("a lie needs [town.gossip] in the rules, or nobody would care.")
        told, blamed = find_pair(engine, listener, actor), find_pair(engine, accused, actor).who
        if not target:
            self._check_needs_no_target(found)
        victim = find_pair(engine, target, accused).who if target else None
        gossip = engine.system(GossipSystem)
        return self._done(gossip.lie(found, victim, blamed, told.who, told.toward))

    def reputation(self, group: str, toward: str = PLAYER) -> int:
        """What a faction's members, or those who live in a location, think of someone."""
        reputations = self._engine.system(ReputationSystem)
        return reputations.of(self._group(group), self._engine.living_or_dead(toward))

    def adjust_faction(
        self, faction: str, dimension: str, delta: int, toward: str = PLAYER, *, reason: str = ""
    ) -> Outcome:
        """Moves a value for every member of a faction, or everyone who lives in a location.

        The outcome's `changes` sum theirs.
        """
        engine, found = self._engine, check.entry(self._rules.dimension, "dimension", dimension)
        change = found.index, check.whole("delta", delta, -MAX_VALUE, MAX_VALUE)
        cause = cause_for(check.reason(reason))
        group, other = self._group(faction), engine.character(toward)
        pairs = engine.system(ReputationSystem).move(group, other, change, cause)
        before = [pair.values for pair in pairs]
        outcome = self._done()
        outcome.changes = summed_changes(engine, before, pairs)
        return outcome

    def _group(self, id: str) -> str:
        engine, tables, id = self._engine, self._rules.tables, check.new_id("group", id)
        groups = tables.factions, tables.locations, engine.homes, engine.places
        if any(id in each for each in groups) or any(e.faction == id for e in engine.everyone):
            return id
        known = [*population.factions(engine), *population.locations(engine)]
        raise HeartstringsError(unknown("faction or location", id, known))
