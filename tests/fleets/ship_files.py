"""Ship files for the tests: our own designs, and other people's where they are at hand."""

import json
import os
from pathlib import Path

import pytest

from app.engine.core.refusals import Malformed
from app.fleets.files import read_file

SQUADRON = (Path(__file__).parent / "files" / "squadron.csv").read_text("utf-8")
PROJECT = Path(__file__).parent.parent.parent


def sample(name):
    """Published designs are not ours to pass on, so they are kept beside the project."""
    folder = Path(os.environ.get("STARBOARD_TEST_SAMPLES", PROJECT.parent / "shared" / "samples"))
    if not (folder / name).exists():
        pytest.skip(f"{name} is not in ../shared/samples, or where STARBOARD_TEST_SAMPLES says")
    return (folder / name).read_bytes()


def built(*weapons, systems=(), **fields):
    """A ship as ftShipBuilder writes it. Bare, it is 50 + 30 hull + 20 drive + 4 = 104 points."""
    return {
        "name": "Sparrow",
        "class": "Sloop",
        "mass": 50,
        "hull": {"points": 15, "rows": 4, "stealth": "0", "streamlining": "none"},
        "armour": [],
        "systems": [{"name": "drive", "thrust": 4}, {"name": "fireControl"}, *systems],
        "weapons": list(weapons),
        "ordnance": [],
        "extras": [],
        "fighters": [],
    } | fields


def as_bytes(written):
    text = written if isinstance(written, str | bytes) else json.dumps(written)
    return text if isinstance(text, bytes) else text.encode()


def read(written):
    return read_file(as_bytes(written))


def ships(written):
    return read(written).summary()["ships"]


def refusal(written):
    with pytest.raises(Malformed) as caught:
        read(written)
    return str(caught.value)
