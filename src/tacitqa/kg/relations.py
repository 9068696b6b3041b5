"""The attribute relations: what each is called, how it is asked for and which values it takes."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Relation:
    """One table of `data/relations.toml`, which explains the fields."""

    name: str
    names: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    values: tuple[tuple[str, ...], ...] = ()
    exclusive: bool = False
    ordered: bool = False
    measure: str | None = None

    @cached_property
    def _groups(self) -> dict[str, int]:
        return {value: number for number, group in enumerate(self.values) for value in group}

    def group_of(self, value: str) -> int | None:
        """Which group of values holds `value`, given in lower case and American spelling."""
        return self._groups.get(value)


def _load() -> dict[str, Relation]:
    listed = (Path(__file__).parents[1] / "data" / "relations.toml").read_text(encoding="utf-8")
    return {
        name: Relation(
            name,
            names=tuple(table.get("names", ())),
            asks=tuple(table.get("asks", ())),
            values=tuple(tuple(group.split(", ")) for group in table.get("values", ())),
            exclusive=table.get("exclusive", False),
            ordered=table.get("ordered", False),
            measure=table.get("measure"),
        )
        for name, table in tomllib.loads(listed).items()
    }


RELATIONS = _load()
