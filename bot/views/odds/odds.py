"""The odds of a blow or an attack, under each variant."""

from collections.abc import Sequence

from bot.analysis.odds.outcomes import Prospects
from bot.analysis.odds.walk import Chances, Odds
from bot.core import dice, names
from bot.core.dice import Hit
from bot.model.action import (
    ActionKind,
    ApplyEffect,
    AttackRoll,
    Damage,
    Later,
    Note,
    OnActor,
    SavingThrow,
    Summon,
    every_step,
)
from bot.model.character import Character, StaminaUse
from bot.model.effect_template import Flag
from bot.model.health import InjuryState
from bot.model.stats import SAVES
from bot.model.use import Use
from bot.rules.actions import sight
from bot.rules.actions.attack_figures import TargetDefense
from bot.rules.damage import defenses, protections
from bot.rules.powers.monsters import innate
from bot.rules.stats.figures import knows_flat_footed
from bot.views.actions.hits import ASSUMPTIONS
from bot.views.injury import status
from bot.views.panel import gist
from bot.views.reply import Reply, card
from bot.views.text import bold, clipped, dotted, fitted, percent, plain, whole

STAMINA_USE = {
    StaminaUse.ASK: "Stamina is taken to be spent as soon as it can be.",
    StaminaUse.ALWAYS: "Stamina is spent as soon as it can be.",
    StaminaUse.WHEN_STAGGERED: "Stamina is spent once they are staggered.",
    StaminaUse.NEVER: "They never spend Stamina.",
}


def blow(character: Character, use: Use, results: Sequence[Odds], *, private: bool) -> Reply:
    hits = [step for step in every_step(use.action.steps) if isinstance(step, Damage)]
    amounts = [step.amount for step in hits if isinstance(step.amount, tuple)]
    how = " nonlethal" * hits[0].nonlethal + ", past DR" * hits[0].ignore_dr
    if isinstance(save := use.action.steps[0], SavingThrow):
        how += f", {SAVES[save.stat]} DC {save.dc} for half"
    notes = []
    for amount in amounts:
        hit = Hit(tuple(dice.highest(amount).items()), qualities=dice.qualities_in(amount))
        if assumed := defenses.dealt(results[0].variant.settings, character, hit, hits[0]).assumed:
            notes.append(ASSUMPTIONS[assumed])
    question = f"Hit for `{clipped('; '.join(map(dice.written, amounts)), 200)}`{how}"
    return _compared(character, question, results, notes, flat_footed=use.situation.flat_footed, private=private)


def attack(attacker: Character, target: Character, use: Use, prospects: Prospects, *, private: bool) -> Reply:
    """Or a spell."""
    action, steps = use.action, list(every_step(use.action.steps))
    rolls = [each for each in steps if isinstance(each, AttackRoll)]
    aimed = prospects.attack_rolls and (action.is_a_power or rolls[0].attack.bonuses)
    guard = prospects.attack_rolls[0].against if aimed else TargetDefense()
    how = " ".join(filter(None, (guard.denied, "touch" * guard.touch)))
    against = f" against {how} AC {guard.ac.value}".replace("  ", " ") if guard.ac else ""
    if action.is_a_power:
        terms = [f"caster level {action.level}"] * bool(action.level) + [f"DC {action.dc}"] * bool(action.dc)
        question = f"{bold(attacker.name)}'s {plain(action.name)}" + f" ({', '.join(terms)})" * bool(terms) + against
    else:
        manner = "full attack" if action.kind is ActionKind.FULL_ATTACK else "attack"
        question = f"{bold(attacker.name)}'s {manner} with {plain(action.name)}{against}"
    if prospects.riders_left_out:
        question += ", **without what rides on its hits** but poison, as that has too many outcomes"
    lingers = any(isinstance(s, Later) or (isinstance(s, ApplyEffect) and s.triggers) for s in steps)
    harmless = all(isinstance(each, OnActor | Summon) for each in action.steps) and attacker.id != target.id
    here = prospects.results[0]
    in_vain = action.is_a_power and not here.brought and any(isinstance(each, ApplyEffect) for each in steps)
    assumptions = {
        "It leaves no new effect on them.": in_vain and not harmless,
        "The normal AC stands in for the flat-footed one.": guard.denied and not knows_flat_footed(target),
        f"A miss chance of {guard.miss_chance}% is counted.": guard.miss_chance,
        "Mirror images are counted.": rolls and sight.images(attacker, target),
        f"Counted first: {names.listed(each.name for each in action.hurdles)}."
        if action.hurdles
        else "": action.hurdles,
        "They are its only target.": action.split or action.allowance,
        "What it does in later rounds, such as a poison's second save, is not counted.": lingers,
        "The bot applies nothing of it to them as it is cast, so these are their odds without it.": harmless,
        "What is left to the GM is not counted.": any(roll.attack.riders for roll in rolls)
        or any(isinstance(each, Note) for each in steps)
        or any(each.startswith("Left to the table") for each in action.remarks),
        "Damage that would kill them turns them to mist instead.": innate.of(target, "mist"),
    }
    notes = [note for note, holds in assumptions.items() if holds]
    reply = _compared(
        target, question, prospects.results, notes, flat_footed=use.situation.flat_footed, private=private
    )
    if action.is_a_power:
        does = [each for each in gist.lines(action) if each.startswith("↳")]
        reply.embeds[0].description = "\n".join([reply.embeds[0].description or "", *does])
    lines = [
        f"{plain(each.strike)}: **{_share(each.hit)}**, critical {percent(each.critical, certain=False)}"
        for each in prospects.attack_rolls
    ]
    if lines:
        reply.embeds[0].insert_field_at(0, name="To hit", value=fitted(lines, 1_000), inline=False)
    return reply


def _share(chance: float) -> str:
    return percent(min(1, round(chance, 12)), certain=round(chance, 12) >= 1)


def _compared(
    character: Character, question: str, results: Sequence[Odds], notes: list[str], *, flat_footed: bool, private: bool
) -> Reply:
    here, *others = results
    embed = card(f"🎯 Odds: {plain(character.name)}", f"{question}, under **{here.variant.name}**.")
    embed.add_field(name="Right away", value="\n".join(_ends(here.at_once)))
    embed.add_field(name="In the end, unaided", value="\n".join(_ends(here.unaided)))
    if here.brought:
        ranked = sorted(here.brought.items(), key=lambda each: -each[1])
        lines = [f"{plain(clipped(name[:1].upper() + name[1:], 80))} **{_share(chance)}**" for name, chance in ranked]
        embed.add_field(name="They live, and it takes hold", value=fitted(lines, 700), inline=False)
    alike = bool(others) and len(set(map(_ends_of, results))) == 1
    if alike:
        embed.description = f"{question}. The odds are the same under every variant."
    same = [each for each in others if _ends_of(each) == _ends_of(here) and not alike]
    for odds in (each for each in others if each.at_once and not alike and (each not in same or not same[1:])):
        later = f"\nUnaided: {_in_a_line(odds.unaided)}" if InjuryState.DYING in odds.at_once else ""
        embed.add_field(name=odds.variant.title, value=_in_a_line(odds.at_once) + later, inline=False)
    if same[1:]:
        embed.add_field(name="The same as here", value=dotted(each.variant.title for each in same), inline=False)
    if too_heavy := [each.variant.name for each in others if not each.at_once]:
        embed.add_field(name="Too many outcomes to work out", value=dotted(too_heavy), inline=False)
    stamina = any("Stamina" in odds.variant.name for odds in results)
    assumptions = {
        "They are flat-footed" + (", so no Stamina is spent." if stamina else "."): flat_footed,
        STAMINA_USE[character.stamina_use]: stamina and not flat_footed,
        "Saves that they already face are made first.": bool(character.health.due or character.health.owed),
        "A bonus that one roll spends is not counted for their saves.": character.has_flag(Flag.ONE_ROLL),
        "Fast healing and regeneration are not counted.": protections.mends(character),
        "Set max_hp to compare the hit point systems too.": character.max_hp is None,
    }
    notes = [*dict.fromkeys(notes), *(note for note, holds in assumptions.items() if holds)]
    return Reply([embed.set_footer(text=clipped(" ".join(notes), 900) or None)], private=private)


def _ends(chances: Chances) -> list[str]:
    return [f"{status.ICONS[end]} {_chance(chances, end)}" for end in chances]


def _ends_of(odds: Odds) -> tuple[str, str]:
    return _in_a_line(odds.at_once), _in_a_line(odds.unaided)


def _in_a_line(chances: Chances) -> str:
    return dotted(whole(_chance(chances, end)) for end in chances)


def _chance(chances: Chances, end: InjuryState) -> str:
    return f"{end} **{percent(chances[end], certain=len(chances) == 1)}**"
