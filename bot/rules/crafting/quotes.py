"""Starting a job from its quote: once, and only on the terms that were shown."""

from zlib import crc32

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.job import Helper, Plan


def fingerprint(crafter: Character, plan: Plan, helper: Helper | None = None) -> int:
    """Of all that a press commits someone to."""
    stages = [(stage.dc, stage.days, stage.materials) for stage in plan.stages]
    magic = plan.magic and (plan.magic.xp, plan.magic.made_from and plan.magic.made_from.label)
    return crc32(ascii((crafter.id, plan.label, stages, magic, helper and helper.id)).encode())


def taken_up(crafter: Character, stamp: int) -> Character:
    """The crafter with the quote noted as used. Undo takes the note back with the job."""
    if stamp in crafter.quotes_taken:
        raise Refusal("That quote has been started already. For another, use the command or ask for a new quote.")
    if len(crafter.quotes_taken) == limits.QUOTES and stamp < min(crafter.quotes_taken):
        raise Refusal("That quote is too old to start from. Ask for a new one.")
    return replace(crafter, quotes_taken=tuple(sorted((*crafter.quotes_taken, stamp))[-limits.QUOTES :]))


def refuse_if_changed(quoted: int, now: int) -> None:
    if quoted != now:
        raise Refusal("The terms have changed since that quote, so nothing was started. Ask for a new one.")
