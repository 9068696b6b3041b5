"""From a question and a passage to scored candidate answers."""
