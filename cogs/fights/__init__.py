"""Commands that run a fight and its monsters."""
