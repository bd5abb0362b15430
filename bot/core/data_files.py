"""The SRD's tables, as they are shipped in bot/srd/data."""

from importlib import resources


def text(*path: str) -> str:
    return resources.files("bot").joinpath("srd", "data", *path).read_text(encoding="utf-8")


def lines(*path: str) -> list[str]:
    return text(*path).splitlines()
