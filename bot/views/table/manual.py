"""The rules as a table has set them."""

from collections.abc import Callable

from bot.model.settings import Roller, Settings, System, Timing, shown
from bot.rules.injury import systems
from bot.views.reply import Reply, card

_KEY = "[H] the house rule as its author gave it · [S] the 3.5 SRD · [R] Gravesmith's ruling"
_TIMINGS = {
    Timing.INCIDENT: "Checks come once per incident, at once: one trap, or one foe's full attack or spell [H].",
    Timing.ATTACK: "Checks come for each hit separately. The author replaced this version with `incident`.",
    Timing.ROUND: "Damage adds up and is checked just before the victim's next turn. The author turned this "
    "playtest proposal down, because it leaves a character's fate hanging.",
}


def _fortitude(settings: Settings) -> list[str]:
    relief = f" − {settings.dc_relief}" if settings.dc_relief else ""
    return [
        f"A hit that leaves you at 0 hp or below calls for a Fortitude save, **DC 10 + the damage{relief}** [H].",
        "🟠 Succeed by 5 or more: **disabled**\n🔵 Succeed: **stable**\n"
        "🔴 Fail: **dying**\n💀 Fail by 5 or more: **dead**",
        "While dying, you save again each turn, one DC higher each time. A success makes you stable, and a failure "
        "by 5 or more kills you [H].",
        "A natural 20 succeeds and a natural 1 fails [S], but “by 5” takes the real total [R].",
        "A hit on someone already down calls for a new save, which can never improve them [R].",
        "Healing counts up from the negative total [S]." if settings.negative_hp else "Hit points stop at 0 here.",
        _npc_saves(settings),
    ]


def _standard(settings: Settings) -> list[str]:
    return [
        "At 0 hp you are **disabled**, from −1 **dying**, and at −10 **dead** [S].",
        "On their turn the dying stabilise on a d% of 1–10, or else lose 1 hp [S].",
        _npc_saves(settings),
    ]


def _npc_saves(settings: Settings) -> str:
    return f"Undead and constructs are destroyed at 0 hp [S].{'' if settings.npc_saves else ' NPCs die there too.'}"


def _trauma(settings: Settings) -> list[str]:
    return [
        "No hit points: only total damage, and the ladder **healthy › staggered › unconscious › dead** [H].",
        "Damage calls for Trauma checks, which are Fortitude saves. Staggered is **−4 on all rolls** [H].",
        f"**One check per {settings.damage_per_check} damage**, rounded up, at **DC {settings.base_dc} + total "
        f"damage ÷ {settings.damage_per_dc}**. Each failure is one step down [R].",
        "Those three figures are **our reconstruction**, not the author's: we have the rule's revision but not its "
        "first version. The defaults (5, 10, 5) fit all that it says: any damage needs a save, three small hits "
        "need more saves than one larger, and a knife's critical backstab can just kill.",
        _TIMINGS[settings.timing],
        f"Every {settings.damage_per_check} points healed since the last hit lift one step [R].",
        "Undead and constructs are destroyed where others fall unconscious [R].",
        f"Stamina is **{shown(settings, 'stamina')}**: see `/rules topic:stamina`.",
    ]


def _stamina(settings: Settings) -> list[str]:
    return [
        f"Stamina is part of Trauma, and is **{shown(settings, 'stamina')}** here."
        if settings.system is System.TRAUMA
        else "Stamina is part of Trauma, which this table does not play, so it does nothing here.",
        "Ranks per hit die: d4 1, d6 2, d8 3, d10 4, d12 5 [H], summed over all levels [R].",
        "Every **10 ranks** give one automatic success on a Trauma check [H], chosen before it is rolled [R].",
        "Not while flat-footed [H].",
        "Uses come back after a few minutes' rest with no damage, or on being healed of half the damage taken [H].",
    ]


def _healing(settings: Settings) -> list[str]:
    for_all = [
        "Healing never helps the dead: only a GM revives.",
        "A night's rest heals 1 per level, and a day in bed 2 per level [S].",
    ]
    if settings.system is System.TRAUMA:
        return [
            f"Healing lowers total damage. Every {settings.damage_per_check} points healed since the last hit lift one "
            "step, and whoever has no damage left is healthy [R].",
            *for_all,
            "Nonlethal damage counts as damage, but the checks that it brings cannot kill [R].",
            *["Being healed of half the damage taken brings spent Stamina back [H]."] * settings.stamina,
        ]
    floored = settings.system is System.FORTITUDE and not settings.negative_hp
    return [
        "First aid is a DC 15 Heal check [S]. Outside a fight, a failed try costs a round [R].",
        "Hit points stop at 0 here, so any healing makes the fallen healthy."
        if floored
        else "Any healing makes the dying stable. At exactly 0 hp they are disabled, and at 1 or more healthy [S].",
        *for_all,
        "Temporary hp go first and do not stack. Nonlethal damage equal to your hp staggers, and more knocks out [S].",
    ]


def _damage(settings: Settings) -> list[str]:
    armour = " Half the worn armour's bonus is added to it [R]." if settings.armor_dr else ""
    trauma = settings.system is System.TRAUMA
    return [
        "Label a hit to say what it is: `7 fire`, `2d6+7 slashing magic cold iron`, `1d6 con`. "
        "With no label it is an ordinary weapon's.",
        "In order: the save for half, immunity, resistance, vulnerability, damage reduction, regeneration [S, R].",
        f"The best DR that a hit does not bypass comes off its weapon damage [S].{armour}",
        "Constitution moves Fortitude [S], and so every Trauma check."
        if trauma
        else "Constitution moves Fortitude and hit points [S]. Losing enough to drop you is a hit of that amount [R].",
        "A poison calls for a save at once and another ten rounds later [S].",
        *["One hit of 50 or more calls for Fortitude DC 15 or death [S]."] * (settings.massive_damage and not trauma),
    ]


def _attacks(settings: Settings) -> list[str]:
    trauma = settings.system is System.TRAUMA
    return [
        "A built character's attacks come from their gear. Any other saves its totals: "
        "`/weapon add line:Longsword +11/+6 (1d8+4/19-20)`.",
        "`/attack` rolls against AC, then any miss chance, then to confirm a threat, then damage [S].",
        "A full attack is one incident, and the staggered have −4 to hit and to confirm [H]."
        if trauma
        else "A full attack stops at the hit that fells its target, and buttons aim the rest [R].",
        "A coup de grace is a critical hit, then Fortitude DC 10 + the damage or death [S].",
        "`/effect add` knows the SRD's conditions, common spells and rage. Bonuses of one type do not stack [S].",
    ]


def _combat(settings: Settings) -> list[str]:
    rolls = "The bot rolls saves at once." if settings.who_rolls is Roller.BOT else "Players roll their own saves."
    turn = {
        System.FORTITUDE: "wounds regenerate, then the dying make their Fortitude save",
        System.STANDARD: "wounds regenerate, then the dying roll to stabilise",
        System.TRAUMA: "owed Trauma checks are made, " * (settings.timing is Timing.ROUND) + "then wounds regenerate",
    }
    return [
        "d20 + initiative, highest first; ties go to the higher modifier, then a roll-off [S].",
        "Everyone is flat-footed until their first turn [S].",
        f"As a turn starts: effects run out, {turn[settings.system]}.",
        "The surprised sit out a round, and `/combat delay` steps out until you step back in [S].",
        "Companions and summoned creatures share a turn with their master.",
        rolls,
    ]


def _crafting(settings: Settings) -> list[str]:
    time = "Anyone may work at any time." if settings.free_time else "Time is the GM's to give, with `/downtime`."
    return [
        "**One check per attempt** [H], rolled at the end of the halfway day [R]. See `/craft table` for the figures.",
        "Failure loses half the time; by 5 or more it ruins half the materials too [H].",
        "Rushing is +10 DC for half the time [H]. Materials cost a third of the price [S].",
        f"A week is {settings.week_days} days and a month {settings.month_days} [R].",
        f"Taking 10 is {'allowed [S]' if settings.take_ten else 'not allowed here'}. {time}",
        *["The staggered have −4 on Craft checks too [R]."] * (settings.system is System.TRAUMA),
        "A special `material` costs what the SRD says [S], and leaves the item's DC and days alone [R]. "
        "A `repair` takes materials at a fifth of the price [S].",
        "A `helper` spends the same days and rolls against DC 10 for +2 [S]. Their own jobs come first [R].",
        "`/enchant` needs no check: half the price in gold, a twenty-fifth in XP, and a day for each 1,000 gp [S].",
        "Loot sells for half its price [S]. `/gold ledger` explains every coin.",
    ]


TOPICS: dict[str, Callable[[Settings], list[str]]] = {
    System.FORTITUDE: _fortitude,
    System.TRAUMA: _trauma,
    System.STANDARD: _standard,
    "stamina": _stamina,
    "damage": _damage,
    "healing": _healing,
    "attacks": _attacks,
    "combat": _combat,
    "crafting": _crafting,
}


def rules(settings: Settings, topic: str | None) -> Reply:
    topic = topic or settings.system
    titles: dict[str, str] = {name: system.title for name, system in systems.SYSTEMS.items()}
    lines = [f"• {each}" if each[0].isascii() else each for each in TOPICS[topic](settings)]
    if topic in titles and topic != settings.system:
        lines.insert(0, f"*This table plays {titles[settings.system]} instead. `/gm injury` switches.*")
    lines.append(f"*Other topics: {', '.join(other for other in TOPICS if other != topic)}*")
    return Reply([card(f"📖 {titles.get(topic, topic.capitalize())}", "\n".join(lines)).set_footer(text=_KEY)])
