"""Triples, the relation vocabulary, the graph file, look-up and export."""
