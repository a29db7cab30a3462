"""Reading and checking the `campaign.json` of a campaign's file."""

import json
from collections.abc import Iterator
from typing import IO

from pydantic import ValidationError

from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import fault_in
from app.games.campaigns.records import Battle, Campaign
from app.games.campaigns.ships import document_in, listed_ship
from app.rulesets import RULESETS

KIND, VERSION, INDEX = "starboard-campaign", 1, "campaign.json"


def _written(data: bytes) -> dict[str, object]:
    try:
        written = json.loads(data)
        json.dumps(written, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise Malformed(f"Its {INDEX} is not JSON that can be read: {error}.") from None
    if not isinstance(written, dict) or written.pop("kind", None) != KIND:
        raise Malformed(f"Its {INDEX} is not one that Starboard exported.")
    if (version := written.pop("version", None)) not in (VERSION, str(VERSION)):
        if isinstance(version, int) and version > VERSION:
            raise Malformed("It is from a newer Starboard. Update this one.")
        raise Malformed(f"Its version must be {VERSION}, not {quoted(version)}.")
    return written


def _campaign(data: bytes) -> Campaign:
    written = _written(data)
    try:
        campaign = Campaign.model_validate(written)
    except ValidationError as error:
        raise fault_in(written, error, "The campaign") from None
    if not (ruleset := RULESETS.get(campaign.ruleset)):
        raise Malformed(f"This Starboard has no rule set {quoted(campaign.ruleset)}.")
    for ship in campaign.every_ship():
        try:
            ruleset.refit.losses(listed_ship(ruleset, ship))
        except Malformed as fault:
            raise Malformed(f"The ship {quoted(ship.name)}: {fault}") from None
    for number, battle in enumerate(campaign.battles, 1):
        if battle.scenario and document_in(ruleset, battle.scenario).kind != "scenario":
            raise Malformed(f"The scenario of battle {number} is no scenario.")
    games = [battle.game for battle in campaign.battles if battle.game]
    if twice := next((name for name in games if games.count(name) > 1), None):
        raise Malformed(f"Two of its battles are both {quoted(twice)}.")
    return campaign


def parts_of(file: IO[bytes], campaign_id: str) -> Iterator[Campaign | Battle]:
    """The campaign without its battles, and then each of those."""
    campaign = _campaign(file.read())
    yield campaign.but(id=campaign_id, keys=(), revision=0, battles=())
    yield from campaign.battles
