"""From a line such as `ranged touch: 1d6/level cold, max 15d6` to an action. See docs/reference.md."""
