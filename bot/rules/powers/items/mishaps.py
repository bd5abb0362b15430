"""What follows when someone fails to work a scroll, a wand or a staff."""

from bot.core import limits
from bot.core.value import replace
from bot.model.action import Action, Check
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.base import who
from bot.model.events.powers import Checked, HurdleTried, Noted
from bot.model.item import Item
from bot.model.item_use import ItemUse
from bot.model.stats import Stat
from bot.model.use import Use
from bot.rules.actions import paying, rolling, runner
from bot.rules.actions.run import Run
from bot.rules.play import Play
from bot.rules.powers import making
from bot.rules.stats import figures
from bot.rules.stats.side import Side
from bot.srd import prices

SCROLL_CHECK, USE_MAGIC_DEVICE = "Caster level check", "Use Magic Device"
_WISDOM_DC = 5
_MISHAP = "has a mishap. It is taken to be a surge of magic, unless a GM picks another"


def after_a_failed_check(play: Play, use: Use, faces: list[int]) -> None:
    """The check is the last that was rolled. `faces` are those that the user entered and has left."""
    failed = of_kind(HurdleTried, play.events)[-1]
    item = next((each.stack for each in use.action.costs if isinstance(each, ItemUse)), None)
    if item is None:
        return
    run = Run(play, replace(use, action=Action("Mishap", ())), play.get(failed.who.id))
    run.faces = faces
    if failed.name == SCROLL_CHECK and not _keeps_control(run):
        play.put(run.target)
        paying.pay(play, use)
        run.target = play.get(run.target.id)
        play.emit(Noted(who(run.target), _MISHAP))
        level = use.action.spell_level
        runner.run_steps(run, making.steps(f"{level}d6 untyped", "Mishap") if level else ())
    elif failed.name.startswith(USE_MAGIC_DEVICE) and failed.die and failed.die.face == 1:
        runner.run_steps(run, making.steps("[] 24 hours", _baffled_by(item)))
    runner.keep(run)


def is_baffled(user: Character, item: Item) -> bool:
    """After failing with a natural 1 on Use Magic Device, they cannot try that item again for a day."""
    return any(each.name == _baffled_by(item) for each in user.effects)


def _baffled_by(item: Item) -> str:
    return f"Baffled by {prices.without_charges(item.item)}"[: limits.NAME_LENGTH].strip()


def _keeps_control(run: Run) -> bool:
    reader = run.target
    if not figures.is_known(reader, Stat.WIS_CHECK):
        run.play.emit(
            Noted(who(reader), f"has no Wis on the sheet, so the DC {_WISDOM_DC} check against a mishap is theirs")
        )
        return True
    die = rolling.die_of(run, Side(reader, Stat.WIS_CHECK, rolling.total_for(run.play.system, reader, Check(Stat.WIS))))
    kept = die.face != 1 and die.total >= _WISDOM_DC
    rolling.tell(run, Checked(who=who(reader), stat=Stat.WIS_CHECK, die=die, dc=_WISDOM_DC, succeeded=kept))
    return kept
