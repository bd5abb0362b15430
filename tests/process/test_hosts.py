"""Hosts that erase their disks."""

from pathlib import Path

import pytest

from bot.runtime import hosts
from tests.support.loopback.process import BotProcess, patched, refusal

ROOT = "1 0 0:1 / / rw - overlay overlay rw\n"
RAILWAY = {"RAILWAY_SERVICE_ID": "1"}


def mounted(place, kind="ext4", source="/"):
    return f"2 1 8:1 {source} {place} rw,relatime shared:1 - {kind} /dev/vdb rw\n"


def with_mounts(folder, *lines):
    (folder / "mountinfo").write_text(ROOT + "".join(lines))
    return patched(f"bot.cli.hosts.MOUNTS = bot.cli.Path({str(folder / 'mountinfo')!r})")


@pytest.mark.parametrize(
    ("variable", "advice"),
    [
        ("DYNO", "dokku storage:mount"),
        ("RAILWAY_PROJECT_ID", "Attach a volume"),
        ("RENDER", "Add a disk"),
        ("FLY_APP_NAME", "fly volumes create"),
        ("KOYEB_APP_NAME", "Koyeb erases"),
    ],
)
async def test_without_a_volume_it_says_how_to_attach_one(discord, tmp_path, variable, advice):
    assert advice in await refusal(discord, tmp_path, command=with_mounts(tmp_path), **{variable: "true"})
    assert [path.name for path in tmp_path.iterdir()] == ["mountinfo"]


async def test_on_a_volume_it_starts_if_its_backups_are_on_one_too(discord, tmp_path):
    command = with_mounts(tmp_path, mounted(tmp_path))
    elsewhere = str(tmp_path.with_name("scratch"))
    assert "BACKUP_DIR" in await refusal(discord, tmp_path, command=command, FLY_MACHINE_ID="1", BACKUP_DIR=elsewhere)
    async with BotProcess(discord, tmp_path, command, FLY_MACHINE_ID="1"):
        assert "Nobody is here" in await discord.ask("party")


async def test_railways_volume_is_the_default_place(discord, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    railway = RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": str(volume)}
    assert f"Unset DATABASE_PATH, or put it in {volume}" in await refusal(discord, tmp_path, **railway)
    async with BotProcess(discord, tmp_path, ready=f"Backed up to {volume}/backups/", DATABASE_PATH=None, **railway):
        assert (volume / "gravesmith.db").is_file()


@pytest.mark.parametrize(
    ("mounts", "folder", "is_kept"),
    [
        (mounted("/data"), "/data", True),
        (mounted("/data"), "/data/deeper", True),
        (mounted("/data"), "/database", False),
        (mounted(r"/my\040data"), "/my data", True),
        (mounted("/"), "/data", False),
        (mounted("/app"), "/app", False),
        (mounted("/app/data") + mounted("/app"), "/app/data", True),
        (mounted("/tmp"), "/tmp", False),
        (mounted("/data", "tmpfs"), "/data", False),
        (mounted("/data") + mounted("/data/cache", "tmpfs"), "/data/cache", False),
        (mounted("/data", source=f"/var/lib/docker/volumes/{'3f' * 32}/_data"), "/data", False),
        (mounted("/data", source="/var/lib/docker/volumes/gravesmith/_data"), "/data", True),
        (mounted("/data", source="/var/lib/dokku/data/storage/bot"), "/data", True),
    ],
)
def test_what_counts_as_a_volume(tmp_path, monkeypatch, mounts, folder, is_kept):
    monkeypatch.setattr(hosts, "MOUNTS", tmp_path / "mountinfo")
    hosts.MOUNTS.write_text(ROOT + mounts)
    places = Path(folder, "bot.db"), Path(folder, "backups")
    assert (hosts.why_it_would_be_lost({"DYNO": "worker.1"}, *places) is None) == is_kept
    assert hosts.why_it_would_be_lost({}, *places) is None


def test_this_systems_own_list_of_mounts_is_understood():
    assert hosts.why_it_would_be_lost({"DYNO": "worker.1"}, Path("/dev/shm/bot.db"), Path("/dev/shm/backups"))
