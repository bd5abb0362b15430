"""Money is whole copper pieces."""

COPPER_PER = {"pp": 1_000, "gp": 100, "sp": 10, "cp": 1}
GP = COPPER_PER["gp"]


def written(copper: int) -> str:
    gold, change = divmod(copper, 100)
    coins = ((gold, "gp"), (change // 10, "sp"), (change % 10, "cp"))
    return " ".join(f"{count:,} {coin}" for count, coin in coins if count) or "0 gp"
