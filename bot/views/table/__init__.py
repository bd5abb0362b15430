"""The table itself: its GMs, settings, history and manual."""
