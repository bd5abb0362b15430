"""The ledger and the list of items, which both a command and its page buttons show."""

from collections.abc import Callable

from bot.app.caller import seated
from bot.app.permissions import Seat
from bot.app.tables import Caller
from bot.model.character import Character
from bot.rules.goods.ledger import ledger as balanced
from bot.runtime.client import Gravesmith
from bot.srd import appraisal
from bot.views import goods
from bot.views.reply import Reply


async def ledger(bot: Gravesmith, caller: Caller, whose: Callable[[Seat], Character], page: int) -> Reply:
    # The table is held so that no payment comes between reading the purse and reading the log.
    async with bot.tables.hold(caller.place) as stored:
        seat = seated(caller, stored)
        character = _readable(seat, whose(seat))
        movements = await bot.ledgers.movements(stored, character.id)
    reply = goods.ledger(character, balanced(character.gold, movements), page)
    reply.private = seat.is_secret(character)
    return reply


def items(seat: Seat, character: Character, page: int) -> Reply:
    reply = goods.belongings(appraisal.appraised(_readable(seat, character)), page)
    reply.private = seat.is_secret(character)
    return reply


def _readable(seat: Seat, character: Character) -> Character:
    return seat.require_control(character) if seat.is_secret(character) else character
