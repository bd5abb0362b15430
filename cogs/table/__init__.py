"""Commands about the table itself."""
