"""A stored field cannot come, go or change its default unless an upgrade accounts for it."""

import json

import pytest

from app.engine.core.field_edits import Add, Remove, Rename
from app.engine.core.model import Frozen
from app.engine.shipyard import json_format
from app.rulesets import RULESETS
from app.storage import formats
from tests.recorded.fields import fields_of, of_games, of_ship_files, unaccounted
from tests.recorded.record import HERE


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("name", "today", "newest"),
    [("games", of_games, formats.FORMAT), ("ship-files", of_ship_files, json_format.VERSION)],
)
def test_upgrades_account_for_every_change_to_a_stored_field(name, today, newest, ruleset):
    """After editing the upgrade to a format that is not yet released, record that format again."""
    upgrades = formats.UPGRADES if name == "games" else RULESETS[ruleset].shipyard.upgrades
    for number in range(1, newest + 1):
        old = json.loads((HERE / "fields" / f"{name}-{number}.json").read_text("utf-8"))[ruleset]
        assert list(unaccounted(old, today(RULESETS[ruleset]), upgrades, number, ruleset)) == []


class Gun(Frozen):
    shots: int = 1
    arc: str = "fore"


class NewGun(Frozen):
    shots: int = 2
    facing: str = "fore"
    heat: int = 0


class Ship(Frozen):
    gun: Gun = Gun()


class NewShip(Frozen):
    gun: NewGun = NewGun()


def faults(root, *edits):
    old, new = fields_of({root: Ship}), fields_of({root: NewShip})
    return list(unaccounted(old, new, {2: lambda: edits}, 1, "chess"))


def test_a_field_that_goes_needs_an_edit_and_so_does_a_new_one_with_no_default():
    class Later(Frozen):
        facing: str = "fore"
        shots: int = 1
        heat: int = 0
        reach: int

    def found(*edits):
        old, new = fields_of({"position": Gun}), fields_of({"position": Later})
        return list(unaccounted(old, new, {2: lambda: edits}, 1, "chess"))

    assert found() == [
        "position/arc is gone: Remove or Rename it.",
        "position/reach is new: Add it.",
    ]
    assert found(Rename("*/position/arc", "facing"), Add("chess/position/reach", 0)) == []


def test_a_changed_default_needs_the_old_one_written_in():
    gone, lost = Remove("*/design/gun/arc"), ["design/gun/shots had the default 1: Add that."]
    assert faults("design", gone) == lost
    assert faults("design", gone, Add("*/design/gun/shots", 2)) == lost
    assert faults("design", gone, Add("go/design/gun/shots", 1)) == lost
    kept = Add("*/design/gun/shots", 1)
    assert faults("design", gone, kept) == ["design/gun may be left out: Add it first, as {}."]
    assert faults("design", gone, Add("*/design/gun", {}), kept) == []
