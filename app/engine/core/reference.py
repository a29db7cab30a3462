"""A game's rules in words, each passage with the mark that says where it comes from."""

from collections.abc import Mapping
from typing import Any, Literal

from app.engine.core.model import Frozen


class Passage(Frozen):
    mark: Literal["published", "second-hand", "reading", "house"]
    text: str


class Article(Frozen):
    """One rule in the reference, each passage with the mark that says where it comes from."""

    id: str
    chapter: str
    title: str
    passages: tuple[Passage, ...]
    tables: tuple[tuple[tuple[str, ...], ...], ...] = ()


def articles(written: Mapping[str, Any]) -> dict[str, Article]:
    """From a rule set's `reference.toml`."""
    return {
        rule["id"]: Article.model_validate(
            rule | {"passages": [Passage(mark=mark, text=text) for mark, text in rule["passages"]]}
        )
        for rule in written["rules"]
    }
