"""Commands that build a use, or ask its odds."""
