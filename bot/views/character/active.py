"""A player's new character is not their active one while they have another, so its card says so."""

from bot.views.components import Button, Id
from bot.views.reply import Reply
from bot.views.text import bold, clipped
from bot.views.visibility import Scene, Seen


class MakeActive(Id, frozen=True, tag="active"):
    character: int


def offer_to_switch(reply: Reply, scene: Scene, newcomer: Seen, *, with_button: bool = True) -> None:
    if not newcomer.owner or not newcomer.sheet or newcomer.npc or newcomer.sheet.summoned or newcomer.sheet.active:
        return
    for each in scene.characters:
        if each.owner == newcomer.owner and each.sheet and each.sheet.active:
            text = f"Still {bold(each.name)}. A command that names no character means them."
            reply.embeds[-1].add_field(name="Active character", value=text, inline=False)
            button = Button(f"Switch to {clipped(newcomer.name, 50)}", MakeActive(newcomer.id))
            reply.buttons = [*reply.buttons, *[button] * with_button]
