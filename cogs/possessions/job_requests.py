"""Quoting and starting jobs, for the commands and for a quote's button alike."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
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

_LONGEST_TEXT = 200


class Quoted(NamedTuple):
    """What a quote's button says of it."""

    stamp: int
    fingerprint: int


@dataclass(frozen=True)
class _Request:
    item: Equipment
    order: Order
    plan: Plan
    helper: Character | None = None
    terms: Helper | None = None


def quote_crafting(asker: Permissions, asked: OrderOptions, stamp: int, *, way_chosen: bool) -> Reply:
    """Unless they chose whether to rush or take 10, the button follows the advice, and never risks gold for speed."""
    crafter = asker.active if asked.character is None else asker.own(asked.character)
    job, settings = _request(asker, crafter, asked), asker.table.settings
    aid = forecast.aid_of(settings, job.helper, job.terms, job.plan.trade) if job.helper and job.terms else None
    quote = forecast.quote(settings, job.item, job.order, crafter, asked.bonus, take_ten=asked.take_ten, aid=aid)
    offered = quote if way_chosen else quote.cheapest or quote
    private = any(asker.is_secret(each) for each in (crafter, job.helper) if each)
    reply = craft.quote(quote, offered if crafter else None, private=private)
    if crafter is None:
        return reply
    asked = replace(asked, rush=offered.plan.rushed, take_ten=offered.take_ten)
    options = _as_typed(asked, character=crafter.name, helper=job.helper.name if job.helper else None)
    fingerprint = quotes.fingerprint(crafter, offered.plan, job.terms)
    return offers.offer(reply, offers.StartQuoted(stamp, fingerprint), crafter.name, options)


def start_crafting(play: Play, asker: Permissions, asked: OrderOptions, quoted: Quoted | None = None) -> bool:
    """True when the card must be private."""
    crafter = _crafter(asker, asked.character, quoted)
    job = _request(asker, crafter, asked)
    if quoted:
        quotes.refuse_if_changed(quoted.fingerprint, quotes.fingerprint(crafter, job.plan, job.terms))
    queue.start(play, crafter, job.plan, asked.bonus, take_ten=asked.take_ten, retry=asked.retry, helper=job.terms)
    return asker.is_secret(crafter)


def quote_enchanting(asker: Permissions, asked: EnchantOptions, stamp: int) -> Reply:
    enchanter = asker.active if asked.character is None else asker.own(asked.character)
    plan = _enchantment(enchanter, asked)
    reply = magic_cards.quote(plan, enchanter, private=enchanter is not None and asker.is_secret(enchanter))
    if enchanter is None:
        return reply
    options, fingerprint = _as_typed(asked, character=enchanter.name), quotes.fingerprint(enchanter, plan)
    return offers.offer(reply, offers.StartEnchanting(stamp, fingerprint), enchanter.name, options)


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


def _as_typed(asked: OrderOptions | EnchantOptions, **settled: str | None) -> dict[str, Any]:
    """The options that were given, with whole names in place of those that were begun or left out."""
    defaults = {field.name: field.default for field in fields(asked)}
    options = asdict(asked) | {"item": names.tidy(asked.item).partition(" · ")[0]} | settled
    given = {name: value for name, value in options.items() if value != defaults[name]}
    return {name: names.tidy(v)[:_LONGEST_TEXT] if isinstance(v, str) else v for name, v in given.items()}
