"""A simulated server with a GM, two players and a stranger, and dice that the test sets."""

import json
import random
import re
import sqlite3
from collections import deque
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import discord
import simcord
from discord import app_commands

from bot.app.worker import Worker
from bot.runtime.client import Gravesmith

# Starting one takes longer than most tests do.
SHARED_WORKER = Worker()


class LoadedDice:
    """Gives the scripted faces. With none left it fails the command, unless the test asked for chance."""

    def __init__(self, *faces, seed=None):
        self.faces = deque(faces)
        self.chance = None if seed is None else random.Random(seed)

    def roll(self, sides):
        if not self.faces and self.chance:
            return self.chance.randint(1, sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face


class Card:
    """One answer from the bot, held to Discord's limits as it is read."""

    def __init__(self, result, message=None, *, faulty_rules=False):
        self.result = result
        followups = [] if message else list(result.followups)
        # A GM's card for a hidden turn follows whatever they did last.
        cues = [each for each in followups if each.embeds and (each.embeds[0].title or "").startswith("🕵️ Hidden")]
        self.cue = Card(result, cues[-1]) if cues else None
        answers = [each for each in followups if each not in cues]
        self.message = message or (answers[-1] if answers else result.response)
        assert self.message is not None, "the bot never answered"
        self.embeds = self.message.embeds
        self.private = self.message.ephemeral
        self.content = self.message.content or ""
        self.pinged = [int(each) for each in re.findall(r"<@(\d+)>", self.content)]
        self.lead = re.sub(r" ?<@\d+>", "", self.content).replace("\u00a0", " ").replace("\\", "")
        self.fields = {
            field.name: field.value.replace("\u00a0", " ") for embed in self.embeds for field in embed.fields
        }
        self.titles = [embed.title or "" for embed in self.embeds]
        parts = [self.content]
        for embed in self.embeds:
            parts += [
                embed.title,
                embed.description,
                *(f"{f.name}: {f.value}" for f in embed.fields),
                embed.footer.text,
            ]
        self.raw = "\n".join(filter(None, parts))
        self.text = self.raw.replace("**", "").replace("__", "").replace("\\", "").replace("\u200b", "")
        self.text = self.text.replace("\u00a0", " ")
        controls = [each for row in self.message.components for each in row["components"]]
        self.menus = [each for each in controls if "options" in each]
        self.options = {o["label"]: o["value"] for each in controls for o in each.get("options", ())}
        self.buttons = {b["label"]: b["custom_id"] for b in controls if "label" in b}
        self.refused = self.text.startswith("🚫")

        assert "Something went wrong" not in self.text
        assert faulty_rules or "a state that I cannot store" not in self.text
        assert self.embeds, f"the card fell back to plain text: {self.content[:200]}"
        for face, parts, total in re.findall(r"(?:🎲|✍️) (\d+)(?: \(entered\))?((?: [+−] \d+)+) = (-?\d+)", self.text):
            assert int(face) + sum(map(int, parts.replace("− ", "-").replace("+ ", "").split())) == int(total)
        # Counted in UTF-16 units, the stricter of the two ways that Discord might count.
        assert len(self.raw.encode("utf-16-le")) // 2 - len(self.content) <= 6000 + 2 * len(parts)
        assert sum(map(len, self.embeds)) <= 6000
        assert all(len(label) <= 80 and len(custom_id) <= 100 for label, custom_id in self.buttons.items())

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text


class Member:
    def __init__(self, game, actor):
        self.game, self.actor, self.id = game, actor, actor.id

    async def tries(self, command, /, *, faces=(), at=None, **options):
        self.game.dice.faces.extend(faces)
        return self._card(await self.actor.slash(at or self.game.channel, command, **options))

    async def __call__(self, command, /, **options):
        card = await self.tries(command, **options)
        assert not card.refused, card.text
        return card

    async def refused(self, command, /, **options):
        """The refusal, having checked that it is private and changed nothing."""
        before = self.game.rows()
        card = await self.tries(command, **options)
        assert card.refused and card.private, card.text
        assert self.game.rows() == before
        return card

    async def press(self, card, label, faces=()):
        self.game.dice.faces.extend(faces)
        return self._card(await self.actor.click(card.message, custom_id=card.buttons[label]))

    async def choose(self, card, *labels, faces=()):
        """From whichever of the card's menus offers them."""
        self.game.dice.faces.extend(faces)
        menu = next(each for each in card.menus if labels[0] in [option["label"] for option in each["options"]])
        values = {each["label"]: each["value"] for each in menu["options"]}
        chosen = [values[label] for label in labels]
        return self._card(await self.actor.select(card.message, chosen, custom_id=menu["custom_id"]))

    async def pages(self, card):
        book = [card]
        while "Next page" in book[-1].buttons:
            book.append(await self.press(book[-1], "Next page"))
        return book

    async def fill_in(self, shown, faces=(), **boxes):
        self.game.dice.faces.extend(faces)
        return self._card(await self.actor.submit_modal(shown, boxes))

    async def paste(self, block, name="", **options):
        return await self.fill_in(
            await self.actor.slash(self.game.channel, "npc paste", **options), block=block, name=name
        )

    async def suggestions(self, command, option, typed=""):
        found = await self.actor.autocomplete(self.game.channel, command, option, typed)
        assert len(found) <= 25 and all(len(each["name"]) <= 100 >= len(each["value"]) for each in found)
        return {each["name"]: each["value"] for each in found}

    async def makes(self, name="Brannoc", fort=6, max_hp=30, **options):
        return await self("character create", name=name, fort=fort, max_hp=max_hp, **options)

    def _card(self, result):
        card = Card(result, faulty_rules=self.game.faulty_rules)
        unused = list(self.game.dice.faces)
        self.game.dice.faces.clear()
        assert not unused, f"the bot never rolled {unused}: {card.text}"
        return card


class BriskEnv(simcord.Env):
    """simcord naps for 50 ms whenever a command ends just before it looks, which most of ours do."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.002})


class Game:
    def __init__(self, path):
        self.path = path
        self.dice = LoadedDice()
        self.faulty_rules = False
        self._database = AsyncExitStack()

    async def __aenter__(self):
        self.bot = await self._new_bot()
        # simcord.run must be left in the task that entered it, which a fixture's teardown is not.
        self.env = BriskEnv(self.bot, shard_count=1, settle_timeout=30)
        await self.env.start()
        self.guild = self.env.create_guild("Server")
        self.channel = self.guild.create_text_channel("table")
        self.gm = self.member("GM", manage_channels=True)
        self.player, self.other, self.stranger = (self.member(name) for name in ("Player", "Other", "Stranger"))
        return self

    async def __aexit__(self, *error):
        async with self._database:
            await self.env.shutdown()
        self.env.raise_errors()

    def member(self, name, guild=None, roles=(), **permissions):
        guild = guild or self.guild
        if permissions:
            roles = [*roles, guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return Member(self, guild.add_member(self.env.create_user(name), roles=list(roles)))

    async def thread_in(self, channel):
        thread = self.env.backend.create_thread(channel.id, "thread", self.gm.id)
        await self.env.settle()
        return next(each for each in channel.threads if each.id == thread.id)

    def commands(self):
        return {c.qualified_name: c for c in self.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}

    async def posted(self, buttons):
        """A message of the bot's with these buttons, by label and id, as an earlier run may have left it."""
        view = discord.ui.View(timeout=None)
        for label, custom_id in buttons.items():
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()
        message = await self.bot.get_channel(self.channel.id).send(embed=discord.Embed(title="Old"), view=view)
        await self.env.settle()
        return SimpleNamespace(message=message, buttons=buttons)

    async def pass_days(self, days):
        await self.env.advance_time(days * 86_400)

    def roll_freely(self, seed=1):
        self.dice.chance = random.Random(seed)

    async def restart(self):
        await self._database.aclose()
        self.bot = await self._new_bot()
        await self.env.restart_bot(self.bot)

    async def sheet(self, name="Brannoc", **options):
        return (await self.gm("character show", character=name, **options)).fields

    async def condition(self, name="Brannoc"):
        return (await self.sheet(name))["Condition"].split(" ", 1)[1].lower()

    async def export(self, **options):
        card = await self.gm("gm export", **options)
        return await card.message.attachments[0].read()

    async def state(self, **options):
        return json.loads(await self.export(**options))["table"]

    def rows(self):
        return dump(self.path)

    async def _new_bot(self):
        opening = Gravesmith.on_database(self.path, self.dice, shard_count=1, worker=SHARED_WORKER)
        return await self._database.enter_async_context(opening)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())
