"""Edges from an existing conceptnet-lite database, through that package's models."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tacitqa.errors import InputError, MissingExtraError
from tacitqa.kg.store import read_only_address

_BATCH = 20_000


def blocks(path: Path) -> Iterator[bytes]:
    """The English edges as lines of the dump, many at a time."""
    try:
        import peewee
        from conceptnet_lite import Concept, Edge, Label, Language, Relation
    except ImportError:
        raise MissingExtraError("Reading a conceptnet-lite database", "conceptnet-lite") from None

    # The package's own connect() writes to the file, and downloads 9 GB if it is missing.
    database = peewee.SqliteDatabase(read_only_address(path), uri=True)
    columns, query = [Relation.name], Edge.select().join(Relation)
    for side in (Edge.start, Edge.end):
        concept, label, language = Concept.alias(), Label.alias(), Language.alias()
        query = (
            query.join_from(Edge, concept, on=side == concept.id)
            .join(label, on=concept.label == label.id)
            .join(language, on=label.language == language.id)
            .where(language.name == "en")
        )
        columns.append(label.text.concat("/").concat(concept.sense_label))
    try:
        with closing(database):
            rows = database.execute(query.select(*columns, Edge.etc).order_by(Edge.id))
            while batch := rows.fetchmany(_BATCH):
                yield "".join(
                    f"\t/r/{name.title().replace('_', '')}\t/c/en/{start}\t/c/en/{end}\t{details}\n"
                    for name, start, end, details in batch
                ).encode()
    except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
        raise InputError(f"{path}: not a conceptnet-lite database ({error})") from error
