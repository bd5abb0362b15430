"""A fight played by presses alone, from whatever the channel shows."""

from tests.support.harness import Card

_BLURPLE = 1


def newest(channel, viewer):
    """The latest public card that is not the pinned tracker."""
    return next(
        each
        for each in reversed(channel.history(viewer=viewer))
        if each.embeds and not (each.flags.ephemeral or each.pinned)
    )


def labels(message):
    return [each.label for row in message.components for each in row.children if hasattr(each, "label")]


async def fight_it_out(channel, gm, player_of):
    """Everyone attacks whomever the panel proposes, or else its first offer. Gives the card that ends the fight."""
    for _ in range(120):
        card = newest(channel, gm)
        if "End the fight" in labels(card):
            return Card(await gm.click(card, label="End the fight"))
        up = (
            next(line for line in card.embeds[0].fields[-1].value.split("\n") if "▶️" in line)
            if card.embeds[0].fields
            else card.embeds[0].title
        )
        member = next((member for name, member in player_of.items() if name in up), gm)
        if "Attack" in labels(card):
            panel = Card(await member.click(card, label="Attack"))
            if not _commit(panel):
                menu = next(each for each in panel.menus if any("·" in option["label"] for option in each["options"]))
                panel = Card(
                    await member.select(panel.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
                )
            assert not Card(await member.click(panel.message, custom_id=_commit(panel))).refused
            card = newest(channel, gm)
        if "End the fight" not in labels(card):
            assert not Card(await member.click(card, label="Next turn")).refused
    raise AssertionError("The fight never ended.")


def _commit(panel):
    buttons = (each for row in panel.message.components for each in row["components"])
    return next((each["custom_id"] for each in buttons if each.get("style") == _BLURPLE), None)
