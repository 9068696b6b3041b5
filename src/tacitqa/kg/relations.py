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
    verbs: tuple[str, ...] = ()
    values: tuple[tuple[str, ...], ...] = ()
    open: bool = False
    exclusive: bool = False
    compatible: tuple[tuple[str, ...], ...] = ()
    passing: bool = False
    ordered: bool = False
    asked_of: str | None = None
    measure: str | None = None

    @cached_property
    def _groups(self) -> dict[str, int]:
        return {value: number for number, group in enumerate(self.values) for value in group}

    def group_of(self, value: str) -> int | None:
        """Which group of values holds `value`, given in lower case and American spelling."""
        return self._groups.get(value)

    def excludes(self, value: str, other: str) -> bool:
        """Whether a thing that has one of these values cannot have the other."""
        groups = self.group_of(value), self.group_of(other)
        if not self.exclusive or groups[0] is None or groups[1] is None:
            return False
        leaders = {self.values[groups[0]][0], self.values[groups[1]][0]}
        return len(leaders) == 2 and not any(leaders <= set(names) for names in self.compatible)


def _load() -> dict[str, Relation]:
    listed = (Path(__file__).parents[1] / "data" / "relations.toml").read_text(encoding="utf-8")
    return {
        name: Relation(
            name,
            names=tuple(table.get("names", ())),
            asks=tuple(table.get("asks", ())),
            values=tuple(tuple(group.split(", ")) for group in table.get("values", ())),
            verbs=tuple(table.get("verbs", ())),
            open=table.get("open", False),
            compatible=tuple(map(tuple, table.get("compatible", ()))),
            passing=table.get("passing", False),
            exclusive=table.get("exclusive", False),
            ordered=table.get("ordered", False),
            asked_of=table.get("asked_of"),
            measure=table.get("measure"),
        )
        for name, table in tomllib.loads(listed).items()
    }


RELATIONS = _load()
