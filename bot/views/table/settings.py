"""A group of settings, with a word on each that the present injury system ignores."""

import discord

from bot.model.settings import Group, Settings, System, descriptions, shown
from bot.views.reply import card
from bot.views.text import plain

_ONLY_UNDER = {
    "dc_relief": (System.FORTITUDE,),
    "negative_hp": (System.FORTITUDE,),
    "npc_saves": (System.FORTITUDE, System.STANDARD),
    "massive_damage": (System.FORTITUDE, System.STANDARD),
}
_TITLES = {
    "system": "Injury system",
    "dc_relief": "Death save DC relief",
    "negative_hp": "Negative hit points",
    "npc_saves": "Death saves for NPCs",
    "armor_dr": "Armour as DR",
    "timing": "Timing of checks",
    "base_dc": "Base DC",
    "damage_per_check": "Damage per check",
    "damage_per_dc": "Damage per +1 DC",
    "week_days": "Days in a week",
    "month_days": "Days in a month",
    "take_ten": "Taking 10",
    "free_time": "Work at any time",
    "who_rolls": "Who rolls saves",
    "entered_dice": "Typing in dice",
    "hide_npc_stats": "Secret NPC numbers",
    "tracker": "Pinned tracker",
    "remind_hours": "Hours until a reminder",
}
_NAMES = {System.FORTITUDE: "the Fortitude rule", System.STANDARD: "the standard rule", System.TRAUMA: "Trauma"}


def title_of(name: str) -> str:
    return _TITLES.get(name) or plain(name.replace("_", " ").capitalize())


def settings_card(settings: Settings, group: Group, *, as_a_panel: bool = False) -> discord.Embed:
    """A command's card has the options as they are typed. A panel has plain titles, and its menus explain them."""
    lines = []
    if group == "trauma" and settings.system is not System.TRAUMA:
        lines.append(
            f"⚠️ Each of these does nothing until Trauma is played. This table plays {_NAMES[settings.system]}; "
            f"{'**Injury**' if as_a_panel else '`/gm injury`'} switches."
        )
    for name, about in descriptions(group).items():
        lines.append(f"{f'{title_of(name)}:' if as_a_panel else f'`{name}`'} **{shown(settings, name)}**")
        if settings.system not in (systems := _ONLY_UNDER.get(name, tuple(System))):
            needs = " or ".join(_NAMES[each] for each in systems)
            lines[-1] += " *(not in this system)*" if as_a_panel else f"\n⚠️ It does nothing until {needs} is played."
        elif not as_a_panel:
            lines.append(f"*{plain(about)}*")
    return card(f"⚙️ Settings: {group}" if as_a_panel else f"/gm {group}", "\n".join(lines))
