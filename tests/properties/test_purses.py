"""In random play, every purse is the sum of its ledger, and no transfer makes or loses anything."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.parse.treasure import counted
from bot.rules import validate
from bot.rules.crafting import enchanting, queue
from bot.rules.treasure import inventory, stash
from bot.srd import magic, prices
from bot.store import documents
from bot.store.games import Place
from tests.support.tables import hero, playing

NAMES = ("Brannoc", "Ana", "Smith")


def a_move(chance, names):
    one, other, anyone = chance.choice(names), chance.choice([*names, "stash"]), chance.choice([*names, "stash"])
    amount, item = f"{chance.randint(1, 4_000)} cp", chance.choice(["dagger", "longsword"])
    return chance.choice(
        [
            ("gold gain", {"amount": amount, "to": chance.choice([one, ", ".join(names)])}),
            ("gold gain", {"amount": amount, "to": "stash"}),
            ("gold pay", {"amount": amount, "character": anyone}),
            ("gold pay", {"amount": amount, "character": anyone, "to": other}),
            ("gold pay", {"amount": "all", "character": anyone, "to": ", ".join([*names, "stash"])}),
            ("item buy", {"item": item, "character": anyone, "count": chance.randint(1, 3)}),
            ("item buy", {"item": item, "character": "stash"}),
            ("character edit", {"character": one, "gold": chance.choice([amount, f"+{amount}", "none"])}),
            ("item add", {"item": item, "character": anyone, "count": 3}),
            ("item give", {"item": item, "character": anyone, "to": other}),
            ("item sell", {"item": item, "character": anyone}),
            ("craft start", {"item": item, "character": one, "quantity": 3, "bonus": 0}),
            ("enchant start", {"item": "scroll of light", "spell_level": 0, "character": one}),
            ("craft abandon", {"job": chance.choice([item, "scroll"])}),
            ("downtime", {"days": chance.randint(1, 6)}),
            ("undo", {}),
        ]
    )


async def audited(game):
    """The characters and then the stash, once each one's ledger has been added up from nothing."""
    place = Place(game.guild.id, game.channel.id, game.channel.id)

    def ledgers(asker, log):
        return {
            character: log.movements(character.id) for character in (*asker.table.characters, stash.of(asker.table))
        }

    found = await game.bot.tables.show_log(Caller(place, 0, frozenset(), False, 0, 0), ledgers)
    for character, movements in found.items():
        balance = 0
        for moved in reversed(movements):
            balance += moved.amount
            assert balance == (moved.balance or 0)
        assert balance == (character.gold or 0)
    return tuple(found)


def wealth(characters):
    items = sum((Counter({(s.item, s.price): s.count}) for each in characters for s in each.items), Counter())
    return sum(each.gold or 0 for each in characters), items


def net_worth(characters):
    gold, items = wealth(characters)
    return gold + sum(price * count for (_, price), count in items.items())


@pytest.mark.parametrize("seed", range(2))
async def test_every_purse_is_the_sum_of_its_ledger(game, seed):
    chance, gm, file = random.Random(seed), game.gm, None
    game.roll_freely(seed)
    await game.player.makes(gold="30")
    await game.other.makes("Ana")
    await gm.makes("Smith", npc=True, gold="20")
    await gm("gold gain", amount="30", to=", ".join(NAMES))
    characters, done = await audited(game), Counter()
    for step in range(80):
        if step == 20:
            file = ("table.json", await game.export())
        elif step in (35, 45):
            await gm("gm restore", file=file)
            if step == 35:
                await gm("undo")
        elif step == 60:
            confirmation = await game.player("forget-me")
            await game.player.press(confirmation, next(iter(confirmation.buttons)))
        before = await audited(game) if step % 5 == 0 else characters
        command, options = a_move(chance, [each.name for each in before[:-1]] or NAMES)
        refused = (await gm.tries(command, **options)).refused
        done[command] += not refused
        characters = await audited(game)
        if refused or (command in ("gold pay", "item give") and "to" in options):
            assert wealth(characters) == wealth(before)
        elif command == "item buy":
            assert wealth(characters) != wealth(before) and net_worth(characters) == net_worth(before)
            if step % 2:
                await gm("undo")
                characters = await audited(game)
                assert wealth(characters) == wealth(before)
    assert done.total() > 35 and done["item buy"]
    for character in characters:
        assert "Opening balance" not in (await gm.pages(await gm("gold ledger", character=character.name)))[-1]


def charges(characters):
    stacks = (stack for each in characters for stack in each.items if stack.item.startswith("Wand"))
    return sum(stack.count * (prices.known(stack.item).charges or 50) for stack in stacks)


@pytest.mark.parametrize("seed", range(2))
async def test_a_charge_goes_only_when_it_is_used(game, seed):
    chance, gm, wand = random.Random(seed), game.gm, "wand of resist energy"
    game.roll_freely(seed)
    await game.player.makes(levels="wizard 3")
    await game.other.makes("Ana", levels="fighter 3")
    await gm("item add", item=f"2 {wand} (4 charges)", character="Brannoc")
    counts, used = [charges(await audited(game))], 0
    assert counts == [8]
    for step in range(24):
        holders = [each for each in await audited(game) if each.items]
        holder, other = chance.choice(holders or [None]), chance.choice(["Brannoc", "Brannoc", "Ana", "stash"])
        if len(counts) > 1 and (step % 5 == 4 or not holder):
            await gm("undo")
            counts.pop()
        elif step % 3 == 2:
            given = await gm.tries("item give", item=holder.items[0].item, character=holder.name, to=other)
            counts += counts[-1:] * (not given.refused)
        else:
            asked = await gm.tries("use", what=wand, character=holder.name)
            for press in range(0 if asked.refused else 2):
                assert (await gm.choose(asked, "Fire")).refused == bool(press)
            counts += [counts[-1] - 1] * (not asked.refused)
            used += not asked.refused
        characters = await audited(game)
        assert charges(characters) == counts[-1] and net_worth(characters) == 90_00 * counts[-1]
    assert used > 3


def test_whatever_is_typed_as_an_item_is_refused_or_can_be_stored():
    chance = random.Random(1)
    words = "+1 +0 +99 2 x3 of , ( ) · wand scroll cl cold iron mwk (+2) str longbow arrows ring İ ſ ² ٣ * \u200b"
    for _ in range(300):
        text = chance.choice([" ", " ", ""]).join(chance.choices(words.split(), k=chance.randint(1, 5)))
        play, price = playing(hero()), chance.choice([None, 500])
        with suppress(Refusal):
            inventory.add(play, play.get(1), *prices.loot(counted(text)[0], price))
        with suppress(Refusal):
            figures = enchanting.Figures(spell_level=chance.choice([None, 1]), price=price)
            plan = enchanting.plan(
                magic.wanted(text, priced=bool(price)), figures, prices.arms_among(play.get(1).items)
            )
            queue.start_enchanting(play, play.get(1), plan)
        validate.verify(play.table)
        assert documents.read(documents.encoded(play.table).encode()).table and documents.of_events(play.events)
