"""How a fight is likely to go."""

from collections.abc import Sequence
from math import ceil

from bot.analysis.simulation.fight import MOST_ROUNDS
from bot.analysis.simulation.forecast import Estimate, Forecast, Outlook
from bot.analysis.simulation.plans import CAUGHT
from bot.model.settings import Settings, System, Timing
from bot.rules.damage import protections
from bot.views.components import Button, Id
from bot.views.reply import Reply, card
from bot.views.text import bold, clipped, dotted, fitted, length, plain, whole

_CHART_FILE = "fight.png"
_NAMES_ROOM = 170
_NOTES_ROOM = 800
_HABITS_SHOWN = 3


class FightUnder(Id, frozen=True, tag="fight_under"):
    system: System
    runs: int = 0


def forecast(found: Forecast, chart: bytes | None = None, *, cut_short: bool = False) -> Reply:
    """The chart and the other systems come with the last batch."""
    sides, outlook, last = found.sides, found.outlook, found.finished or cut_short
    text = f"{len(sides.party)} against {len(sides.foes)}, played **{found.runs:,} times**"
    if not last:
        text += " so far. This card is refined as more come in"
    elif found.runs < found.runs_wanted:
        text += f", as {found.runs_wanted:,} would take too long"
    embed = card("⚔️ How deadly is this fight?", f"{text}. ± is the sampling error, at 95% confidence.")
    embed.add_field(name=_title(found.settings) + " (this table)" * found.own, value=_sum(outlook), inline=False)
    for name, side, room in (("Party", sides.party, 1_000), ("Foes", sides.foes, 700)):
        lines = [f"{bold(each.name)} {_chance(outlook.deaths[each.id])}" for each in side if not each.summoned]
        if lines:
            value = dotted(fitted(lines, room * 4 // 5).splitlines())  # Each dot is longer than a line end.
            embed.add_field(name=f"{name}: chance of death", value=value, inline=False)
    for name, lines in (
        ("What they do most", _habits(found)),
        ("Left out", _left_out(found)),
        ("Stand-ins", _stand_ins(found)),
    ):
        if lines:
            embed.add_field(name=name, value=fitted(lines, _NOTES_ROOM), inline=False)
    embed.set_footer(text=" ".join(_assumptions(found)))
    reply = Reply([embed], private=True)
    if last:
        asked = found.runs_asked or 0
        reply.buttons = [Button(f"Under {each.capitalize()}", FightUnder(each, asked)) for each in found.others]
    if chart:
        embed.set_image(url=f"attachment://{_CHART_FILE}")
        reply.file = _CHART_FILE, chart
    return reply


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


def _habits(found: Forecast) -> list[str]:
    doers: dict[str, list[str]] = {}
    ranked = found.used.most_common()
    for fighter in found.sides.fighters:
        habits = [plain(clipped(name, 40)) for (doer, name), _ in ranked if doer == fighter.id][:_HABITS_SHOWN]
        doers.setdefault(", ".join(habits) or "Nothing", []).append(fighter.name)
    return [f"**{_named(names, 110)}**: {habits}" for habits, names in doers.items()]


def _left_out(found: Forecast) -> list[str]:
    wants = {
        "No attack (`/weapon add`)": found.sides.unarmed,
        "No AC (`/character edit`)": found.sides.without_ac,
        "What needs the `levels` or `abilities` that they lack": found.spared,
        "Fortitude and Standard, for want of max_hp": [
            each.name for each in found.sides.fighters if each.max_hp is None
        ],
    }
    return [f"{want}: {_named(names)}" for want, names in wants.items() if names]


def _stand_ins(found: Forecast) -> list[str]:
    guesses = {"Normal AC for an unknown touch AC, and +0 for an unknown save": found.sides.guessed}
    guesses[f"From unhurt under {found.settings.system.capitalize()}, which has no such state"] = found.from_unhurt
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
    fighters, settings, under_way = found.sides.fighters, found.settings, found.stage.fight is not None
    assumptions = {
        "The fight goes on from the start of this turn.": under_way,
        "All start as they are now, with initiative rolled each time.": not under_way,
        "Each uses the most harmful attack, spell, power or item that they have left, on random standing foes.": True,
        f"An area catches up to {CAUGHT} foes and no friend.": True,
        "Whoever can heal a dying friend does that first.": True,
        "A gaze or an aura reaches every foe once, and takes no action.": any(p.auras for p in found.plans.values()),
        "A barbarian rages on their first turn.": any(p.rages for p in found.plans.values()),
        "There are no buffs, charms, summons, tactics, distance or retreat.": True,
        "A side has fallen once all of it is down or helpless. Then whoever stands tends their dying.": True,
        f"After {MOST_ROUNDS} rounds it is a stalemate.": found.outlook.stalemate.value,
        "Regeneration and fast healing work, but getting up after the last ally falls is too late.": any(
            map(protections.mends, fighters)
        ),
        "The hidden fight in the open.": found.sides.any_hidden,
        "Summoned creatures fight while they last, and their deaths are not counted.": any(
            each.summoned for each in fighters
        ),
        "Stamina is spent unasked.": settings.system is System.TRAUMA and settings.stamina,
    }
    return [text for text, holds in assumptions.items() if holds]
