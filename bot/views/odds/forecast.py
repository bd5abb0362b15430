"""How a fight is likely to go, under each injury system."""

from collections.abc import Sequence
from math import ceil

from bot.analysis.simulation.fight import MOST_ROUNDS
from bot.analysis.simulation.forecast import Estimate, Forecast, Outlook
from bot.model.character import Character
from bot.model.settings import Settings, System, Timing
from bot.rules.damage import protections
from bot.rules.stats import weapon_lines
from bot.views.odds import forecast_chart
from bot.views.reply import Reply, card
from bot.views.text import bold, clipped, dotted, fitted, length, plain, whole

_CHART_FILE = "fight.png"
_NAMES_ROOM = 170
_WEAPONS_ROOM = 400


def forecast(found: Forecast) -> Reply:
    sides, outlooks = found.sides, found.outlooks
    text = f"{len(sides.party)} against {len(sides.foes)}, played **{found.runs:,} times** under each injury system"
    if found.runs < found.runs_wanted:
        text += f", as {found.runs_wanted:,} would take too long"
    text += ". There are **no spells, healing or retreat**. ± is the sampling error, at 95% confidence."
    embed = card("⚔️ How deadly is this fight?", text).set_image(url=f"attachment://{_CHART_FILE}")
    for outlook in outlooks:
        embed.add_field(name=_title(outlook.settings) + " (this table)" * (outlook is outlooks[0]), value=_sum(outlook))
    columns = [each.settings.system.capitalize() for each in outlooks]
    for name, side, room in (("Party", sides.party, 1_000), ("Foes", sides.foes, 700)):
        lines = [f"*{dotted(columns)}*", *(_deaths(each, outlooks) for each in side if not each.summoned)]
        embed.add_field(name=f"{name}: chance of death", value=fitted(lines, room), inline=False)
    embed.add_field(name="Weapons", value=fitted(_weapons(found), _WEAPONS_ROOM), inline=False)
    for name, lines in (("Left out", _left_out(found)), ("Stand-ins", _stand_ins(found))):
        if lines:
            embed.add_field(name=name, value="\n".join(lines), inline=False)
    embed.set_footer(text=" ".join(_assumptions(found)))
    return Reply([embed], private=True, file=(_CHART_FILE, forecast_chart.drawn(found)))


def _title(settings: Settings) -> str:
    terms = {
        System.FORTITUDE: [f"relief {settings.dc_relief}"] * bool(settings.dc_relief),
        System.TRAUMA: [f"per {settings.timing}"] * (settings.timing is not Timing.INCIDENT)
        + ["Stamina"] * settings.stamina,
    }
    return ", ".join([settings.system.capitalize(), *terms.get(settings.system, [])])


def _sum(outlook: Outlook) -> str:
    chances = {"Party wins": outlook.wins, "One or more die": outlook.anyone_dies, "All fall": outlook.all_fall}
    if outlook.stalemate.value:
        chances["Stalemate"] = outlook.stalemate
    lines = [f"{name} {_chance(each, '**')}" for name, each in chances.items()]
    return "\n".join([*lines, f"Rounds **{outlook.rounds.value:.1f}** ±{ceil(outlook.rounds.error * 10) / 10}"])


def _chance(chance: Estimate, emphasis: str = "") -> str:
    return whole(f"{emphasis}{chance.shown}%{emphasis} ±{ceil(100 * chance.error)}")


def _deaths(fighter: Character, outlooks: Sequence[Outlook]) -> str:
    return f"{bold(fighter.name)} {dotted(_chance(each.deaths[fighter.id]) for each in outlooks)}"


def _weapons(found: Forecast) -> list[str]:
    wielders: dict[str, list[str]] = {}
    for fighter in found.sides.fighters:
        wielders.setdefault(found.weapons[fighter.id], []).append(fighter.name)
    return [f"{plain(clipped(weapon, 40))}: {_named(names, 110)}" for weapon, names in wielders.items()]


def _left_out(found: Forecast) -> list[str]:
    wants = {
        "No attack (`/weapon add`)": found.sides.unarmed,
        "No AC (`/character edit`)": found.sides.without_ac,
        "Fortitude and Standard, for want of max_hp": found.without_max_hp,
    }
    return [f"{want}: {_named(names)}" for want, names in wants.items() if names]


def _stand_ins(found: Forecast) -> list[str]:
    guesses = {"Normal AC for an unknown touch AC, and +0 for an unknown save": found.sides.guessed}
    for each in found.outlooks:
        guesses[f"From unhurt under {each.settings.system.capitalize()}, which has no such state"] = each.from_unhurt
    return [f"{guess}: {_named(names)}" for guess, names in guesses.items() if names]


def _named(names: Sequence[str], room: int = _NAMES_ROOM) -> str:
    """As many as fit, and always the first."""
    shown = [plain(names[0])]
    for name in map(plain, names[1:]):
        if length(", ".join([*shown, name])) > room:
            return f"{', '.join(shown)} and {len(names) - len(shown)} more"
        shown.append(name)
    return ", ".join(shown)


def _assumptions(found: Forecast) -> list[str]:
    fighters = found.sides.fighters
    strikes = [
        s for each in fighters for w in weapon_lines.of(each) if w.name == found.weapons[each.id] for s in w.routine
    ]
    assumptions = {
        "The fight goes on from the start of this turn.": found.under_way,
        "All start as they are now, with initiative rolled each time.": not found.under_way,
        "Each makes full attacks on a random standing foe, then on another if that one falls, with the weapon that "
        "should deal most damage.": True,
        "A side has fallen once all of it is down or helpless.": True,
        "Then the dying roll on unaided, until stable or dead.": True,
        f"After {MOST_ROUNDS} rounds it is a stalemate, as with DR that nobody beats.": True,
        "Regeneration and fast healing work, but getting up after the last ally falls is too late.": any(
            map(protections.mends, fighters)
        ),
        "The hidden fight in the open.": found.sides.any_hidden,
        "Summoned creatures fight while they last, and their deaths are not counted.": any(
            each.summoned for each in fighters
        ),
        "Stamina is spent unasked.": any(
            each.settings.system is System.TRAUMA and each.settings.stamina for each in found.outlooks
        ),
        "Poison runs its course, but cannot lower an unknown score.": any(attack.poison for attack in strikes),
        "Breath weapons, grabs and the like are not used.": any(
            attack.riders or attack.save
            for each in fighters
            for weapon in weapon_lines.of(each)
            for attack in weapon.routine
        )
        and all(attack.bonuses for attack in strikes),
        "An area attack is used every round on one foe, and grabs and the like are not used.": not all(
            attack.bonuses for attack in strikes
        ),
    }
    return [text for text, holds in assumptions.items() if holds]
