"""Who fights, and the copy of the table that they fight on under each injury system."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.analysis.odds import comparison
from bot.analysis.simulation import plans
from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, LastHit
from bot.model.settings import Roller, System
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.combat import turns
from bot.rules.injury import systems
from bot.rules.magic import casting
from bot.rules.powers.monsters import innate
from bot.rules.stats import totals, weapon_lines
from bot.rules.stats.figures import is_known

MOST_FIGHTERS = 40


@dataclass(frozen=True)
class Sides:
    party: list[Character]
    foes: list[Character]
    unarmed: list[str]
    without_ac: list[str]
    guessed: list[str]  # They lack a touch AC or a save that a foe may call for.
    any_hidden: bool

    @property
    def fighters(self) -> list[Character]:
        return [*self.party, *self.foes]

    def against(self, fighter: Character) -> list[Character]:
        return self.foes if fighter.with_the_party else self.party


def sides_at(table: Table) -> Sides:
    system = systems.system_for(table.settings)
    if table.fight:
        present = [each for each in table.characters if table.initiative_of(each) and not (each.dead or each.away)]
    else:
        present = [each for each in table.characters if turns.would_fight(system, each)]
    unarmed = [each.name for each in present if not plans.can_fight(table, each)]
    without_ac = [each.name for each in present if not is_known(each, Stat.AC)]
    fit = [each for each in present if each.name not in unarmed and each.name not in without_ac]
    if len(fit) > MOST_FIGHTERS:
        raise Refusal(
            f"I can play out at most {MOST_FIGHTERS} fighters, and here are {len(fit)}. "
            "Start a fight with fewer, or mark some away with /character edit."
        )
    party, foes = [each for each in fit if each.with_the_party], [each for each in fit if not each.with_the_party]
    for side, name, cure in ((party, "party", "/character create"), (foes, "foes", "/npc add")):
        if all(map(system.is_helpless, side)):
            wants = (("No attack", unarmed, "/weapon add"), ("No AC", without_ac, "/character edit"))
            hints = [f"{want}: {listed(names)}. See {command}." for want, names, command in wants if names]
            raise Refusal(f"Nobody among the {name} can fight. " + (" ".join(hints) or f"Add someone with {cure}."))
    guessed = [each.name for ours, theirs in ((party, foes), (foes, party)) for each in ours if _lacks(each, theirs)]
    any_hidden = any(each.hidden for each in fit)
    return Sides(list(map(_ready, party)), list(map(_ready, foes)), unarmed, without_ac, guessed, any_hidden)


def staged(table: Table, fighters: Sequence[Character], system: System) -> tuple[Table, list[str]]:
    """The fighters alone, with the names of those whose state this system lacks and who so start unhurt."""
    settings, unhurt = replace(table.settings, system=system, who_rolls=Roller.BOT), []
    if system is not table.settings.system:
        moved = [comparison.moved_to(system, settings, each, table.settings.system) for each in fighters]
        fighters, unhurt = [each.character for each in moved], [m.character.name for m in moved if m.starts_unhurt]
    fight, ids = table.fight, {each.id for each in fighters}
    # A summoned creature would vanish with a summoner who is left out, so it stands in for them.
    fighters = [replace(e, acts_with=e.id) if e.summoned and e.acts_with not in ids else e for e in fighters]
    if fight:
        fight = replace(fight, order=tuple(s if s.character in ids else replace(s, vacated=True) for s in fight.order))
    return replace(table, settings=settings, characters=tuple(fighters), fight=fight, graves=(), warned=True), unhurt


def _lacks(fighter: Character, foes: Sequence[Character]) -> bool:
    strikes = [strike for foe in foes for weapon in weapon_lines.of(foe) for strike in weapon.routine]
    magic = any(innate.of(foe) or casting.has_any(foe) for foe in foes)
    saves = {each.save.stat for each in strikes if each.save}
    if magic:
        saves |= {Stat.REF, Stat.WILL}
    touch = magic or any(each.touch for each in strikes)
    return not (is_known(fighter, Stat.AC, touch=touch) and all(is_known(fighter, each) for each in saves))


def _ready(fighter: Character) -> Character:
    """With nothing left that play would stop to ask for."""
    sheet = totals.of(fighter)
    assert sheet.ac
    ac = replace(sheet.ac, touch=sheet.ac.normal) if sheet.ac.touch is None else None
    guessed = {name: 0 for name in ("ref", "will") if getattr(sheet, name) is None}
    return replace(
        totals.entered(comparison.never_asked(fighter), ac=ac, **guessed),
        hidden=False,
        last_hit=LastHit(),
        pending=(),
        jobs=(),
        saved_days=0,
    )
