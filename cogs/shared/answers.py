"""Answers with a card of the command's own making, where `flow.act` would send the usual one."""

from collections.abc import Awaitable, Callable

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.play import Play
from bot.views import outcome
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.shared.flow import Change, Interaction, answer, carry_out


class Answered(Refusal):
    """Raised inside a change to drop it, and to answer with this card: a question, or a panel drawn again."""

    def __init__(self, reply: Reply) -> None:
        super().__init__("Nothing was changed.")
        self.reply = reply


async def or_its_answer(change: Awaitable[Reply]) -> Reply:
    try:
        return await change
    except Answered as answered:
        return answered.reply


def usual_card(interaction: Interaction, play: Play, scene: Scene) -> Reply:
    return outcome.announce(scene, play.events, play.stamp, interaction.user.id)


async def act_with(
    interaction: Interaction,
    action: Change,
    card: Callable[[Play, Scene], Reply],
    *,
    in_place: bool = False,
    heavy: bool = False,
) -> None:
    def work(caller: Caller) -> Awaitable[Reply]:
        return or_its_answer(carry_out(interaction, caller, action, card, heavy=heavy))

    await answer(interaction, work, in_place=in_place)


def guarded(asker: Permissions, character: Character, reply: Reply) -> Reply:
    """A list of a secret character's is for their player or a GM, privately."""
    if asker.is_secret(character):
        asker.require_control(character)
        reply.private = True
    return reply
