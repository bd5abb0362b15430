"""Events and tables as embeds and buttons."""
