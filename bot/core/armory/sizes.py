"""Damage dice by size."""

_Dice = tuple[int, int]

_LARGER: dict[_Dice, _Dice] = {
    (1, 1): (1, 2), (1, 2): (1, 3), (1, 3): (1, 4), (1, 4): (1, 6), (1, 6): (1, 8), (1, 8): (2, 6), (1, 10): (2, 8),
    (1, 12): (3, 6), (2, 4): (2, 6), (2, 6): (3, 6), (2, 8): (3, 8), (2, 10): (4, 8),
    (3, 6): (4, 6), (4, 6): (6, 6), (6, 6): (8, 6), (8, 6): (12, 6),
    (3, 8): (4, 8), (4, 8): (6, 8), (6, 8): (8, 8), (8, 8): (12, 8),
}  # fmt: skip
_SMALLER = {larger: dice for dice, larger in _LARGER.items()} | {
    (1, 10): (1, 8), (1, 12): (1, 10), (2, 4): (1, 6), (2, 6): (1, 10), (2, 8): (2, 6), (2, 10): (2, 8),
    (3, 6): (2, 6), (4, 8): (3, 8),
}  # fmt: skip


def resized(count: int, sides: int, steps: int) -> _Dice:
    """So many sizes larger, or below 0 smaller. Dice that are off the SRD's tables stay as they are."""
    dice = count, sides
    for _ in range(abs(steps)):
        dice = (_LARGER if steps > 0 else _SMALLER).get(dice, dice)
    return dice
