"""What a viewer may see. Cards are built from a `Scene`, never from the table, so a secret is not theirs to leak."""

from bot.views.visibility.scene import Scene, Seen, hides

__all__ = ["Scene", "Seen", "hides"]
