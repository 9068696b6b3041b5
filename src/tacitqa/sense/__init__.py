"""Judging, explaining and reasoning about everyday statements."""
