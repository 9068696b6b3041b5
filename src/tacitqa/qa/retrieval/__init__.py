"""Finding the few passages of a collection that are worth reading for a question."""

from tacitqa.qa.retrieval.index import Article, Index, open_index

__all__ = ["Article", "Index", "open_index"]
