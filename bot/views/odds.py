"""The odds of a blow or an attack, under each variant."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.dice import Hit
from bot.model.character import Character, StaminaUse
from bot.model.health import Condition
from bot.model.stats import SAVES
from bot.model.volley import Volley
from bot.rules.injury import defenses, protections
from bot.rules.odds.attacks import Prospects
from bot.rules.odds.walk import Chances, IncomingDamage, Odds
from bot.views import status
from bot.views.reply import Reply, card
from bot.views.story.hits import ASSUMPTIONS
from bot.views.text import bold, clipped, dotted, fitted, percent, plain, whole

STAMINA_USE = {
    StaminaUse.ASK: "Stamina is taken to be spent as soon as it can be.",
    StaminaUse.ALWAYS: "Stamina is spent as soon as it can be.",
    StaminaUse.WHEN_STAGGERED: "Stamina is spent once they are staggered.",
    StaminaUse.NEVER: "They never spend Stamina.",
}


def blow(character: Character, damage: IncomingDamage, results: Sequence[Odds], *, private: bool) -> Reply:
    amount = clipped("; ".join(dice.written(hit) for hit in damage.hits), 200)
    how = " nonlethal" * damage.nonlethal + ", past DR" * damage.ignore_dr
    if damage.save:
        how += f", {SAVES[damage.save.stat]} DC {damage.save.dc} for half"
    notes = []
    for expression in damage.hits:
        hit = Hit(tuple(dice.highest(expression).items()), qualities=dice.qualities_in(expression))
        if assumed := defenses.dealt(results[0].variant.settings, character, hit, damage.blow()).assumed:
            notes.append(ASSUMPTIONS[assumed])
    question = f"Hit for `{amount}`{how}"
    return _compared(character, question, results, notes, flat_footed=damage.flat_footed, private=private)


def attack(
    attacker: Character, target: Character, volley: Volley, prospects: Prospects, *, unready: bool, private: bool
) -> Reply:
    guard, manner = prospects.guard, "full attack" if volley.full else "attack"
    how = " ".join(filter(None, (guard.denied, "touch" * guard.touch)))
    against = (
        f" against {how} AC {guard.ac.value}".replace("  ", " ") if guard.ac and volley.swings[0].strike.bonuses else ""
    )
    question = f"{bold(attacker.name)}'s {manner} with {plain(volley.weapon)}{against}"
    strikes = [swing.strike for swing in volley.swings]
    assumptions = {
        "The normal AC stands in for the flat-footed one.": guard.denied
        and target.ac
        and target.ac.flat_footed is None,
        f"A miss chance of {guard.miss_chance}% is counted.": guard.miss_chance,
        "Of a poison, only the first save's damage is counted.": any(strike.poison for strike in strikes),
        "What is left to the GM, such as a grab, is not counted.": any(strike.riders for strike in strikes),
    }
    notes = [note for note, holds in assumptions.items() if holds]
    reply = _compared(target, question, prospects.results, notes, flat_footed=unready, private=private)
    lines = [
        f"{plain(each.strike)}: **{percent(each.hit, certain=each.hit == 1)}**, "
        f"critical {percent(each.critical, certain=False)}"
        for each in prospects.swings
    ]
    reply.embeds[0].insert_field_at(0, name="To hit", value=fitted(lines, 1_000), inline=False)
    return reply


def _compared(
    character: Character, question: str, results: Sequence[Odds], notes: list[str], *, flat_footed: bool, private: bool
) -> Reply:
    here, *others = results
    embed = card(f"🎯 Odds: {plain(character.name)}", f"{question}, under **{here.variant.name}**.")
    embed.add_field(name="Right away", value="\n".join(_ends(here.at_once)))
    embed.add_field(name="In the end, unaided", value="\n".join(_ends(here.unaided)))
    for odds in (each for each in others if each.at_once):
        later = f"\nUnaided: {_in_a_line(odds.unaided)}" if Condition.DYING in odds.at_once else ""
        embed.add_field(name=odds.variant.title, value=_in_a_line(odds.at_once) + later, inline=False)
    if too_heavy := [each.variant.name for each in others if not each.at_once]:
        embed.add_field(name="Too many outcomes to work out", value=dotted(too_heavy), inline=False)
    stamina = any("Stamina" in odds.variant.name for odds in results)
    assumptions = {
        "They are flat-footed" + (", so no Stamina is spent." if stamina else "."): flat_footed,
        STAMINA_USE[character.stamina_use]: stamina and not flat_footed,
        "Saves that they already face are made first.": bool(character.health.due or character.health.owed),
        "Fast healing and regeneration are not counted.": protections.mends(character),
        "Set max_hp to compare the hit point systems too.": character.max_hp is None,
    }
    notes = [*dict.fromkeys(notes), *(note for note, holds in assumptions.items() if holds)]
    return Reply([embed.set_footer(text=clipped(" ".join(notes), 900) or None)], private=private)


def _ends(chances: Chances) -> list[str]:
    return [f"{status.ICONS[end]} {_chance(chances, end)}" for end in chances]


def _in_a_line(chances: Chances) -> str:
    return dotted(whole(_chance(chances, end)) for end in chances)


def _chance(chances: Chances, end: Condition) -> str:
    return f"{end} **{percent(chances[end], certain=len(chances) == 1)}**"
