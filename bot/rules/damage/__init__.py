"""From a hit to what it costs, and healing."""
