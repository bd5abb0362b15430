"""Weapons and attacks."""
