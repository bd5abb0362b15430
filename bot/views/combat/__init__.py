"""Fights and effects, as cards and text."""
