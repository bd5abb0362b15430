"""Spells, conditions and notes on characters."""
