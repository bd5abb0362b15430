"""What many command tests do and read. Unless another is named, the character is Brannoc."""

import re


async def hit(game, amount, *faces, target="Brannoc", **options):
    return await game.gm("damage", target=target, amount=str(amount), faces=faces, **options)


async def hp(game, name="Brannoc"):
    return int((await game.sheet(name))["Hit points"].split()[0])


async def hit_points(game, *names):
    return [await hp(game, name) for name in names]


async def start(game, item="longsword", bonus=5, **options):
    return await game.player("craft start", item=item, bonus=bonus, **options)


async def work(game, days, *faces):
    return await game.gm("craft work", character="Brannoc", days=days, faces=faces)


def up(card):
    return re.findall(r"▶️ `..` ([^·\n]+?)(?: ·|$)", card.text, re.MULTILINE)


async def order(game):
    return re.findall(r"`..` ([^·\n]+?)(?: ·|$)", (await game.player("combat show")).text, re.MULTILINE)


async def turns(game, count):
    """Who is up after each of so many turns."""
    return [up(await game.gm("combat next")) for _ in range(count)]


async def open_form(member, card, label):
    return await member.actor.click(card.message, custom_id=card.buttons[label])


async def restore(game, content, **options):
    return await game.gm("gm restore", file=("table.json", content), **options)


async def forget(member, **options):
    return await member.press(await member("forget-me", **options), "Forget me")


def turns_begun(card):
    """Each as "Round 1: Ana". A card with only one says so in its headline, above the order."""
    if told := re.findall(r"((?:Round \d+|Surprise round): .+?) is up", card.text):
        return told
    rounds = [
        name.removeprefix("⚔️ ") for name in (*card.titles, *card.fields) if re.match("⚔️ (Round|Surprise round)", name)
    ]
    up = re.findall(r"▶️ ([^·]+?)'s turn", card.lead or card.titles[0])
    return [f"{number}: {name}" for number, name in zip(rounds, up, strict=False)]
