"""The messages that the bot sends outside an interaction, always of what has been committed."""
