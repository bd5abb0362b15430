"""Slash commands: read the options and name a rules action. No rule and no SQL. Not a Python API."""
