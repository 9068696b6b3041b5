"""A module per command group. Only these and `cli` print."""
