"""Exact chances, and expected days and cost, of a crafting plan."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.model.character import Character
from bot.model.job import Helper, Plan
from bot.model.settings import Settings
from bot.model.stats import Bonus, Stat
from bot.rules.crafting import checks, helping, plans
from bot.rules.crafting.orders import Equipment, Order
from bot.rules.crafting.plans import RUINOUS_MARGIN
from bot.rules.injury import systems
from bot.rules.stats.stacking import Breakdown


@dataclass(frozen=True)
class Forecast:
    plan: Plan
    take_ten: bool
    chances: tuple[Fraction, ...]  # Of passing each stage's check.
    days: Fraction | None  # None when a check cannot pass.
    cost: Fraction | None


@dataclass(frozen=True)
class Aid:
    name: str
    modifier: int
    has_own_work: bool

    @property
    def faces(self) -> int:
        """How many of a d20's give the bonus."""
        return sum(face + self.modifier >= helping.AID_DC for face in range(1, 21))


@dataclass(frozen=True)
class Quote:
    plan: Plan
    take_ten: bool
    gold: int | None  # The crafter's, where it is tracked.
    modifier: Breakdown | None
    forecasts: list[Forecast]
    aid: Aid | None = None

    @property
    def as_asked(self) -> Forecast | None:
        return next((each for each in self.forecasts if (each.plan, each.take_ten) == (self.plan, self.take_ten)), None)

    @property
    def fastest(self) -> Forecast | None:
        return min(self._possible, key=lambda each: (each.days, each.cost), default=None)

    @property
    def cheapest(self) -> Forecast | None:
        return min(self._possible, key=lambda each: (each.cost, each.days), default=None)

    @property
    def _possible(self) -> list[Forecast]:
        return [each for each in self.forecasts if each.days is not None]


def forecast(plan: Plan, modifier: int, *, take_ten: bool, aid: Aid | None = None) -> Forecast:
    faces = [10] if take_ten else list(range(1, 21))
    if aid:
        # Every pair of the crafter's face and the helper's is as likely as any other.
        faces = [face + helping.AID_BONUS * (other < aid.faces) for face in faces for other in range(20)]
    chances, days, cost = [], Fraction(plan.days), Fraction(plan.materials)
    for stage in plan.stages:
        margins = [face + modifier - stage.dc for face in faces]
        passes = sum(margin >= 0 for margin in margins)
        chances.append(Fraction(passes, len(faces)))
        if passes:
            # Before the first pass, each kind of failure is expected (its faces ÷ passing faces) times.
            days += Fraction(len(faces) - passes, passes) * stage.check_day
            cost += Fraction(sum(margin <= RUINOUS_MARGIN for margin in margins), passes) * stage.ruined
    if not all(chances):
        return Forecast(plan, take_ten, tuple(chances), None, None)
    return Forecast(plan, take_ten, tuple(chances), days * plan.quantity, cost * plan.quantity)


def aid_of(settings: Settings, helper: Character, terms: Helper, trade: str) -> Aid | None:
    total = helping.total(systems.system_for(settings), helper, terms, trade)
    return Aid(helper.name, total.value, helping.has_own_work(helper)) if total else None


def quote(
    settings: Settings,
    item: Equipment,
    order: Order,
    crafter: Character | None,
    bonus: int | None,
    *,
    take_ten: bool,
    aid: Aid | None = None,
) -> Quote:
    """The order as asked and, once a bonus is known, every way of making it: rushed or not, rolled or not."""
    checks.refuse_unless_ten_allowed(settings, wanted=take_ten)
    asked = plans.plan(settings, item, order)
    gold = crafter.gold if crafter else None
    if bonus is None and crafter:
        bonus = checks.remembered_bonus(crafter, asked.trade)
    if bonus is None:
        return Quote(asked, take_ten, gold, None, [], aid)
    modifier = (
        systems.system_for(settings).stat(crafter, Stat.CRAFT, stated=bonus)
        if crafter
        else Breakdown((Bonus(Stat.CRAFT, bonus),))
    )
    paces = [plans.plan(settings, item, replace(order, rush=False))]
    if paces[0].stages[0].days > 1:
        paces.append(plans.plan(settings, item, replace(order, rush=True)))
    ways = (False, True) if settings.take_ten else (False,)
    forecasts = [forecast(plan, modifier.value, take_ten=way, aid=aid) for plan in paces for way in ways]
    return Quote(asked, take_ten, gold, modifier, forecasts, aid)
