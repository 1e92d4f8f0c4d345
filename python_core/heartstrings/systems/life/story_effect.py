"""The result key by which a deed enters life stories."""

from collections.abc import Iterable

from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.news.life_stories import BOND_KINDS, add_to_stories, has_named_ending
from heartstrings.rules.tables.fields import Importance


@effect("life_story", Importance, "none")
class EnterLifeStories(Effect[str]):
    """How much it matters in the life stories of both, and of each role that `told` names."""

    stage = Stage.RECORDS
    once = targetless = per_member = True
    needs_target = False

    def apply(self, action: Action) -> None:
        """Replaces the entries for bonds that the deed started or ended, unless one has a cause."""
        engine, deed, pair = action.engine, action.happening, action.pair
        cast = [each for role, each in deed.others if role in self.result.told_roles]
        people = [each for each in dict.fromkeys((pair.toward, pair.who, *cast)) if each.present]
        replaced = {
            event
            for each in people
            for event in each.story
            if event.id > deed.id and event.kind in BOND_KINDS
            if event.actor in people and event.target in people
        }
        if any(has_named_ending(self.rules, each) for each in replaced):
            return
        for each in people if replaced else ():
            engine.assign(each, "story", tuple(e for e in each.story if e not in replaced))
        # Someone with a supporting role gets the entry only the first time.
        again = [
            c for c in cast if not replaced and any(e.subject == deed.subject for e in c.story)
        ]
        add_to_stories(engine, deed, (each for each in people if each not in again))

    def can_change(self) -> Iterable[Change]:
        return ()
