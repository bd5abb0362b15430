"""Built characters and monsters doing whatever they are offered, at random, with every change held to account."""

from collections import Counter
from functools import cache, partial
from itertools import count
from random import Random

import msgspec

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Check, Reach, every_step
from bot.model.character import StaminaUse
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events import Entry
from bot.model.health import InjuryState, Rest
from bot.model.settings import Roller, Settings, System, Timing
from bot.model.stats import Stat
from bot.model.table import Table
from bot.model.use import Situation, Tactic, User, Waits
from bot.rules import validate
from bot.rules.actions import available, checks, resuming, tactics
from bot.rules.actions.option import Group
from bot.rules.actions.perform import perform
from bot.rules.character import advancement, changing_settings, experience, level_loss, overrides, roster
from bot.rules.combat import arrivals, delaying, readying, turns
from bot.rules.damage import rest
from bot.rules.effects import ending
from bot.rules.injury import saves
from bot.rules.injury.systems import Fiat
from bot.rules.magic import casting, using
from bot.rules.play import Play
from bot.rules.treasure import equipping, inventory, spending
from bot.srd import monsters, prices, spells
from bot.store import archive
from bot.views import outcome, story
from bot.views.actions import details
from bot.views.character import sheet
from bot.views.components import MOST_BUTTONS
from bot.views.visibility import Scene
from tests.support.audit import audit
from tests.support.exports import restored
from tests.support.harness import LoadedDice
from tests.support.tables import A_GM, hero, make_proposed, playing, strike

CLASSES = (
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "wizard",
)
MONSTERS = (
    "Wolf", "Ghoul", "Wight", "Wraith", "Shadow", "Troll", "Vrock", "Balor", "Medusa", "Owlbear", "Purple Worm",
    "Iron Golem", "Black Pudding", "Vampire Spawn", "Ogre Mage", "Hell Hound", "Stirge", "Bat Swarm", "Cockatrice",
    "Mummy", "Lion", "Succubus", "Ghast", "Goblin", "Nymph", "Gelatinous Cube", "Harpy", "Trumpet Archon",
)  # fmt: skip
ITEMS = (
    "Potion of bear's endurance", "Potion of enlarge person", "Wand of fireball (2 charges)", "Scroll of dispel magic",
    "Staff of Fire", "Staff of Life", "Alchemist's fire", "Tanglefoot bag", "Amulet of health +4", "Boots of speed",
    "Ring of protection +2", "+1 vicious longsword", "+1 holy flaming burst greatsword", "+1 vorpal scimitar",
    "+1 wounding dagger", "+2 full plate", "Headband of intellect +4", "Pearl of power (1st)", "Holy water",
)  # fmt: skip
MEMBERS = (7_654_321_011, 7_654_321_012, 7_654_321_013)
LURKER = "Zyxx"  # The name of whoever is hidden.


@cache
def _proposed(class_name, level):
    return make_proposed(playing(), "Anyone", class_name, level)


class Adventure:
    def __init__(self, seed, kinds=MONSTERS, items=ITEMS):
        self.chance, self.dice, self.stamps = Random(seed), LoadedDice(seed=seed), count(1)
        self.pick, self.kinds, self.done, self.doing = self.chance.choice, kinds, Counter(), ""
        self.items, self.offered = items, set()
        self.table = Table(
            settings=Settings(
                system=list(System)[seed % 3],
                timing=self.pick(list(Timing)),
                who_rolls=self.pick(list(Roller)),
                stamina=self.pick((True, False)),
            )
        )
        for number in range(3):
            self.add_a_player(CLASSES[(3 * seed + number) % len(CLASSES)])
        for _ in range(2):
            self.add_a_monster()

    def step(self):
        deeds = [
            *[self.use_an_option] * 14, *[self.cast_anything] * 5, *[self.answer_a_save] * 4, *[self.go_on] * 4,
            *[self.pass_turns] * 4, self.start_or_end, self.join_or_leave, self.rest, self.change_a_level, self.wound,
            self.raise_the_dead, self.override, self.come_or_go, self.change_settings, self.check, self.handle_gear,
            self.handle_gear, self.remove_an_effect, self.crowd, self.forget_a_player, self.export_and_restore,
            self.entangle_fates,
        ]  # fmt: skip
        (self.pick(deeds) if self.table.in_view else self.add_a_monster)()

    def act(self, doing, action, user=A_GM):
        """As a command would. Returns whether it was done."""
        before, play = self.table, Play(self.table, self.dice, next(self.stamps))
        self.doing = doing
        try:
            action(play)
            turns.settle(play)
        except Refusal as refusal:
            assert not play.used_dice, f"refused after a roll: {refusal}"
            assert user.is_gm or not any(each.hidden and each.name in str(refusal) for each in before.characters)
            return False
        self.table = play.table
        validate.verify(play.table)
        for value in (play.table, Entry(tuple(play.events), 0)):
            assert msgspec.json.decode(msgspec.json.encode(value), type=type(value)) == value
        for pending in (pending for each in play.table.characters for pending in each.pending):
            needed = {Waits.AC: pending.use.targets[0], Waits.LEAVE: pending.use.actor}.get(pending.waits)
            assert needed is None or play.table.character(needed), "it waits for someone who has gone"
        self.look(before, play)
        audit(before, play.table, play.events)
        self.done.update([doing.partition(":")[0], *(type(each).__name__ for each in play.events)])
        return True

    def look(self, before, play):
        hidden = any(each.hidden for each in before.characters) and all(
            each.hidden for each in play.table.characters if LURKER in each.name
        )
        hidden = hidden and not any(type(each).__name__ == "Revealed" for each in play.events)
        for scene in (Scene(play.table), Scene(play.table, reveal=True)):
            if not scene.events(play.events):
                continue
            card, more = outcome.announce(scene, play.events, play.stamp, 1), details.details(scene, play.events)
            embeds = (
                [*card.embeds, *more.embeds, sheet.sheet(scene, self.pick(scene.characters))]
                if scene.characters
                else []
            )
            assert sum(map(len, card.embeds)) <= 6_000 and len(card.buttons) <= MOST_BUTTONS
            for embed in embeds:
                assert len(embed) <= 6_000 and len(embed.title or "") <= 256 and len(embed.description or "") <= 4_096
                assert len(embed.fields) <= 25 and all(0 < len(each.value) <= 1_024 for each in embed.fields)
            said = f"{[each.to_dict() for each in embeds]} {story.lines(scene.events(play.events), brief=True)}"
            assert scene.sees_all or not hidden or LURKER not in said, f"the hidden is named: {said}"

    def anyone(self, user=A_GM):
        return self.pick(self.table.characters if user.is_gm else self.table.in_view)

    def targets(self, user, action=None):
        among = self.table.characters if user.is_gm else self.table.in_view
        fitting = [each for each in among if each.dead == bool(action and action.reach is Reach.DEAD)] or among
        wanted = 0 if action and action.reach is Reach.SELF else self.pick((0, 1, 1, 1, 1, 2, 4))
        wanted = 1 if action and (action.is_an_attack or action.most_targets == 1) else wanted
        return tuple(each.id for each in self.chance.sample(fitting, min(wanted, len(fitting))))

    def use_an_option(self):
        actor = self.anyone()
        groups = self.chance.sample(list(Group), len(Group))
        groups = [Group.EFFECT] * self.pick((0, 1)) + groups
        options = next(filter(None, (available.available(self.table, actor, each) for each in groups)), None)
        if options:
            self.carry_out(actor, self.pick(options))

    def cast_anything(self, name=None):
        actor, name = self.anyone(), name or self.pick(_spells_that_act())
        try:
            option = casting.option(
                self.table, actor, *casting.settled(self.table, actor, name), self.pick((3, 17)), 18
            )
        except Refusal:
            return
        self.carry_out(actor, option)

    def carry_out(self, actor, option):
        user = User(actor.owner) if actor.owner and self.chance.random() < 0.6 else A_GM
        before = self.table

        def action(play):
            choice = self.pick(using.choices(option, actor) or [None]) if option.group is not Group.ATTACK else None
            built, situation = option.build(choice if option.choices() else None), Situation()
            targets = self.targets(user, built)
            self.offered = {type(each) for each in every_step((built,))}
            self.doing += f" ({choice}) by {actor.name} at {targets}"
            if not built.is_an_attack:
                perform(play, using.use(play, option, actor, targets, user, situation, choice))
                return
            offered = tactics.offered(play.table, actor, built)
            chosen = tuple(each for each in Tactic if each in offered.tactics and self.chance.random() < 0.2)
            situation = Situation(tactics=chosen, power=self.chance.randint(0, offered.power) or None)
            perform(play, option.use(actor, targets, user, situation))
            self.done["tactics"] += bool(chosen)

        if self.act(f"{option.group}: {option.name}", action, user):
            self.done.update(self.offered)
            self.nothing_comes_of_nothing(before)
            if not user.is_gm:
                self.nobody_else_is_the_worse(before, user)

    def nothing_comes_of_nothing(self, before):
        """No use makes gold or charges. What a summoned creature held may change hands as it goes."""
        (gold, _, charges), (had_gold, _, had_charges) = _owned(self.table), _owned(before)
        assert gold <= had_gold and charges <= had_charges

    def nobody_else_is_the_worse(self, before, user):
        if (before.fight and before.fight.turn) != (self.table.fight and self.table.fight.turn):
            return  # A turn began, and brought what it brings.
        for was in (each for each in before.characters if each.owner not in (None, user.id) and not each.health.owed):
            now = self.table.character(was.id)
            assert now, "another's creature is gone"
            kept = ("items", "gold", "magic", "xp", "levels", "abilities")
            assert [getattr(now, each) for each in kept] == [getattr(was, each) for each in kept], "another's sheet"
            if any(Flag.SHARES_WOUNDS in e.flags and e.caster == was.id for c in before.characters for e in c.effects):
                continue  # They chose to share another's wounds.
            assert now.health.damage <= was.health.damage and now.dead == was.dead, "another is hurt"
            assert len(now.health.due) <= len(was.health.due), "another must save"
            new = [each for each in now.effects if each.name not in {e.name for e in was.effects}]
            assert not any(m.amount < 0 for each in new for m in each.modifiers), "another is hindered"

    def answer_a_save(self):
        for _ in range(2):
            if saver := next((each for each in self.table.characters if each.waiting), None):
                if saves.lacks_the_bonus(saver):
                    assert self.act("bonus given", partial(saves.answer_with_the_bonus, character=saver, bonus=3))
                else:
                    assert self.act("save", partial(saves.answer, character=saver, the_rest=self.pick((True, False))))
        for each in [each for each in self.table.characters if each.doses][:1]:
            self.act("dose", lambda play, each=each: saves.answer_dose(play, each, each.doses[0].pending.stamp))

    def go_on(self):
        paused = [resuming.Held(each, pending) for each in self.table.characters for pending in each.pending]
        if not paused:
            return
        holder, pending = held = self.pick(paused)
        doing = f"{pending.waits}: {pending.use.action.name}"
        if pending.waits is Waits.TARGET:
            self.act(doing, lambda play: resuming.aim(play, [held], self.anyone(), A_GM))
        elif pending.waits is Waits.AC:
            self.act(doing, lambda play: resuming.give_ac(play, [held], 12))
        elif pending.waits is Waits.CHECK:
            check, manner = checks.waiting(holder, pending.stamp), checks.Manner(at_once=True)
            self.act(doing, lambda play: checks.call_for(play, A_GM, [holder], check, manner))
        elif self.chance.random() < 0.2 or not self.act(
            doing, lambda play: resuming.answer_request(play, [held], allowed=True)
        ):
            assert self.act("declined", lambda play: resuming.answer_request(play, [held], allowed=False))

    def pass_turns(self):
        if not self.table.fight:
            self.start_or_end()
        for _ in range(self.pick((1, 2, 6))):
            free = self.table.fight and not any(each.waiting for each in self.table.characters)
            assert self.act("turn", turns.next_turn) or not free

    def start_or_end(self):
        self.act("fight", turns.end if self.table.fight else lambda play: turns.start(play, 1))

    def join_or_leave(self):
        deed = self.pick((turns.join, turns.leave, delaying.step_in, readying.ready, readying.take))
        self.act(f"order: {deed.__name__}", lambda play: deed(play, self.anyone()))

    def rest(self):
        if self.table.fight and self.chance.random() < 0.5:
            self.start_or_end()
        resting = [each for each in self.table.characters if not (each.dead or each.dying or each.hidden)]
        if resting:
            self.act("rest", lambda play: rest.rest(play, resting, self.pick(list(Rest))))

    def change_a_level(self):
        who = self.anyone()
        self.act("xp", lambda play: experience.give(play, [who], 30_000))
        who = self.table.character(who.id)
        if self.chance.random() < 0.5:
            self.act("level", lambda play: advancement.advance(play, who, self.pick(CLASSES)))
        elif not (who.waiting or who.dead):
            self.act("level lost", lambda play: level_loss.lose_level(play, who))

    def wound(self):
        amount = self.pick(("9", "40", "200", "6 con", "12 str", "12 int", "12 wis", "2 negative levels"))
        self.act(f"wound: {amount}", lambda play: strike(play, amount, self.anyone().id))

    def raise_the_dead(self):
        self.cast_anything(self.pick(("Raise dead", "Resurrection", "True resurrection", "Reincarnate")))

    def override(self):
        who, state = self.anyone(), self.pick([InjuryState.HEALTHY] * 6 + list(InjuryState))
        self.act(f"override: {state}", lambda play: overrides.override(play, who, Fiat(state)))

    def come_or_go(self):
        if len(self.table.characters) > 4:
            who = self.anyone()
            if who.hidden and self.chance.random() < 0.5:
                self.act("reveal", lambda play: arrivals.reveal(play, [who]))
            else:
                self.act("delete", lambda play: roster.delete(play, [who]))
        if len(self.table.characters) < 7:
            self.pick((self.add_a_monster, lambda: self.add_a_player(self.pick(CLASSES))))()

    def add_a_player(self, class_name):
        built = _proposed(class_name, self.pick((1, 7, 17)))
        built = hero(max_hp=20) if self.done["player"] and self.chance.random() < 0.15 else built
        mine = {"name": f"P{self.table.next_id}", "owner": self.pick(MEMBERS), "active": False}
        built = replace(built, stamina_use=self.pick(list(StaminaUse)), gold=10**8, **mine)
        self.act("player", lambda play: roster.create(play, built))

    def add_a_monster(self):
        found = monsters.find(self.pick(self.kinds))
        if not any(LURKER in each.name for each in self.table.characters) and self.chance.random() < 0.3:
            found = replace(found, hidden=True, name=LURKER)
        self.act("hidden" if found.hidden else "monster", lambda play: roster.add_npcs(play, found, 1))

    def change_settings(self):
        changes = self.pick([{"timing": "round"}, *({"system": each} for each in System)])
        self.act("settings", lambda play: changing_settings.change_settings(play, "injury", changes))

    def check(self):
        check = Check(self.pick((Stat.SPOT, Stat.TUMBLE, Stat.STR_CHECK, Stat.CON_CHECK)), 15)
        self.act("called check", lambda play: checks.call_for(play, A_GM, self.table.in_view, check, checks.Manner()))

    def handle_gear(self):
        who, item = self.anyone(), prices.as_listed(self.pick(self.items), 1)
        if self.act(
            f"buy: {item.label}",
            lambda play: inventory.buy(play, who, item, None) if who.gold else inventory.add(play, who, item),
        ):
            who = self.table.character(who.id)
            [bought, *_] = (each for each in who.items if inventory.same_kind(each, item))
            self.act(f"equip: {item.label}", lambda play: equipping.equip(play, who, bought, counted=False))
        who = self.anyone()
        if who.items:
            held, owned = self.pick(who.items), _owned(self.table)
            self.pick((
                lambda: self.act(f"unequip: {held.label}", lambda play: equipping.unequip(play, who, held)),
                lambda: self.act(f"give: {held.label}", lambda play: inventory.give(play, who, held, self.anyone())),
            ))()  # fmt: skip
            assert _owned(self.table) == owned

    def crowd(self):
        """Up to the limit of effects, or one short of it."""
        who = self.anyone()
        labels = tuple(Effect(name=f"Label {n}", rounds=9) for n in range(limits.EFFECTS - self.pick((0, 1))))
        if self.chance.random() < 0.3 and not any(each.name.startswith("Label") for each in who.effects):
            full = replace(who, effects=who.effects + labels[len(who.effects) :])
            self.table = replace(self.table, characters=tuple(full if c is who else c for c in self.table.characters))

    def forget_a_player(self):
        """Nobody is told of it, and nothing settles after it."""
        if self.chance.random() < 0.2:
            play, member = Play(self.table, self.dice, next(self.stamps)), self.pick(MEMBERS)
            roster.forget(play, member)
            validate.verify(play.table)
            assert str(member).encode() not in msgspec.json.encode(play.table), "their id is kept"
            self.table = play.table
            self.done["forgotten"] += 1

    def export_and_restore(self):
        """On another server it has no members, and play goes on from either."""
        if self.chance.random() < 0.4:
            elsewhere = self.chance.random() < 0.2
            table, _ = restored(archive.write(1, self.table, [])[0], 1 + elsewhere)
            stored = msgspec.json.encode(table)
            assert not any(str(each).encode() in stored for each in MEMBERS) if elsewhere else table == self.table
            self.table = table
            self.done["restored"] += 1

    def entangle_fates(self):
        """Spells that change what later actions do, which a pick among all would seldom bring together."""
        self.cast_anything(self.pick(("Shield other", "Spell turning", "Antimagic field", "Calm emotions")))

    def remove_an_effect(self):
        if holders := [each for each in self.table.characters if each.effects]:
            who = self.pick(holders)
            name = self.pick(who.effects).name
            self.act(f"removal: {name}", lambda play: ending.remove(play, [who], name, A_GM))


def _charges(character):
    return sum(spending.charges_in(each) * each.count for each in character.items if prices.full_charges(each.item))


def _owned(table):
    everyone = table.characters
    return (
        sum(each.gold or 0 for each in everyone),
        sum(item.count for each in everyone for item in each.items),
        sum(map(_charges, everyone)),
    )


@cache
def _spells_that_act():
    return [name for name, each in spells.every().items() if each.mark != "narrative"]
