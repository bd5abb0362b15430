"""Making magic items as the SRD has it: no check, half the price in gold, a twenty-fifth in XP."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import limits, money, names
from bot.core.money import GP
from bot.core.refusal import Refusal
from bot.model.item import Item
from bot.model.job import Enchantment, Plan, Stage
from bot.rules.crafting.designs import AMMUNITION_PER_PRICE, MOST_PLUS, MOST_WITH_ABILITIES, Design
from bot.rules.crafting.orders import Grip, Material
from bot.rules.crafting.plans import notes_that_apply
from bot.rules.crafting.spell_items import MAKING, StoredSpell

TRADE = "enchanting"

_A_DAYS_WORK = 1_000 * GP
_PRICE_PER_XP = 25 * GP
_ARMS_FEAT = "Craft Magic Arms and Armor"
_FEAT_LEVELS = {
    "Scribe Scroll": 1,
    "Brew Potion": 3,
    "Craft Wondrous Item": 3,
    "Craft Wand": 5,
    _ARMS_FEAT: 5,
    "Craft Rod": 9,
    "Forge Ring": 12,
    "Craft Staff": 12,
}
_FEAT_FOR_A_WORD = {"ring": "Forge Ring", "rod": "Craft Rod", "staff": "Craft Staff"}
_TYPED_PRICE = "The price was typed in, and is taken as the base price of the magic."


@dataclass(frozen=True)
class ListedItem:
    name: str
    price: int
    feats: tuple[str, ...]
    caster_level: int | None
    cost: tuple[int, int] | None = None  # Gold and XP, where the SRD states them.


@dataclass(frozen=True)
class UnlistedItem:
    name: str


MagicItem = StoredSpell | ListedItem | Design | UnlistedItem


@dataclass(frozen=True)
class Figures:
    """What was typed beside the name."""

    caster_level: int | None = None
    spell_level: int | None = None
    price: int | None = None
    pieces: int | None = None  # Of ammunition, where it is not one batch.


Arms = Sequence[tuple[Item, Design]]


@dataclass(frozen=True)
class _Terms:
    name: str
    base_price: int
    feats: tuple[str, ...]
    caster_level: int | None
    notes: tuple[str, ...]
    price: int | None = None  # Where the finished item is worth more than the base price.
    cost: tuple[int, int] | None = None
    days: int | None = None
    made_from: Item | None = None
    bought: bool = False
    from_queue: bool = False


def plan(wanted: MagicItem, figures: Figures, owned: Arms = (), queued: Arms = ()) -> Plan:
    """`owned` is the enchanter's arms and armour, and `queued` those that their jobs have still to make."""
    if isinstance(wanted, StoredSpell):
        terms = _of_a_spell(wanted, figures)
    elif figures.spell_level is not None:
        raise Refusal("Only a scroll, potion or wand has a spell level. Leave out spell_level.")
    elif isinstance(wanted, Design):
        terms = _of_arms(wanted, figures, owned, queued)
    elif isinstance(wanted, ListedItem):
        terms = _of_a_listed_item(wanted, figures)
    else:
        terms = _of_an_unlisted_item(wanted, figures)
    return _planned(terms)


def _planned(terms: _Terms) -> Plan:
    if terms.base_price <= 0:
        raise Refusal("Magic is never free. Give a price above 0.")
    days = terms.days or -(-terms.base_price // _A_DAYS_WORK)
    if terms.base_price > limits.ENCHANTING_DAYS * _A_DAYS_WORK:
        raise Refusal(f"The limit for one magic item is {money.written(limits.ENCHANTING_DAYS * _A_DAYS_WORK)}.")
    if len(terms.name) > limits.ITEM_NAME_LENGTH:
        raise Refusal(f"That name has {len(terms.name)} characters; the limit is {limits.ITEM_NAME_LENGTH}.")
    gold, xp = terms.cost or _usual_cost(terms.base_price)
    purchase = (terms.made_from.price or 0) * terms.made_from.count if terms.made_from and terms.bought else 0
    feat_level = max(_FEAT_LEVELS.get(feat, 0) for feat in terms.feats)
    magic = Enchantment(
        xp, terms.feats, terms.caster_level, feat_level, terms.made_from, terms.bought, terms.from_queue
    )
    return Plan(
        item=terms.name,
        trade=TRADE,
        stages=(Stage(0, days, gold + purchase),),
        price=terms.price or terms.base_price,
        notes=terms.notes,
        magic=magic,
    )


def _of_a_spell(wanted: StoredSpell, figures: Figures) -> _Terms:
    spell = replace(
        wanted,
        stated_caster_level=figures.caster_level or wanted.stated_caster_level,
        stated_level=wanted.stated_level if figures.spell_level is None else figures.spell_level,
    )
    making, typed = MAKING[spell.form], figures.price is not None
    if not typed or spell.stated_level is not None:
        spell.refuse_unless_possible()
    base_price, components = (figures.price, 0) if typed else (spell.base_price, spell.components)
    if base_price is None:
        raise Refusal(
            f"I do not know the spell {names.quoted(spell.spell)}, and the {spell.form}'s price goes by its level. "
            f"Add spell_level, from 0 to {making.highest_level}."
        )
    scribe = "bard's" if spell.bardic else "wizard's or cleric's"
    notes = notes_that_apply(
        (
            not typed and spell.stated_level is None,
            f"Spell level {spell.level} is the SRD's. Give spell_level for another class's.",
        ),
        (
            spell.caster_level and not spell.stated_caster_level,
            f"Caster level {spell.caster_level} is assumed: a {scribe} lowest for that spell level.",
        ),
        (typed, _TYPED_PRICE),
        (components, f"The gold includes {money.written(components)} for costly components, with XP at 5 gp each."),
        (typed or spell.listed_level is None, "Any costly component of the spell is extra."),
    )
    gold, xp = _usual_cost(base_price)
    terms = _Terms(spell.name, base_price, (making.feat,), spell.caster_level, notes, base_price + components)
    return replace(terms, cost=(gold + components, xp), days=1 if making.feat == "Brew Potion" else None)


def _usual_cost(base_price: int) -> tuple[int, int]:
    return -(-base_price // 2), max(1, base_price // _PRICE_PER_XP)


def _of_a_listed_item(wanted: ListedItem, figures: Figures) -> _Terms:
    cost = wanted.cost if figures.price is None else None
    notes = notes_that_apply(
        (figures.price is not None, _TYPED_PRICE),
        (cost, "The SRD states this item's gold and XP. Its days leave out what its components add to the price."),
        (
            figures.caster_level and wanted.caster_level,
            "The caster level is the item's own, so caster_level changes nothing.",
        ),
    )
    price = wanted.price if figures.price is None else figures.price
    # Components add to the gold or to the XP, so whichever gives less is the base price alone.
    base_price = min(2 * cost[0], _PRICE_PER_XP * cost[1]) if cost else price
    level = wanted.caster_level or figures.caster_level
    return _Terms(wanted.name, base_price, wanted.feats, level, notes, price, cost)


def _of_an_unlisted_item(wanted: UnlistedItem, figures: Figures) -> _Terms:
    if figures.price is None:
        raise Refusal(f"{wanted.name} is not listed, so it needs a price.")
    words = wanted.name.lower().split()
    feats = (feat for word, feat in _FEAT_FOR_A_WORD.items() if word in words)
    feat = _ARMS_FEAT if words[0].startswith("+") else next(feats, "Craft Wondrous Item")
    notes = notes_that_apply(
        (True, "This is your own item, so the feat is a guess from its name."),
        (True, _TYPED_PRICE),
        (feat == _ARMS_FEAT, "The masterwork item is not counted."),
    )
    return _Terms(wanted.name, figures.price, (feat,), figures.caster_level, notes)


def _of_arms(wanted: Design, figures: Figures, owned: Arms, queued: Arms) -> _Terms:
    wanted.refuse_unless_possible()
    mundane, build, batch = wanted.mundane, wanted.item.build, wanted.item.batch
    count, unlisted = figures.pieces or batch, any(wanted.abilities) and not wanted.special
    magic = figures.price
    if magic is None and wanted.magic_price is not None:
        magic = wanted.magic_price * count // batch
    if magic is None:
        what = f"a bonus above +{MOST_PLUS}, or +{MOST_WITH_ABILITIES} with special abilities"
        if unlisted:
            what = f"the special abilities in {names.quoted(' '.join(filter(None, wanted.abilities)))}"
        raise Refusal(f"I have no prices for {what}. Give price: that of all its magic, without the item itself.")
    alike = [
        (stack, design, from_queue)
        for arms, from_queue in ((owned, False), (queued, True))
        for stack, design in arms
        if design.item == wanted.item
    ]
    usable = [
        (worth * count, stack, from_queue)
        for stack, design, from_queue in alike
        if _can_become(design, wanted) and stack.count >= count
        if (worth := _magic_in_one(stack, design)) is not None and worth * count < magic
    ]
    had, stack, from_queue = max(usable, key=lambda found: found[0], default=(0, None, False))
    new = Item(mundane.name, 1, mundane.price).in_pieces()
    listed_price = figures.price is None
    theirs = alike[0][0].label if alike else ""
    needed = f"{count} masterwork ones" if count > 1 else "a masterwork one"
    notes = notes_that_apply(
        (not listed_price, _TYPED_PRICE),
        (had, f"An upgrade costs the difference: {money.written(magic)} less {money.written(had)}."),
        (alike and not stack, f"Their {theirs} cannot be used: it takes {needed} of the same make, with less magic."),
        (listed_price and wanted.material is Material.COLD_IRON, "Cold iron adds 2,000 gp to the base price, once."),
        (listed_price and bool(build and build.grip is Grip.DOUBLE), "A double weapon counts as two."),
        (
            listed_price and batch > 1,
            f"One weapon's price covers {AMMUNITION_PER_PRICE} pieces, and these pay their share.",
        ),
        (unlisted, "A special ability may need a higher caster level."),
        (figures.caster_level is not None, "The bonus sets the caster level, so caster_level changes nothing."),
    )
    name = wanted.name.replace(f"({batch})", f"({count})")
    level = max([3 * wanted.plus, *(each.caster_level for each in wanted.special)])
    terms = _Terms(name, magic - had, (_ARMS_FEAT,), level, notes, (new.price or 0) * count + magic)
    base = stack or new
    return replace(terms, made_from=Item(base.item, count, base.price), bought=not stack, from_queue=from_queue)


def _can_become(design: Design, wanted: Design) -> bool:
    """Enchanting only adds, so whatever the design has must be in what is wanted."""
    abilities, wanted_abilities = (set(" ".join(each.abilities).split()) for each in (design, wanted))
    return design.mundane == wanted.mundane and design.plus <= wanted.plus and abilities <= wanted_abilities


def _magic_in_one(stack: Item, design: Design) -> int | None:
    if design.magic_price is not None:
        return design.magic_price // design.item.batch
    return None if stack.price is None else max(0, stack.price - (design.mundane.price or 0) // design.item.batch)
