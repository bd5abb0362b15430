"""Gold and items, as cards and text."""
