"""Answering: retrieval, the span reader, and resolving spans through the graph."""
