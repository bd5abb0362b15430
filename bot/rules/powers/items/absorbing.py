"""Items that soak up a spell. What one can still take is counted as its charges."""

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Reach, every_step
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.model.item import Item
from bot.model.table import Table
from bot.model.use import Use
from bot.rules.actions import harm
from bot.rules.actions.run import Run, kinds_in
from bot.rules.damage import protections
from bot.rules.treasure import spending
from bot.srd import prices

_ROD, _BROOCH, _SCARAB = "Rod of Absorption", "Brooch of Shielding", "Scarab of Protection"
# The highest level of spell that each takes, with an action readied for it.
_STONES = {"Ioun Stone (pale lavender ellipsoid)": 4, "Ioun Stone (lavender and green ellipsoid)": 8}
_DEATHLY = {"negative", kinds.NEGATIVE_LEVELS}
HOW_THEY_WORK = {
    _ROD: "It absorbs harmful spells that are aimed at them. To spend the stored levels, give /cast a caster_level.",
    _BROOCH: "It absorbs magic missiles, a charge for each point of damage.",
    _SCARAB: "It absorbs death effects, energy drain and negative energy, a charge for each.",
} | dict.fromkeys(_STONES, "It absorbs a harmful spell that is aimed at them, if they have an action readied.")


def absorber(table: Table, use: Use, target: Character, *, on_a_hit: bool = False) -> Item | None:
    """`use` is this target's share. Their own spells and their friends' help pass.

    A scarab waits until a touch or a ray has hit.
    """
    worn = [e for e in _at_work(target) if on_a_hit == (name_of(e) == _SCARAB and bool(use.action.attack_rolls))]
    if not (worn and use.action.is_a_power) or use.actor == target.id:
        return None
    if protections.immunity_to(target, use.action) or not harm.may_harm(use.action, target):
        return None
    entry = table.initiative_of(target)
    return next((each for each in worn if _takes(each, use.action, readied=bool(entry and entry.readied))), None)


def absorbed(run: Run) -> bool:
    """Whether an item of the target's has taken the action, and paid for it."""
    play, action = run.play, run.use.action
    item = absorber(play.table, run.use, run.target)
    if item is None:
        return False
    name = name_of(item)
    _tell(run, name, "it")
    if name == _BROOCH:
        charges = sum(run.fixed(each.amount).total for each in every_step(action.steps) if isinstance(each, Damage))
    else:
        charges = 1 if name == _SCARAB else action.spell_level or 0
    if name in _STONES and (entry := play.table.initiative_of(run.target)):
        play.put_initiative(replace(entry, readied=False))
    if charges:
        play.put(spending.spent(play, run.target, spending.of_charges(item, min(charges, spending.charges_in(item)))))
    return True


def without_its_drain(run: Run, step: AttackRoll) -> AttackRoll:
    """A hit as a scarab leaves it: a weapon's wound lands, and its negative levels do not."""
    if scarab := absorber(run.play.table, run.use, run.target, on_a_hit=True):
        _tell(run, _SCARAB, "it")
        run.target = spending.spent(run.play, run.target, spending.of_charges(scarab, 1))
        return replace(step, hit=(), critical=())
    rest = tuple(each for each in step.attack.extra if each.kind != kinds.NEGATIVE_LEVELS)
    scarab = next((each for each in _at_work(run.target) if name_of(each) == _SCARAB), None)
    if rest == step.attack.extra or scarab is None or protections.is_immune(run.target, Immunity.ENERGY_DRAIN):
        return step
    _tell(run, _SCARAB, "the energy drain")
    run.target = spending.spent(run.play, run.target, spending.of_charges(scarab, 1))
    return replace(step, attack=replace(step.attack, extra=rest))


def _at_work(wearer: Character) -> list[Item]:
    worn = [each for each in wearer.items if each.equipped and name_of(each) in HOW_THEY_WORK]
    return [] if wearer.has_flag(Flag.MELDED) or wearer.has_flag(Flag.ANTIMAGIC) else worn


def _tell(run: Run, item: str, what: str) -> None:
    """An NPC's belongings are not for players to know."""
    run.play.emit(Noted(who(run.target), f"{'something that they carry' if run.target.npc else item} absorbs {what}"))


def name_of(item: Item) -> str:
    known = prices.known(item.item)
    return known.thing.name if known else ""


def _takes(item: Item, action: Action, *, readied: bool) -> bool:
    name, level = name_of(item), action.spell_level
    if name == _BROOCH:
        return Immunity.MAGIC_MISSILE in action.descriptors
    if name == _SCARAB:
        return _is_deathly(action)
    if (
        level is None
        or level > spending.charges_in(item)
        or (action.reach, action.most_targets) != (Reach.CREATURES, 1)
    ):
        return False
    return name == _ROD or (readied and level <= _STONES[name])


def _is_deathly(action: Action) -> bool:
    return any(
        (isinstance(each, Action) and Immunity.DEATH in each.descriptors)
        or (isinstance(each, Damage) and not _DEATHLY.isdisjoint(kinds_in(each.amount)))
        for each in every_step((action,))
    )
