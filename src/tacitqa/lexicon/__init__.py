"""Which sense a word has in its context, and what can stand in for it."""
