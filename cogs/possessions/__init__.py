"""Commands for crafting, enchanting, gold and items."""
