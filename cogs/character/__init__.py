"""Commands that make and change characters."""
