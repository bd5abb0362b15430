"""Making, changing and removing characters."""
