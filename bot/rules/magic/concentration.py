"""Concentration: the checks that a casting must pass, and the spells that are lost when their caster's lapses.

A spell that lasts while its caster concentrates leaves an effect on that caster. The rest of it ends when that does.
"""

from collections.abc import Iterator, Sequence

from bot.core import limits, names
from bot.core.numbers import plural
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Damage, Hurdle, Later, every_step, spell_level_in
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events import Event, of_kind
from bot.model.events.attack import Attacked
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded
from bot.model.events.injury import Struck
from bot.model.events.powers import Checked, Noted, Recurred, Used
from bot.model.stats import Stat
from bot.model.use import Tactic, Use
from bot.rules.actions import able
from bot.rules.effects import removing
from bot.rules.lines.context import spell_key
from bot.rules.play import Play
from bot.rules.stats import feats, figures

_DAMAGED, _DEFENSIVELY, _ENTANGLED, _GRAPPLING = 10, 15, 15, 20  # The DCs, before the spell's level.
_COMBAT_CASTING = 4


def with_checks(action: Action, actor: Character, *, defensively: bool = False) -> Action:
    """A spell or a spell-like ability, with a check for each distraction."""
    hurdles, remarks = [], []
    for why, base, bonus in _distractions(actor, defensively=defensively) if actor.effects or defensively else ():
        dc = base + (action.spell_level or 0)
        if figures.is_known(actor, Stat.CONCENTRATION):
            hurdles.append(Hurdle(f"Concentration ({why})", dc, figures.stat(actor, Stat.CONCENTRATION).value + bonus))
        else:
            remarks.append(f"Left to the table: Concentration DC {dc} ({why}), as the sheet has no figure for it.")
    if not (hurdles or remarks):
        return action
    return replace(action, hurdles=(*hurdles, *action.hurdles), remarks=(*action.remarks, *remarks))


def _distractions(actor: Character, *, defensively: bool) -> Iterator[tuple[str, int, int]]:
    """What each is, its DC, and any bonus against it."""
    trained = _COMBAT_CASTING * feats.has_feat(actor, "Combat Casting")
    if defensively:
        yield "defensively", _DEFENSIVELY, trained
    if actor.has_flag(Flag.GRAPPLING) or actor.has_flag(Flag.PINNED):
        yield "grappling", _GRAPPLING, trained
    if actor.has_flag(Flag.ENTANGLED):
        yield "entangled", _ENTANGLED, 0
    distracting = sorted((each for each in actor.effects if each.distraction), key=lambda each: -each.distraction)
    yield from ((each.name, each.distraction, 0) for each in distracting[:2])  # An action has room for no more.


def dc_of_continuous_damage(events: Sequence[Event], victim: Character) -> int:
    """By what the latest action or effect among the events has dealt them. 0 if that was nothing."""
    dealt = 0
    for event in reversed(events):
        if isinstance(event, Used | Recurred):
            break
        if isinstance(event, Struck) and event.who.id == victim.id:
            dealt = event.dealt
            break
    return min(_DAMAGED + dealt // 2, limits.BONUS) if dealt else 0


def goes_on_hurting(step: Later) -> bool:
    return step.rounds == 1 and any(isinstance(each, Damage) for each in every_step(step.steps))


def stop_for_another_spell(play: Play, use: Use) -> None:
    if use.actor is not None and use.action.kind is ActionKind.SPELL and not use.resumed:
        caster = play.get(use.actor)
        if held := [each for each in caster.effects if _is_sustained_by(each, caster)]:
            play.put(removing.without(play, caster, held))
            end_what_has_lapsed(play)  # Now, or the new spell's concentration would be taken for the old one's.


def begin_a_long_casting(play: Play, use: Use) -> None:
    """The bot applies such a spell at once. In a fight, its caster can still lose it until their next turn."""
    if use.actor is None or not use.action.takes_a_round or use.resumed:
        return
    caster, name = play.get(use.actor), f"Casting {use.action.name}"[: limits.NAME_LENGTH].strip()
    if play.table.initiative_of(caster) and len(caster.effects) < limits.EFFECTS and _can_concentrate(play, caster):
        casting = Effect(name=name, flags=(Flag.CASTING,), rounds=1, public=True)
        play.emit(EffectAdded(who(caster), casting))
        # Only what names the spell and its level, so that nothing which ends spells ends this.
        spell, level = spell_key(use.action.name), use.action.spell_level
        words = (f"casting {spell}", f"level {level}")
        play.put(replace(caster, effects=(*caster.effects, play.timed(replace(casting, descriptors=words)))))


def after_damage(play: Play, caster: Character, dealt: int) -> Character:
    """The check to keep the spell that they are casting or concentrating on, if there is one."""
    if not (held := _held_by(caster)):
        return caster
    dc = min(_DAMAGED + dealt + max(spell_level_in(each.descriptors) or 0 for each in held), limits.BONUS)
    if not figures.is_known(caster, Stat.CONCENTRATION):
        check = f"check (DC {dc})" if caster.npc else f"DC {dc} check"  # Players do not see the brackets.
        play.emit(Noted(who(caster), f"has no Concentration on the sheet, so that {check} is left to the table"))
        return caster
    die = play.die(play.total(caster, Stat.CONCENTRATION))
    made = Checked(who=who(caster), stat=Stat.CONCENTRATION, die=die, dc=dc, succeeded=die.total >= dc)
    play.emit(replace(made, secret_dc=caster.npc))  # It follows from the damage, which may be secret.
    return caster if die.total >= dc else _lost(play, caster, held)


def end_what_has_lapsed(play: Play) -> None:
    """After every action: those who cannot act lose their spells, and what nobody concentrates on begins to end."""
    concerned = [each.id for each in play.table.characters if any(map(_needs_concentration, each.effects))]
    for caster in map(play.get, concerned):
        held = _held_by(caster)
        if held and not caster.waiting and not _can_concentrate(play, caster):
            play.put(_lost(play, caster, held))
        elif held and _has_just_attacked(play, caster):
            play.put(_let_go(play, caster, [each for each in held if each.sustained is not None]))
    for holder in map(play.get, concerned):
        if lapsed := [each for each in holder.effects if _has_lapsed(play, each)]:
            play.put(_let_go(play, holder, lapsed))


def _has_just_attacked(play: Play, caster: Character) -> bool:
    """With the standard action that concentrating takes. An attack of opportunity needs none."""
    attacked = any(each.who.id == caster.id for each in of_kind(Attacked, play.events))
    return attacked and Tactic.OPPORTUNITY not in caster.last_attack.tactics


def _held_by(caster: Character) -> list[Effect]:
    return [each for each in caster.effects if Flag.CASTING in each.flags or _is_sustained_by(each, caster)]


def _needs_concentration(effect: Effect) -> bool:
    return effect.sustained is not None or Flag.CASTING in effect.flags


def _is_sustained_by(effect: Effect, caster: Character) -> bool:
    return effect.sustained is not None and effect.caster == caster.id


def _can_concentrate(play: Play, caster: Character) -> bool:
    return not (caster.dead or caster.has_flag(Flag.RAGING) or able.why_not(play.table, caster, ActionKind.POWER))


def _has_lapsed(play: Play, effect: Effect) -> bool:
    """An effect that was added by hand has no caster, and stays."""
    if effect.sustained is None or effect.caster is None:
        return False
    caster = play.table.character(effect.caster)
    return caster is None or not any(_is_sustained_by(each, caster) for each in caster.effects)


def _lost(play: Play, caster: Character, held: Sequence[Effect]) -> Character:
    for casting in (each for each in held if Flag.CASTING in each.flags):
        play.emit(Noted(who(caster), "loses the spell that they were casting. A GM takes back any damage that it did"))
        for other in (each for each in play.table.characters if each.id != caster.id):
            if made := _made_by(casting, caster, other):
                play.put(removing.without(play, other, made))
        caster = removing.without(play, caster, [casting, *_made_by(casting, caster, caster)])
    return _let_go(play, caster, [each for each in held if each.sustained is not None and each in caster.effects])


def _made_by(casting: Effect, caster: Character, holder: Character) -> list[Effect]:
    """What that casting has left on someone: the effects of its spell which began on the same turn."""
    began = (caster.id, casting.since_round, casting.since_entry)
    own = (each for each in holder.effects if (each.caster, each.since_round, each.since_entry) == began)
    spell = next(iter(casting.descriptors), "").removeprefix("casting ")
    return [e for e in own if Flag.SUMMONED in e.flags or spell in (names.key(e.name), *e.descriptors)]


def _let_go(play: Play, holder: Character, effects: Sequence[Effect]) -> Character:
    """Some linger for a few rounds."""
    for effect in (each for each in effects if each.sustained):
        play.emit(Noted(who(holder), f"{effect.name} ends in {plural(effect.sustained or 0, 'round')}"))
        lingering = play.timed(replace(effect, rounds=effect.sustained, unit=1, sustained=None))
        holder = holder.with_effect(effect, lingering)
    ending = [each for each in effects if not each.sustained]
    return removing.without(play, holder, ending) if ending else holder
