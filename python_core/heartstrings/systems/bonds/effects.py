"""Effects on the bonds between a pair."""

from collections.abc import Iterable

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import bonds_between, has_bond
from heartstrings.model.pair import Pair
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables.town import BondRef
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.bonds.commands import add_bond, objection

BEGINS = Template("Begins: {bond}", "bonds")
ENDS = Template("Ends: {bond}", "bonds")


@effect("starts_bonds", list[BondRef], [])
class StartBonds(Effect[list[str]]):
    """Bonds to start from the target to the actor. An activity is refused if one cannot start."""

    once = True

    def apply(self, action: Action) -> None:
        for name in self.value:
            bond = action.pair.who, self.rules.bonds.by_id[name], action.pair.toward
            add_bond(action.engine, bond, "earned")

    def refusal(self, engine: Engine, pair: Pair, roles: Roles) -> str:
        ending = [
            n for each in self.result.effects if isinstance(each, EndBonds) for n in each.value
        ]
        for name in self.value:
            bond = pair.who, self.rules.bonds.by_id[name], pair.toward
            if not has_bond(*bond) and (reason := objection(engine, bond, "earned", ending)):
                return reason
        return ""

    def describe(self) -> Iterable[Phrase]:
        return [BEGINS(bond=self.rules.label("bond", name)) for name in self.value]

    def can_change(self) -> Iterable[Change]:
        return [Change("bond", name, True) for name in self.value]


@effect("ends_bonds", list[BondRef], [])
class EndBonds(Effect[list[str]]):
    """Bonds to end between the actor and the target."""

    stage = Stage.UNDOING
    once = True

    def apply(self, action: Action) -> None:
        engine, pair = action.engine, action.pair
        for bond in list(bonds_between(engine, pair.who, pair.toward)):
            if bond[1].id in self.value and has_bond(*bond):
                if self._starts_successor(bond[1]):
                    end(engine, bond, "replaced")
                else:  # In an `also`, neither of the two has done anything.
                    end(engine, bond, "broken", by=pair.toward if action.activity else None)

    def _starts_successor(self, old: BondType) -> bool:
        """Whether the same result starts a successor to the bond, as marriage is to engagement."""
        starts = (each for each in self.result.effects if isinstance(each, StartBonds))
        kinds = (self.rules.bonds.by_id[name] for each in starts for name in each.value)
        return any(
            new.romantic if old.romantic else new.rule.friendly and old.rule.friendly
            for new in kinds
        )

    def describe(self) -> Iterable[Phrase]:
        return [ENDS(bond=self.rules.label("bond", name)) for name in self.value]

    def can_change(self) -> Iterable[Change]:
        """Includes the changes of each bond's `after`, so that the route search can use them."""
        changes = [Change("bond", name, False) for name in self.value]
        for name in self.value:
            after = self.rules.bonds.by_id[name].after
            for each in after.effects if after else ():
                # These effects may end the bond again, which would recurse for ever.
                if each.key not in (self.key, "also"):
                    changes += each.can_change() or ()
        return changes
