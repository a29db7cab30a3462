"""Edits to stored JSON, of which an upgrade from one format to the next is made.

An edit's path begins with a rule set's id, and `*` stands for any key or any item of a list.
JSON that a path does not fit is left alone: an archive or a file is checked only afterwards.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass

from pydantic import JsonValue

JsonObject = dict[str, JsonValue]


@dataclass(frozen=True)
class Add:
    """Writes a value in wherever the field is absent: a new field's, or a default that was."""

    path: str
    value: JsonValue

    def apply(self, holder: JsonObject, field: str) -> None:
        holder.setdefault(field, deepcopy(self.value))


@dataclass(frozen=True)
class Remove:
    path: str

    def apply(self, holder: JsonObject, field: str) -> None:
        holder.pop(field, None)


@dataclass(frozen=True)
class Rename:
    path: str
    name: str

    def apply(self, holder: JsonObject, field: str) -> None:
        if field in holder:
            holder[self.name] = holder.pop(field)


@dataclass(frozen=True)
class Derive:
    """A new field, worked out from the object that holds it.

    Not for a position, whose changes hold a field without the others beside it.
    """

    path: str
    work_out: Callable[[JsonObject], JsonValue]

    def apply(self, holder: JsonObject, field: str) -> None:
        holder[field] = self.work_out(holder)


Edit = Add | Remove | Rename | Derive
Upgrades = Mapping[int, Callable[[], Iterable[Edit]]]
"""For each format but the first, the edits that turn the one before into it."""


def edits_since(upgrades: Upgrades, old: int, ruleset: str) -> Iterator[tuple[Edit, list[str]]]:
    """In order, each with the steps of its path after the rule set."""
    for number in sorted(number for number in upgrades if number > old):
        for edit in upgrades[number]():
            whose, *steps = edit.path.split("/")
            if whose in ("*", ruleset):
                yield edit, steps


def values_at(node: JsonValue, steps: Sequence[str]) -> list[JsonValue]:
    found = [node]
    for step in steps:
        holders, found = found, []
        for holder in holders:
            if isinstance(holder, dict) and step in holder and step != "*":
                found.append(holder[step])
            elif isinstance(holder, dict | list) and step == "*":
                found += holder.values() if isinstance(holder, dict) else holder
    return found


def objects_at(node: JsonValue, *paths: str) -> list[JsonObject]:
    found = (value for path in paths for value in values_at(node, path.split("/")))
    return [value for value in found if isinstance(value, dict)]


def apply_at(edit: Edit, node: JsonValue, steps: Sequence[str]) -> None:
    """In place. The last step is the field."""
    for holder in values_at(node, steps[:-1]):
        if isinstance(holder, dict):
            edit.apply(holder, steps[-1])
