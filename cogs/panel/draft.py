"""What every tab shares: who acts, whom they could aim at, and the change that the button would make."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.app.permissions import Permissions
from bot.app.seeded_dice import SeededDice
from bot.model.character import Character
from bot.model.use import Use
from bot.rules.actions import aiming, paying, refusing, special
from bot.rules.combat import hidden_turns
from bot.rules.injury import systems
from bot.rules.play import Play
from bot.views.panel import card, ids
from bot.views.panel.card import Layout
from bot.views.panel.ids import Control
from bot.views.visibility import Scene


@dataclass
class Draft:
    """It is made afresh for every press, so what is committed is what was drawn."""

    asker: Permissions
    actor: Character
    layout: Layout
    change: Callable[[Play], bool | None] | None = None

    @cached_property
    def scene(self) -> Scene:
        return self.asker.scene_of(self.asker.table, private=True)

    @cached_property
    def trial(self) -> Play:
        return Play(self.asker.table, SeededDice(0), 0)

    @cached_property
    def known(self) -> dict[int, Character]:
        return {each.id: each for each in self.asker.known}

    def pack(self, characters: Sequence[Character]) -> str:
        return ids.pack([each.id for each in characters], list(self.known))

    def unpack(self, text: str) -> list[Character]:
        return [self.known[each] for each in ids.unpack(text, list(self.known)) if each in self.known]

    def stands(self, character: Character) -> bool:
        return systems.system_for(self.asker.table.settings).is_conscious(character)

    def is_a_friend(self, character: Character) -> bool:
        return character.with_the_party == self.actor.with_the_party

    @cached_property
    def present(self) -> set[int]:
        fight = self.asker.table.fight
        if fight and fight.initiative_of(self.actor):
            return {entry.character for entry in fight.present}
        return {each.id for each in self.known.values() if not each.away}

    def candidates(self, *, helping: bool, dead: bool = False) -> list[Character]:
        """Those in the fight come first: foes who stand for harm, and friends who have fallen for help."""

        def rank(each: Character) -> tuple[bool, ...]:
            other_side = self.is_a_friend(each) != helping
            return (
                each.id not in self.present,
                each.hidden != self.actor.hidden and each.hidden,
                other_side,
                self.stands(each) == helping,
            )

        return sorted((each for each in self.known.values() if each.dead == dead), key=rank)

    def aim(self, among: Sequence[Character], most: int, proposed: Sequence[Character]) -> list[Character]:
        """Adds the menu of targets, and returns those who are chosen. One who has died or gone is no longer."""
        state, allowed = self.layout.state, {each.id for each in among}
        named = self.unpack(state.targets) if state.targets else proposed
        targets = [each for each in named if each.id in allowed][:most]
        self.layout.settle(targets=self.pack(targets))
        chosen, prompt = {each.id for each in targets}, "Target" if most == 1 else "Targets"
        self.layout.add_long(
            Control.TARGETS, prompt, among, lambda each: card.of_a_character(self.scene.see(each), chosen), most
        )
        return targets

    def refuse_unless_possible(self, use: Use) -> None:
        """What `perform` asks before it rolls, so that the panel can say why in place of offering the button."""
        use = aiming.with_its_targets(self.asker.table, use)
        targets = [self.known[each] for each in use.targets if each in self.known]
        refusing.unless_possible(self.trial, use, targets)
        special.refuse_if_impossible(self.trial, use, targets)
        paying.refuse_unless_affordable(self.trial, use)


def up_for(asker: Permissions) -> list[Character]:
    """Those whose turn it is, if the member may act for them. Whoever stands and has yet to act is first."""
    stands = systems.system_for(asker.table.settings).is_conscious
    up = filter(asker.controls, asker.table.all_acting)
    return sorted(up, key=lambda each: (each.dead, not stands(each), has_acted(asker, each)))


def unseen_for(asker: Permissions) -> list[Character]:
    waiting = {entry.character for entry in hidden_turns.unplayed(asker.table)} if asker.is_gm else ()
    return [each for each in asker.table.characters if each.id in waiting] if waiting else []


def has_acted(asker: Permissions, character: Character) -> bool:
    """In this turn."""
    return asker.table.fight is not None and character.acted >= asker.table.fight.turn
