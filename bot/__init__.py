"""Gravesmith's internals. Nothing here is a Python API: docs/architecture.md lists what is promised."""

__version__ = "2.0.0"
__all__ = ["__version__"]
