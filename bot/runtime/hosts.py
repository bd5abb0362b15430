"""Hosts that erase their disks, and whether a file there is on a volume that they keep."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mountinfo")
# What a host may mount for its own ends, and erases like the rest.
_SCRATCH_PLACES = ("/", "/app", "/home", "/opt/render/project", "/opt/render/project/src", "/tmp", "/workspace")
_SCRATCH_KINDS = ("devtmpfs", "overlay", "ramfs", "tmpfs")
# An image's VOLUME with nothing attached: Docker makes a new, empty one for each container.
_ANONYMOUS = re.compile("/[0-9a-f]{64}/_data$")


class Host(NamedTuple):
    name: str
    variables: tuple[str, ...]
    how_to_attach: str


_RAILWAY = Host(
    "Railway",
    ("RAILWAY_SERVICE_ID", "RAILWAY_PROJECT_ID"),
    "Attach a volume to this service, with the mount path /data",
)
_HOSTS = (
    _RAILWAY,
    Host("Render", ("RENDER",), "Add a disk to this service, with the mount path /data (it takes a paid plan)"),
    Host(
        "Fly.io",
        ("FLY_APP_NAME", "FLY_MACHINE_ID"),
        "Run `fly volumes create gravesmith`, and give fly.toml a [mounts] with that source and the destination /data",
    ),
    Host("Koyeb", ("KOYEB_INSTANCE_ID", "KOYEB_APP_NAME"), "Create a volume, and attach it to this service at /data"),
    Host(
        "Heroku or Dokku",
        ("DYNO",),
        "Heroku has no volumes, so use another host. "
        "On Dokku, run `dokku storage:mount APP /var/lib/dokku/data/storage/APP:/data`",
    ),
)


def railway_volume(environment: Mapping[str, str]) -> Path | None:
    volume = environment.get("RAILWAY_VOLUME_MOUNT_PATH", "").strip()
    return Path(volume).resolve() if volume else None


def why_it_would_be_lost(environment: Mapping[str, str], database: Path, backups: Path) -> str | None:
    """None if both are safe, or if this is no known host."""
    host = next((each for each in _HOSTS if any(map(environment.get, each.variables))), None)
    if host is None:
        return None
    volume = railway_volume(environment)
    is_kept = _is_on_a_volume if volume is None else lambda path: path.is_relative_to(volume)
    erases = f"{host.name} erases every file that is not on a volume, and"
    if not is_kept(database):
        advice = (
            f"Unset DATABASE_PATH, or put it in {volume}"
            if volume
            else f"{host.how_to_attach}. Then set DATABASE_PATH=/data/gravesmith.db"
        )
        return f"{erases} the database {database} is not on one. {advice}. See docs/hosting.md."
    if not is_kept(backups):
        return f"{erases} BACKUP_DIR ({backups}) is not on one. Unset it to keep the backups beside the database."
    return None


def _is_on_a_volume(path: Path) -> bool:
    """The format is in proc_pid_mountinfo(5). The last mount on the way to the path is the one that shows."""
    holder, kept = Path("/"), False
    for line in MOUNTS.read_text(errors="surrogateescape").splitlines() if MOUNTS.exists() else ():
        source, place = line.split(" ")[3:5]
        place = re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), place)
        if path.is_relative_to(place) and Path(place).is_relative_to(holder):
            kind = line.partition(" - ")[2].split(" ")[0]
            holder = Path(place)
            kept = not (place in _SCRATCH_PLACES or kind in _SCRATCH_KINDS or _ANONYMOUS.search(source))
    return kept
