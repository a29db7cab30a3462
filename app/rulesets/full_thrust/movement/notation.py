"""Orders as they are written: `8P2+4: 12`, or under vector movement `TP3 MD6`.

The words `roll` and `FTL` may stand anywhere in one.
"""

import re
import unicodedata
from typing import NamedTuple

from app.engine.core.input_types import quoted, tidy
from app.engine.core.refusals import Malformed
from app.engine.core.words import signed
from app.rulesets.full_thrust.state.orders import Burn, Order
from app.rulesets.full_thrust.state.ships import Ship

NOTHING = ("", "0", "-", "+", "NONE", "NOORDER", "AHEAD")
_SPELLINGS = {"STARBOARD": "S", "STBD": "S", "PORT": "P", "−": "-", "–": "-", "—": "-", "=": ":"}
_WORDS = {"roll": "ROLL(?: ?OVER| ?UPRIGHT)?", "ftl": "FTL(?: JUMP)?|JUMP"}
_START = re.compile(r" ?(\d{1,4})(?!\d)")
_PART = re.compile(r"[ ,;/]*(MD|TP|TS|PP|PS|PR|[PS+:-]) ?(\d{1,4})(?!\d)[ ,;/.]*")
_SLOTS = {"P": "turn", "S": "turn", "+": "change of speed", "-": "change of speed", ":": "speed"}


class Written(NamedTuple):
    order: Order
    start: int | None
    """The speeds written before and after, which must agree with the ship's."""
    end: int | None


def read_order(written: str, speed: int, vector: bool) -> Written:
    text = unicodedata.normalize("NFKC", tidy(written)).upper()
    for spelling, usual in _SPELLINGS.items():
        text = text.replace(spelling, usual)
    worded: dict[str, bool] = {}
    for field, spellings in _WORDS.items():
        text, times = re.subn(f"[ ,;/]*(?<![A-Z])(?:{spellings})(?![A-Z])[ ,;/.]*", " ", text)
        if times > 1:
            raise Malformed(f"{quoted(written)} says the same thing twice.")
        worded[field] = bool(times)
    text = " ".join(text.split())
    if text.replace(" ", "") in NOTHING:
        return Written(Order().but(**worded), None, None)
    example = "TP3 MD6" if vector else "P2+4"
    opening = _START.match(text)
    place, slots, burns = opening.end() if opening else 0, dict[str, int](), list[Burn]()
    while place < len(text):
        if not (part := _PART.match(text, place)):
            rest = quoted(text[place:].strip())
            raise Malformed(f"That order cannot be read from {rest}. Write it like {example}.")
        code, amount, place = part[1], int(part[2]), part.end()
        if code != ":" and (code in _SLOTS) == vector:
            way = "vector" if vector else "cinematic"
            raise Malformed(f"This ship has {way} movement. Write its order like {example}.")
        if code not in _SLOTS:
            burns += [Burn.model_validate({"thruster": code, "amount": amount})] if amount else []
        elif _SLOTS[code] in slots:
            raise Malformed(f"An order has one {_SLOTS[code]}, and {quoted(written)} has two.")
        else:
            slots[_SLOTS[code]] = -amount if code in "P-" else amount
    end = slots.get("speed")
    change = slots.get("change of speed", 0 if vector or end is None else end - speed)
    order = Order(turn=slots.get("turn", 0), change=change, burns=tuple(burns)).but(**worded)
    return Written(order, int(opening[1]) if opening else None, end)


def helm(order: Order) -> str:
    """Just the manoeuvre, which is blank if there is none."""
    parts = [f"{'P' if order.turn < 0 else 'S'}{abs(order.turn)}"] if order.turn else []
    parts += [signed(order.change)] if order.change else []
    return " ".join(parts + [f"{burn.thruster}{burn.amount}" for burn in order.burns])


def with_words_of(typed: Order, order: Order) -> str:
    """The manoeuvre of one order, and the words that were typed in another."""
    words = ("roll" if typed.roll else "", "FTL" if typed.ftl else "")
    return " ".join(filter(None, (helm(order), *words)))


def in_full(ship: Ship, order: Order, end: int) -> str:
    written = " ".join(filter(None, [helm(order), "roll" if order.roll else ""]))
    return f"{ship.speed} {written} : {end}" if order.uses_thrust else "straight on"
