"""Sheets and the party, as cards and text."""
