"""Health and saves, as cards and text."""
