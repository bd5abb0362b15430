"""Quoting and starting jobs, for the commands and for a quote's button alike."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import Entry, of_kind
from bot.model.events.base import who
from bot.model.events.crafting import JobQuoted
from bot.model.job import Helper, Plan
from bot.parse import treasure
from bot.rules.crafting import enchanting, forecast, helping, plans, queue, quotes
from bot.rules.crafting.orders import Equipment, Order
from bot.rules.play import Play
from bot.srd import descriptions, magic, prices
from bot.srd.index import without_hint
from bot.views.crafting import craft, offers
from bot.views.crafting import enchanting as magic_cards
from bot.views.reply import Reply
from cogs.possessions.order_options import EnchantOptions, OrderOptions
from cogs.shared.flow import Interaction, answer

_LONGEST_TEXT = 200


class Quoted(NamedTuple):
    """Which quote is being taken up, and its terms then."""

    stamp: int
    fingerprint: int


class Offer(NamedTuple):
    card: Reply
    kept: JobQuoted | None = None  # What its button will need.


async def make_offer(interaction: Interaction, quoting: Callable[[Permissions], Offer]) -> None:
    async def work(caller: Caller) -> Reply:
        card, kept = await interaction.client.tables.show(caller, quoting)
        if kept:
            await interaction.client.tables.note(caller, [kept])
        return card

    await answer(interaction, work)


def start_quoted(play: Play, asker: Permissions, entry: Entry | None, stamp: int) -> bool:
    """True when the card must be private."""
    kept = next(iter(of_kind(JobQuoted, entry.events if entry else ())), None)
    if kept is None:
        raise Refusal("That quote is no longer kept. Ask for a new one.")
    options: dict[str, Any] = dict(kept.options) | {"character": kept.who.name}
    quoted = Quoted(stamp, kept.fingerprint)
    if kept.magic:
        return start_enchanting(play, asker, EnchantOptions(**options), quoted)
    helper = None if kept.helper is None else asker.by_id(kept.helper).name
    return start_crafting(play, asker, OrderOptions(**options, helper=helper), quoted)


@dataclass(frozen=True)
class _Request:
    item: Equipment
    order: Order
    plan: Plan
    helper: Character | None = None
    terms: Helper | None = None


def quote_crafting(asker: Permissions, asked: OrderOptions, stamp: int, *, way_chosen: bool) -> Offer:
    """The button starts it the cheapest way, unless they said whether to rush or take 10."""
    crafter = asker.active if asked.character is None else asker.own(asked.character)
    job, settings = _request(asker, crafter, asked), asker.table.settings
    aid = forecast.aid_of(settings, job.helper, job.terms, job.plan.trade) if job.helper and job.terms else None
    quote = forecast.quote(settings, job.item, job.order, crafter, asked.bonus, take_ten=asked.take_ten, aid=aid)
    offered = quote if way_chosen else quote.cheapest or quote
    private = any(asker.is_secret(each) for each in (crafter, job.helper) if each)
    reply = craft.quote(quote, offered if crafter else None, private=private)
    if crafter is None:
        return Offer(reply)
    asked = replace(asked, rush=offered.plan.rushed, take_ten=offered.take_ten)
    kept = JobQuoted(
        who(crafter),
        label=offered.plan.label,
        options=_given(asked),
        helper=job.helper.id if job.helper else None,
        fingerprint=quotes.fingerprint(crafter, offered.plan, job.terms),
    )
    return Offer(offers.offer(reply, stamp, crafter.name), kept)


def start_crafting(play: Play, asker: Permissions, asked: OrderOptions, quoted: Quoted | None = None) -> bool:
    """True when the card must be private."""
    crafter = _crafter(asker, asked.character, quoted)
    job = _request(asker, crafter, asked)
    if quoted:
        quotes.refuse_if_changed(quoted.fingerprint, quotes.fingerprint(crafter, job.plan, job.terms))
    queue.start(play, crafter, job.plan, asked.bonus, take_ten=asked.take_ten, retry=asked.retry, helper=job.terms)
    return asker.is_secret(crafter)


def quote_enchanting(asker: Permissions, asked: EnchantOptions, stamp: int) -> Offer:
    enchanter = asker.active if asked.character is None else asker.own(asked.character)
    plan = _enchantment(enchanter, asked)
    reply = magic_cards.quote(plan, enchanter, private=enchanter is not None and asker.is_secret(enchanter))
    if enchanter is None:
        return Offer(reply)
    fingerprint = quotes.fingerprint(enchanter, plan)
    kept = JobQuoted(who(enchanter), label=plan.label, magic=True, options=_given(asked), fingerprint=fingerprint)
    return Offer(offers.offer(reply, stamp, enchanter.name), kept)


def start_enchanting(play: Play, asker: Permissions, asked: EnchantOptions, quoted: Quoted | None = None) -> bool:
    """True when the card must be private."""
    enchanter = _crafter(asker, asked.character, quoted)
    plan = _enchantment(enchanter, asked)
    if quoted:
        quotes.refuse_if_changed(quoted.fingerprint, quotes.fingerprint(enchanter, plan))
    queue.start_enchanting(play, enchanter, plan)
    return asker.is_secret(enchanter)


def _crafter(asker: Permissions, name: str | None, quoted: Quoted | None) -> Character:
    crafter = asker.own(name)
    return quotes.taken_up(crafter, quoted.stamp) if quoted else crafter


def _request(asker: Permissions, crafter: Character | None, asked: OrderOptions) -> _Request:
    if asked.dc is None and asked.category is None:
        prices.refuse_if_magic(asked.item)
    item, order = descriptions.ordered(asked.item, asked.order())
    plan = plans.plan(asker.table.settings, item, order)
    if asked.helper is None:
        if asked.helper_bonus is not None:
            raise Refusal("helper_bonus is the helper's, and none is named. Add helper.")
        return _Request(item, order, plan)
    # A party-mate gives only days that they would not use, and can back out. An NPC is not the players' to enlist.
    helper = asker.anyone(asked.helper)
    if helper.npc:
        asker.require_control(helper)
    return _Request(item, order, plan, helper, helping.enlisted(crafter, helper, plan.trade, asked.helper_bonus))


def _enchantment(enchanter: Character | None, asked: EnchantOptions) -> Plan:
    figures, text = asked.figures(), asked.item
    amount = treasure.amount(without_hint(text))
    if amount.pieces and (design := descriptions.design(amount.name)) and design.item.batch > 1:
        figures, text = replace(figures, pieces=amount.pieces), amount.name
    wanted = magic.wanted(text, priced=figures.price is not None)
    if enchanter is None:
        return enchanting.plan(wanted, figures)
    owned, queued = prices.arms_among(enchanter.items), prices.arms_among(queue.still_to_make(enchanter.jobs))
    return enchanting.plan(wanted, figures, owned, queued)


def _given(asked: OrderOptions | EnchantOptions) -> tuple[tuple[str, str | int | bool], ...]:
    """The options that were given, bar the names of characters, which erasing must be able to find."""
    defaults = {field.name: field.default for field in fields(asked) if field.name not in ("character", "helper")}
    options = asdict(asked) | {"item": without_hint(names.tidy(asked.item))}
    given = ((name, options[name]) for name, default in defaults.items() if options[name] != default)
    return tuple((name, names.tidy(v)[:_LONGEST_TEXT] if isinstance(v, str) else v) for name, v in given)
