"""Prints the sentence of docs/players.md that counts the spells by how much of each the bot does."""

from collections import Counter

from bot.model.spell import Mark
from bot.srd import spells


def sentence() -> str:
    marks = Counter(each.mark for each in spells.every().values())
    return (
        f"All {marks.total()} spells of the SRD can be cast: {marks[Mark.APPLIED]} are applied, "
        f"{marks[Mark.PARTLY]} are partly applied and {marks[Mark.NARRATIVE]} are narrative."
    )


if __name__ == "__main__":
    print(sentence())
