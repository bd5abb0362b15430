"""Attacks, hits and what waits, as cards and text."""
