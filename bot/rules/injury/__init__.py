"""Damage, saves, healing and rest, whatever the injury system."""
