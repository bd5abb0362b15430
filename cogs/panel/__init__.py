"""A turn by presses. It lists what the rules offer and builds the same uses as the commands."""
