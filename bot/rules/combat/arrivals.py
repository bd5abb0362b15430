"""Summoning creatures, revealing hidden ones, and sharing a turn."""

from collections.abc import Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, Levels
from bot.model.events.base import who
from bot.model.events.combat import Revealed, Summoned
from bot.rules.character import roster
from bot.rules.combat import summons, turns
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting


def summon(play: Play, summoner: Character, sheet: Character, count: int, rounds: int | None) -> None:
    """An NPC's creatures are NPCs, and as hidden as it is. With no rounds given they stay for a round a level."""
    refuse_if_dead(summoner)
    refuse_if_waiting([summoner])
    if not play.system.is_conscious(summoner) or summoner.summoned:
        raise Refusal(f"{summoner.name} {'was summoned' if summoner.summoned else 'is down'}, and cannot summon.")
    # An NPC's level is one of its numbers.
    if rounds is None and (summoner.npc or summoner.levels == Levels()):
        raise Refusal("Give rounds: how long the creature stays. It is usually the caster level.")
    if count + sum(each.summoned and each.acts_with == summoner.id for each in play.table.characters) > limits.SUMMONS:
        raise Refusal(f"One summoner may have at most {limits.SUMMONS} creatures at a time.")
    stay = play.timed(summons.stay(rounds or summoner.levels.level))
    sheet = replace(
        sheet, npc=summoner.npc, owner=summoner.owner, summoned=True, acts_with=summoner.id, effects=(stay,)
    )
    sheet = replace(sheet, hidden=summoner.hidden)
    for name in roster.claim_names(play, sheet, count):
        creature = roster.admit(play, replace(sheet, name=name))
        play.emit(Summoned(who(creature), stay.rounds or 0, by_level=rounds is None))
        if play.table.initiative_of(summoner):
            turns.join(play, creature)


def reveal(play: Play, npcs: Sequence[Character]) -> None:
    hidden = [each for each in npcs if each.hidden]
    if not hidden:
        raise Refusal(f"{names.listed(each.name for each in npcs)} can be seen already. /gm screen lists the hidden.")
    for npc in hidden:
        shown, entry = play.put(replace(play.get(npc.id), hidden=False)), play.table.initiative_of(npc)
        graves = (
            replace(g, death=replace(g.death, who=who(shown))) if g.death.who.id == npc.id else g
            for g in play.table.graves
        )
        play.update(graves=tuple(graves))
        play.emit(Revealed(who(shown), entry.count if entry else None))


def reveal_by_attacking(play: Play, attackers: Sequence[Character], targets: Sequence[Character]) -> None:
    """An attack shows both sides. In a surprise round that was held open, it is the attackers' turn spent."""
    if hidden := [each for each in (*attackers, *targets) if each.hidden]:
        reveal(play, hidden)
    fight = play.table.fight
    if fight and fight.acting is None and fight.round_as_told == 0:
        ready = [entry for each in attackers if (entry := play.table.initiative_of(each)) and entry.acted_round == 0]
        for entry in ready:
            play.put_initiative(replace(entry, acted_round=fight.round, flat_footed=False))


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
