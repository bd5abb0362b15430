"""Invariants over random play, in all three systems."""

from collections import Counter
from contextlib import suppress
from itertools import count
from typing import get_args

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.core.refusal import Refusal
from bot.model.action import Action, ActionKind, Heal, Step
from bot.model.character import StaminaUse
from bot.model.effect import Effect
from bot.model.events.combat import TurnBegan
from bot.model.events.injury import Saved
from bot.model.health import InjuryState, Rest, worse
from bot.model.settings import Roller, Settings, System, Timing
from bot.model.stats import ArmorClass, Bonus, SaveKind, Stat
from bot.model.table import Table
from bot.model.use import User, Waits
from bot.model.weapon import SaveForHalf
from bot.parse.attacks import weapons
from bot.parse.defenses import defenses
from bot.parse.dice import amounts
from bot.parse.levels import levels
from bot.rules import validate
from bot.rules.actions import building, poisoning, resuming
from bot.rules.actions.option import Group
from bot.rules.character import changing_settings, overrides, roster
from bot.rules.combat import arrivals, delaying, turns
from bot.rules.crafting import downtime, plans, queue
from bot.rules.crafting.orders import Category, Equipment, Order
from bot.rules.damage import rest
from bot.rules.injury import exertion, saves, stamina, systems
from bot.rules.injury.systems import Fiat
from bot.rules.play import Play
from bot.srd import effects as catalogue
from bot.srd import monsters, poisons
from bot.views import outcome
from bot.views.visibility import Scene
from tests.support.adventure import Adventure
from tests.support.audit import audit
from tests.support.harness import LoadedDice
from tests.support.tables import A_GM, affect, effect, hero, strike, swing, use

ANYONE = st.integers(0, 3)


class RandomPlay(RuleBasedStateMachine):
    @initialize(
        variant=st.builds(
            Settings,
            system=st.sampled_from(System),
            timing=st.sampled_from(Timing),
            who_rolls=st.sampled_from(Roller),
            stamina=st.booleans(),
            negative_hp=st.booleans(),
            massive_damage=st.booleans(),
        ),
        stamina_use=st.sampled_from(StaminaUse),
        seed=st.integers(0, 1_000),
        fighting=st.booleans(),
    )
    def seat_the_party(self, variant, stamina_use, seed, fighting):
        party = tuple(
            hero(
                id=n,
                name=f"C{n}",
                fort=3 + 2 * n,
                max_hp=14,
                levels=levels("6d10"),
                stamina_use=stamina_use,
                npc=n > 2,
                unliving=n == 4,
                ref=n,
                ac=ArmorClass(12) if n > 1 else None,
                abilities=((Stat.CON, 12),),
                defenses=defenses(["diehard", "fast healing 1", "regeneration 2 (fire); evasion", "DR 1/magic"][n - 1]),
                gold=300,
            )
            for n in range(1, 5)
        )
        self.table, self.dice, self.stamps = (
            Table(settings=variant, characters=party, next_id=5),
            LoadedDice(seed=seed),
            count(1),
        )
        self.dying_saves = set()
        if fighting:
            self.start_or_end_a_fight()

    def act(self, action, who=0, *, revives=False):
        """Runs an action as a command would, and returns the table from before it."""
        before, play = self.table, Play(self.table, self.dice, next(self.stamps))
        with suppress(Refusal):
            action(play, before.characters[who % len(before.characters)])
            turns.settle(play)
            assert sum(map(len, outcome.announce(Scene(play.table), play.events, play.stamp, 1).embeds)) <= 6_000
            audit(before, play.table, play.events)
            self.table = play.table
            self.count_dying_saves(play.events)
        assert revives or all(
            each.dead for each in self.table.characters if (was := before.character(each.id)) and was.dead
        )
        return before

    def count_dying_saves(self, events):
        turn = None
        for event in events:
            turn = event if isinstance(event, TurnBegan) else turn
            if turn and isinstance(event, Saved) and event.check.kind in (SaveKind.DYING, SaveKind.BLEEDING):
                assert (event.who.id, turn.round) not in self.dying_saves
                self.dying_saves.add((event.who.id, turn.round))
        if self.table.fight is None:
            self.dying_saves.clear()

    @rule(
        who=ANYONE,
        amount=st.sampled_from(["0", "1", "4", "2; 2; 2", "1d8+6", "7; 7; 7", "14", "15"]),
        nonlethal=st.sampled_from([False, False, True]),
        joined=st.booleans(),
    )
    def damage_never_improves_anyone(self, who, amount, nonlethal, joined):
        def hit(play, target):
            strike(play, amount, target.id, nonlethal=nonlethal, same_incident=joined)

        for was in self.act(hit, who).characters:
            now = self.table.character(was.id) or was
            assert worse(was.health.condition, now.health.condition) is now.health.condition
            assert now.health.damage >= was.health.damage

    @rule(who=ANYONE, amount=st.sampled_from(["1", "5", "30", "4 positive", "4 negative"]), temporary=st.booleans())
    def heal(self, who, amount, temporary):
        self.act(lambda play, target: use(play, Action("", (Heal(tuple(amounts(amount)), temporary),)), target.id), who)

    @rule(who=ANYONE, spend=st.integers(0, 2), the_rest=st.booleans())
    def save(self, who, spend, the_rest):
        self.act(lambda play, saver: saves.answer(play, saver, spend=spend, the_rest=the_rest), who)

    @rule(who=ANYONE, deed=st.sampled_from([exertion.strain, turns.join, turns.leave]))
    def strain_join_or_leave(self, who, deed):
        self.act(deed, who)

    @rule(who=ANYONE)
    def first_aid(self, who):
        self.act(lambda play, target: exertion.first_aid(play, target, None, 0, None), who)

    @rule(who=ANYONE, length=st.sampled_from(Rest))
    def rest(self, who, length):
        self.act(lambda play, sleeper: rest.rest(play, [sleeper], length), who)

    @rule()
    def downtime(self):
        self.act(lambda play, _: downtime.downtime(play, 2))

    @rule(surprised=st.integers(0, 2))
    def start_or_end_a_fight(self, surprised=0):
        self.act(
            lambda play, _: (
                turns.end(play)
                if play.table.fight
                else turns.start(play, 1, (), self.table.characters[:surprised], together=True)
            )
        )

    @rule(times=st.integers(1, 4))
    def next_turn(self, times):
        for _ in range(times):
            self.act(lambda play, _: turns.next_turn(play))

    @rule(who=ANYONE, initiative=st.integers(0, 21))
    def move(self, who, initiative):
        self.act(lambda play, mover: turns.join(play, mover, initiative), who)

    @rule(who=ANYONE)
    def bless(self, who):
        self.act(
            lambda play, target: affect(play, target, Effect(name="Bless", modifiers=(Bonus(Stat.FORT, 1),), rounds=2)),
            who,
        )

    @rule(
        who=ANYONE,
        name=st.sampled_from(["Rage", "Defensive stance", "Exhausted", "Charge", "Hold person", "Aid", "Guidance"]),
    )
    def cast(self, who, name):
        action = catalogue.action(name, rounds=None if name in ("Exhausted", "Charge") else 1)
        self.act(lambda play, target: use(play, action, target.id), who)

    @rule(
        who=ANYONE,
        amount=st.sampled_from(["9 fire", "55", "3 con", "1 negative level", "4 + 5 con"]),
        dc=st.integers(0, 1),
    )
    def breathe_or_drain(self, who, amount, dc):
        save = SaveForHalf(Stat.REF, 14) if dc else None
        self.act(lambda play, target: strike(play, amount, target.id, save=save), who)

    @rule(who=ANYONE, name=st.sampled_from(["Arsenic", "DC 30, 1d4 Con/unconscious 2 rounds", "Sassone leaf residue"]))
    def poison(self, who, name):
        self.act(lambda play, target: use(play, poisoning.poison(poisons.find(name)), target.id), who)

    @rule(who=ANYONE, whom=ANYONE, coup=st.sampled_from([False, False, True]))
    def attack(self, who, whom, coup):
        [weapon] = weapons("2 claws +6 (1d6+2/19-20) and bite +2 (1d4 plus 1 Con)")
        action = building.attack(weapon, ActionKind.COUP_DE_GRACE if coup else ActionKind.FULL_ATTACK)
        target = self.table.characters[whom % len(self.table.characters)]
        self.act(lambda play, attacker: swing(play, action, attacker.id, target.id), who)

    @rule(who=ANYONE)
    def go_on_with_what_has_paused(self, who):
        for held in [[resuming.Held(each, pending)] for each in self.table.characters for pending in each.pending][:1]:
            answers = {
                Waits.TARGET: lambda play, target, held=held: resuming.aim(play, held, target, A_GM),
                Waits.AC: lambda play, _, held=held: resuming.give_ac(play, held, 12),
                Waits.LEAVE: lambda play, _, held=held: resuming.answer_request(play, held, allowed=who > 0),
            }
            self.act(answers[held[0].pending.waits], who)

    @rule(who=ANYONE, amount=st.sampled_from(["9", "3 con"]))
    def harm_without_leave_changes_nothing(self, who, amount):
        before = self.act(lambda play, target: use(play, building.damage(amounts(amount)), target.id, User(7)), who)
        for was in (each for each in before.characters if not (each.npc or each.summoned)):
            assert self.table.character(was.id).health == was.health

    @rule(who=ANYONE, con=st.sampled_from([4, -4]))
    def rage_or_sicken(self, who, con):
        self.act(lambda play, target: affect(play, target, effect("Rage", rounds=1, con=con)), who)

    @rule(who=ANYONE, step_in=st.booleans())
    def delay_or_step_in(self, who, step_in):
        self.act(delaying.step_in if step_in else lambda play, _: delaying.delay(play), who)

    @rule(who=ANYONE)
    def summon(self, who):
        self.act(lambda play, caster: arrivals.summon(play, caster, monsters.find("Wolf"), 1, 2), who)

    @rule(who=ANYONE)
    def craft(self, who):
        plan = plans.plan(self.table.settings, Equipment("Dagger", Category.SIMPLE_WEAPON, 200), Order(quantity=9))
        self.act(lambda play, smith: queue.start(play, smith, plan, 3, take_ten=False, retry=True), who)

    @rule(who=ANYONE, condition=st.sampled_from(InjuryState))
    def override(self, who, condition):
        self.act(lambda play, subject: overrides.override(play, subject, Fiat(condition)), who, revives=True)

    @rule(changes=st.sampled_from([{"stamina": False}, {"timing": "round"}, *({"system": each} for each in System)]))
    def change_settings(self, changes):
        self.act(lambda play, _: changing_settings.change_settings(play, "injury", changes))

    @rule(who=ANYONE)
    def delete(self, who):
        if sum(not each.summoned for each in self.table.characters) > 2:
            self.act(lambda play, leaver: roster.delete(play, [leaver]), who)

    @invariant()
    def stamina_stays_in_range(self):
        system = systems.system_for(self.table.settings)
        for character in self.table.characters:
            assert character.health.stamina_spent <= stamina.uses(character) >= system.stamina_left(character)

    @invariant()
    def the_table_can_be_stored_and_restored(self):
        assert msgspec.json.decode(msgspec.json.encode(self.table), type=Table) == self.table
        validate.verify(self.table)

    @invariant()
    def there_is_a_way_forward(self):
        """Answering every waiting save always frees the next turn, or ends the fight."""
        play = Play(self.table, LoadedDice(seed=0), 10**9)
        for character in self.table.characters:
            if character.waiting:
                saves.answer(play, play.get(character.id), the_rest=True)
        assert not any(each.waiting for each in play.table.characters)
        turns.settle(play)
        if play.table.fight:
            turns.next_turn(play)
            assert play.table.fight.turn == play.stamp


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=25, stateful_step_count=40)


def test_built_characters_and_monsters_can_do_whatever_they_are_offered():
    done = Counter()
    for seed in range(15):
        adventure = Adventure(seed)
        for step in range(130):
            try:
                adventure.step()
            except Exception as fault:
                fault.add_note(f"Seed {seed}, step {step}: {adventure.doing}")
                raise
        done += adventure.done
    wanted = {*Group, Waits.LEAVE, Waits.CHECK, "declined", "save", "tactics", "turn", "rest", "level", "level lost"}
    wanted |= {"delete", "settings", "hidden", "buy", "equip", "unequip", "give", "removal"}
    wanted |= {"Died", "Raised", "Summoned", "Vanished", "Revealed", "Recurred", "ResistanceTried", "AcWanted"}
    wanted |= {*get_args(Step), "forgotten", "restored", "bonus given"}
    assert not wanted - set(done)


@pytest.mark.parametrize("system", System)
async def test_undo_restores_exactly_after_any_play(game, system):
    await game.gm("gm injury", system=system)
    await game.gm("gm trauma", stamina=True)
    await game.player.makes(levels="6d10", gold="20")
    await game.gm("npc add", monster="Ogre")
    game.roll_freely(seed=5)
    moves = [
        *[("damage", {"target": "Brannoc, Ogre", "amount": "1d8; 1d4"})] * 3,
        ("heal", {"target": "Brannoc", "amount": "1d8"}),
        ("fortsave", {}),
        ("combat start", {}),
        ("combat next", {}),
        ("craft start", {"character": "Brannoc", "item": "dagger", "bonus": 2}),
        ("downtime", {"days": 2}),
    ]
    earlier = []
    for command, options in game.dice.chance.choices(moves, k=50):
        before = await game.state()
        if not (await game.gm.tries(command, **options)).refused:
            earlier.append(before)
    assert len(earlier) >= 10
    while earlier:
        await game.gm("undo")
        # Ids that were handed out stay used, since the log still names them.
        assert await game.state() | {"next_id": None} == earlier.pop() | {"next_id": None}
