"""Crafting and enchanting, as cards and text."""
