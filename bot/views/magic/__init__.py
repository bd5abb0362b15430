"""Cards for casting, and for whatever else is used by name."""
