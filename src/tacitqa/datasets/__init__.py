"""The level-2 question generator."""
