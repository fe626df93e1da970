"""Making items from others, by the recipes in the zones."""
