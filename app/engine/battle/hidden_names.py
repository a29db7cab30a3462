"""The names of hidden ships, in what people have typed."""

import re
from collections.abc import Container

from app.engine.battle.base import NO_TAG, BaseBattle, BaseUnit

_SENTENCE_END = r"""[.!?…]["”’')]*\s+|\n\s*"""


def _pattern(name: str) -> str:
    return r"\s+".join(re.escape(word).replace("'", "['’]") for word in name.split())


def _folded(name: str) -> str:
    return " ".join(name.lower().replace("’", "'").split())


class HiddenNames:
    """Those that one reader may not be told. Capitals do not matter, and only whole words count.

    A name that the reader knows anyway is no secret, nor is part of one: with Mule hidden, the
    text may still speak of Mule 2. A ship that nobody has seen, and that is merely called after
    its design, has no name to give away, and losing every mention of frigates would betray it.
    """

    def __init__(self, battle: BaseBattle, unseen: Container[str]) -> None:
        known = {_folded(unit.name) for unit in battle.units.values() if unit.id not in unseen}
        known |= {_folded(side.name) for side in battle.sides.values()}
        known |= {_folded(piece.name) for piece in battle.terrain.values()}
        named = (u.name for u in battle.units.values() if u.id in unseen and _has_a_name(u))
        self._secret = {_folded(name): name for name in named if _folded(name) not in known}
        longest_first = sorted(known | self._secret.keys(), key=len, reverse=True)
        self._any_name = rf"(?<!\w)(?:{'|'.join(map(_pattern, longest_first))})(?!\w)"

    def found_in(self, text: str) -> list[str]:
        found = re.findall(self._any_name, text, re.IGNORECASE) if self._secret else []
        secrets = (self._secret.get(_folded(name)) for name in found)
        return list(dict.fromkeys(filter(None, secrets)))

    def sentences_without(self, text: str) -> str:
        """Whole sentences go, since a blank in one would show that something was hidden."""
        if not self.found_in(text):
            return text
        # A name is passed over whole, as it may have a full stop of its own.
        marks = re.finditer(f"{self._any_name}|({_SENTENCE_END})", text, re.IGNORECASE)
        ends = [mark.end() for mark in marks if mark[1]]
        kept = ""
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            sentence = text[start:end]
            space = sentence[len(sentence.rstrip()) :]
            if not self.found_in(sentence):
                kept += sentence
            elif "\n" in space and not kept.endswith("\n"):
                kept = kept.rstrip() + space
        return kept.strip()


def _has_a_name(ship: BaseUnit) -> bool:
    return ship.tag != NO_TAG or ship.name != vars(ship).get("design")
