"""One module per source of a graph, each yielding evidence."""
