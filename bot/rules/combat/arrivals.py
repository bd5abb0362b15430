"""Summoning creatures, revealing hidden ones, and sharing a turn."""

from collections.abc import Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Note, Summon, every_step
from bot.model.character import Character, Levels
from bot.model.events.base import who
from bot.model.events.combat import Revealed, Summoned
from bot.model.events.powers import Noted
from bot.model.use import Use
from bot.rules.actions.run import Run, rolled
from bot.rules.character import roster
from bot.rules.combat import hidden_turns, summons, turns
from bot.rules.magic import casters
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.srd import monsters


def summon(
    play: Play, summoner: Character, sheet: Character, count: int, rounds: int | None, spell: Summon | None = None
) -> None:
    """An NPC's creatures are NPCs, and as hidden as it is. With no rounds given they stay for a round a level."""
    refuse_if_dead(summoner)
    refuse_if_waiting([summoner])
    if not play.system.is_conscious(summoner) or summoner.summoned:
        raise Refusal(f"{summoner.name} {'was summoned' if summoner.summoned else 'is down'}, and cannot summon.")
    # An NPC's level is one of its numbers.
    if rounds is None and (summoner.npc or summoner.levels == Levels()):
        raise Refusal("Give rounds: how long the creature stays. It is usually the caster level.")
    player = None if summoner.npc else summoner.owner
    summoned = (each for each in play.table.characters if each.summoned)
    if (
        count + sum(each.acts_with == summoner.id or bool(player and each.owner == player) for each in summoned)
        > limits.SUMMONS
    ):
        raise Refusal(
            f"One summoner, or one player's characters together, may have at most {limits.SUMMONS} creatures at a time."
        )
    stay = play.timed(summons.stay(rounds or summoner.levels.level))
    if spell and spell.lasting:
        stay = replace(stay, name="Created", rounds=None)
    elif spell:
        stay = replace(stay, modifiers=casters.augmentation(summoner), unit=spell.unit, sustained=spell.sustained)
        stay = replace(stay, rounds=None) if rounds == limits.LONGEST_ROUNDS else stay
        stay = replace(stay, descriptors=("spell",), level=spell.level, caster=summoner.id, secret=summoner.npc)
    sheet = replace(sheet, npc=summoner.npc, owner=summoner.owner, summoned=True, acts_with=summoner.id)
    sheet = replace(sheet, hidden=summoner.hidden, effects=(stay, *sheet.effects))
    for name in roster.claim_names(play, sheet, count):
        creature = roster.admit(play, replace(sheet, name=name))
        told = 0 if spell and summoner.npc else stay.rounds or 0
        play.emit(Summoned(who(creature), told, by_level=rounds is None, unit=stay.unit))
        if play.table.initiative_of(summoner):
            turns.join(play, creature)


def admit_what_split_off(play: Play) -> None:
    """The other half of an ooze acts on the same count."""
    while play.split_off:
        whole, sheet = play.split_off.pop(0)
        ooze, [name] = play.get(whole), roster.claim_names(play, sheet, 1)
        half = roster.admit(play, replace(sheet, name=name))
        play.emit(Noted(who(ooze), f"its other half is {half.name}"))
        if entry := play.table.initiative_of(ooze):
            turns.join(play, half, None if half.summoned else entry.count)


def refuse_if_nothing_can_come(play: Play, use: Use) -> None:
    """For what does nothing but summon, before anything is rolled or spent."""
    if use.actor is None or not use.action.is_a_power:
        return
    results = [each for each in every_step(use.action.steps) if not (each.leads_on or isinstance(each, Note))]
    if results and isinstance(step := results[0], Summon) and all(isinstance(each, Summon) for each in results):
        summon(play.aside(), play.get(use.actor), monsters.find(step.creature), 1, step.rounds, step)


def call_up(run: Run) -> None:
    """As many come as there is room for. Dice have been rolled by now, so nothing is refused."""
    play = run.play
    for step in run.called if run.actor_if_any else ():
        count = max(1, rolled(play, step.count).total)
        fitting = (n for n in range(min(count, limits.SUMMONS), 0, -1) if _can_come(play, run.actor, step, n))
        if coming := next(fitting, 0):
            sheet = monsters.find(step.creature)
            sheet = replace(sheet, max_hp=sheet.max_hp and max(1, sheet.max_hp * step.percent // 100))
            summon(play, run.actor, sheet, coming, step.rounds, step)
        if coming < count:
            play.emit(Noted(who(run.actor), f"can call only {coming} of them now" if coming else "can call none now"))


def _can_come(play: Play, summoner: Character, step: Summon, count: int) -> bool:
    try:
        summon(play.aside(), summoner, monsters.find(step.creature), count, step.rounds, step)
    except Refusal:
        return False
    return True


def reveal(play: Play, npcs: Sequence[Character]) -> None:
    hidden = [each for each in npcs if each.hidden]
    if not hidden:
        raise Refusal(f"{names.listed(each.name for each in npcs)} can be seen already. /gm screen lists the hidden.")
    _show(play, hidden)


def _show(play: Play, hidden: Sequence[Character], attackers: Sequence[Character] = ()) -> None:
    fight = play.table.fight
    for npc in hidden:
        shown, entry = play.put(replace(play.get(npc.id), hidden=False)), play.table.initiative_of(npc)
        graves = (
            replace(g, death=replace(g.death, who=who(shown))) if g.death.who.id == npc.id else g
            for g in play.table.graves
        )
        play.update(graves=tuple(graves))
        acts_next = bool(fight and entry and hidden_turns.acts_next(fight, entry)) and npc not in attackers
        play.emit(Revealed(who(shown), entry.count if entry else None, acts_next))
    hidden_turns.come_into_view(play, hidden, attackers)


def reveal_by_attacking(play: Play, attackers: Sequence[Character], targets: Sequence[Character]) -> None:
    """An attack shows both sides. In a surprise round that was held open, it is the attackers' turn spent."""
    both_sides = {each.id: each for each in (*attackers, *targets)}.values()
    fight = play.table.fight
    _show(play, [each for each in both_sides if each.hidden], attackers)
    if fight and play.table.fight and fight.turn != play.table.fight.turn:
        for was in both_sides:
            now = play.table.character(was.id)
            if not now or now.waiting or (turns.can_act(play, was) and not turns.can_act(play, now)):
                raise Refusal(f"Something befalls {was.name} as this turn begins. Use /npc reveal first, then attack.")


def refuse_unless_can_follow(play: Play, follower: Character, leader: Character) -> None:
    if leader.id == follower.id:
        raise Refusal(f"{follower.name} cannot share their own turn. To give them one again, use none.")
    if leader.hidden != follower.hidden:
        raise Refusal("The hidden share a turn only with the hidden.")
    if follower.summoned:
        raise Refusal(f"{follower.name} was summoned, and acts with their summoner.")
    followed = any(each.acts_with == follower.id and not each.summoned for each in play.table.in_view)
    if leader.acts_with is not None or followed:
        raise Refusal("Those who share a turn all name the same character, who names nobody.")
