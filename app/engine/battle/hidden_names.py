"""The names of hidden ships, in what people have typed."""

import re
import unicodedata
from collections.abc import Container

from app.engine.battle.base import NO_TAG, BaseBattle, BaseUnit
from app.engine.battle.ship_names import is_distinctive

_SENTENCE_END = r"""[.!?…]["”')]*\s+|\n\s*"""


def _plain_letter(found: re.Match[str]) -> str:
    bare = unicodedata.normalize("NFD", found[0])[0]
    return bare if bare.isascii() else found[0]


def _plain(text: str) -> str:
    """Without capitals or accents, and with every character still in its place."""
    return re.sub(r"[^\x00-\x7f]", _plain_letter, text.replace("’", "'")).lower()


def _folded(text: str) -> str:
    return " ".join(_plain(text).split())


class HiddenNames:
    """Those that one reader may not be told, as whole words, whatever their capitals and accents.

    A name that the reader knows anyway is no secret, nor is part of one: with Mule hidden, the
    text may still speak of Mule 2. A ship that nobody has seen, and that is merely called after
    its design, has no name to give away, and losing every mention of frigates would betray it.
    """

    def __init__(self, battle: BaseBattle, unseen: Container[str]) -> None:
        named = [u.name for u in battle.units.values() if u.id in unseen and _has_a_name(u)]
        seen = [unit.name for unit in battle.units.values() if unit.id not in unseen]
        seen += (side.name for side in battle.sides.values())
        seen += (piece.name for piece in battle.terrain.values())
        self._known = set(map(_folded, seen)) if named else set()
        self._secret = {_folded(name): name for name in named if _folded(name) not in self._known}

    def _any_name(self, text: str) -> str:
        """A pattern of only those names that may be in it, or nothing if none is a secret."""
        folded = _folded(text)
        if not (names := [name for name in self._secret if name in folded]):
            return ""
        names += (name for name in self._known if name in folded)
        longest_first = sorted(names, key=len, reverse=True)
        patterns = (r"\s+".join(map(re.escape, name.split())) for name in longest_first)
        return rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)"

    def found_in(self, text: str) -> list[str]:
        any_name = self._any_name(text) if self._secret else ""
        found = re.findall(any_name, _plain(text)) if any_name else []
        secrets = (self._secret.get(_folded(name)) for name in found)
        return list(dict.fromkeys(filter(None, secrets)))

    def sentences_without(self, text: str) -> str:
        """Whole sentences go, since a blank in one would show that something was hidden."""
        if not self.found_in(text):
            return text
        # A name is passed over whole, as it may have a full stop of its own.
        kept, start, secret = "", 0, False
        for mark in re.finditer(rf"{self._any_name(text)}|({_SENTENCE_END}|\Z)", _plain(text)):
            if mark[1] is None:
                secret = secret or _folded(mark[0]) in self._secret
                continue
            sentence = text[start : mark.end()]
            space = sentence[len(sentence.rstrip()) :]
            if not secret:
                kept += sentence
            elif "\n" in space and not kept.endswith("\n"):
                kept = kept.rstrip() + space
            start, secret = mark.end(), False
        return kept.strip()


def _has_a_name(ship: BaseUnit) -> bool:
    own = ship.tag != NO_TAG or ship.name != vars(ship).get("design")
    return own and is_distinctive(ship.name)
