"""The guided builder: what it proposes, and the character that comes of it."""
