"""One-check crafting."""
