"""Expected days under the house rule and the SRD's weekly formula: python -m scripts.craft_comparison"""

from bot.core import money
from bot.model.settings import Settings
from bot.rules.crafting import forecast, plans
from bot.rules.crafting.orders import Order
from bot.srd import catalogue

BONUS = 10
# The SRD's own DCs. Armour is 10 + its bonus there.
SRD_DCS = {
    "Dagger": 12,
    "Longsword": 15,
    "Greatsword": 15,
    "Bastard sword": 18,
    "Longbow": 12,
    "Light crossbow": 15,
    "Leather": 12,
    "Chain shirt": 14,
    "Breastplate": 15,
    "Full plate": 18,
    "Alchemist's fire": 20,
    "Antitoxin": 25,
}


def srd_days(copper, dc):
    """A week's successful check adds result × DC in silver. Parts of a week count pro rata."""
    results = [face + BONUS for face in range(1, 21)]
    silver_a_week = sum(result * dc for result in results if result >= dc) / 20
    return 7 * (copper / 10) / silver_a_week


def table():
    rows = [["Item", "Price", "House rule", "SRD", "SRD ÷ house"], ["---"] * 5]
    for name, dc in SRD_DCS.items():
        plan = plans.plan(Settings(), catalogue.find(name, Order()), Order())
        house, srd = float(forecast.forecast(plan, BONUS, take_ten=False).days), srd_days(plan.price, dc)
        rows.append([plan.item, money.written(plan.price), f"{house:.1f}", f"{srd:.1f}", f"{srd / house:.1f}"])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


if __name__ == "__main__":
    print(table())
