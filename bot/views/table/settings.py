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
_NAMES = {System.FORTITUDE: "the Fortitude rule", System.STANDARD: "the standard rule", System.TRAUMA: "Trauma"}


def settings_card(settings: Settings, group: Group) -> discord.Embed:
    lines = []
    if group == "trauma" and settings.system is not System.TRAUMA:
        lines.append(
            f"⚠️ Each of these does nothing until Trauma is played. This table plays {_NAMES[settings.system]}; "
            "`/gm injury` switches."
        )
    for name, about in descriptions(group).items():
        lines.append(f"`{name}` **{shown(settings, name)}**")
        if settings.system in (systems := _ONLY_UNDER.get(name, tuple(System))):
            lines.append(f"*{plain(about)}*")
        else:
            lines.append(f"⚠️ It does nothing until {' or '.join(_NAMES[each] for each in systems)} is played.")
    return card(f"/gm {group}", "\n".join(lines))
