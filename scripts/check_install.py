"""Install outside the checkout, from a wheel and from a git URL, and play: python -m scripts.check_install"""

import asyncio
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import sheets
from tests.support.loopback.process import CHECKOUT, BotProcess
from tests.support.loopback.stand_in import StandIn


async def play(gravesmith, folder):
    """These need the migrations, the SRD lists and every run-time dependency."""
    async with StandIn() as discord, BotProcess(discord, folder, [gravesmith], from_checkout=False):
        assert "29 / 29" in await discord.ask("npc add", monster="Ogre")
        assert "Orla" in await discord.ask("character import", file=sheets.PCGEN)
        assert "Against" in await discord.ask("attack", character="Ogre", target="Orla", d20="1")
        assert "Str" in await discord.ask("effect add", target="Orla", name="Rage")
        mage = {"name": "Mira", "levels": "wizard 5", "abilities": "Str 8, Dex 14, Con 12, Int 17, Wis 10, Cha 10"}
        assert "wizard 5" in (await discord.ask("character build", gear="dagger", **mage)).lower()
        assert "DC 16" in await discord.ask("cast", character="Mira", spell="fireball", target="Ogre")
        assert "375" in await discord.ask("enchant quote", item="wand of sleep", spell_level=1, caster_level=1)
        assert "60 days" in await discord.ask("craft quote", item="full plate")
        assert "Right away" in await discord.ask("odds damage", target="Ogre", amount="6d10")
        assert "odds.png" in await discord.ask("odds chart", character="Ogre")


def check(folder):
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder, CHECKOUT], check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    for name, source in (("wheel", wheel), ("git", f"git+{CHECKOUT.as_uri()}")):
        subprocess.run(
            [*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source], check=True
        )
        (folder / name).mkdir()
        asyncio.run(play(folder / "venv/bin/gravesmith", folder / name))
        subprocess.run([*pip, "uninstall", "--yes", "gravesmith"], check=True)
        print(f"Installed from {name}, it serves commands and finds its data.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check(Path(scratch))
