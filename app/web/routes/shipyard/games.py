"""Between a game and the shipyard: bringing a fleet, keeping what is in it, and printing it."""

import hashlib
import secrets
from typing import Annotated

from fastapi import Form, Response

from app.engine.battle.base_views import BaseBattleView
from app.engine.core.position import SETUP, Seat, find
from app.engine.core.refusals import Forbidden, Gone, Malformed, Refusal
from app.engine.core.words import listed
from app.engine.shipyard.arrivals import BringFleet
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.record import Sheet
from app.engine.shipyard.saving import scenario_of
from app.fleets.bringing import bring_command, for_game
from app.fleets.parsed import ParsedDocument, ParsedFile
from app.fleets.sheets import fleet_from, sheets_of
from app.fleets.shipyards import SHIPYARDS
from app.games.views import see
from app.storage.database import StorageError
from app.web.http.errors import status_of
from app.web.http.visitors import PageVisit, Visit
from app.web.routes.shipyard.importing import TheUpload, Upload, understood
from app.web.routes.shipyard.owner import Owner, TheOwner, pages
from app.web.routes.shipyard.printing import TheLayout, print_page

router = pages(prefix="/games/{game_id}")


def _sheets(visit: Visit) -> list[Sheet]:
    seen = see(visit.game, visit.viewer).state
    assert isinstance(seen, BaseBattleView)
    return visit.game.ruleset.shipyard.sheets(seen.units)


def _seat(visit: Visit, seat_id: str) -> Seat:
    state = visit.game.state
    seat_id = seat_id or visit.viewer.seat or next(iter(state.seats))
    if visit.viewer.seat == seat_id and state.step != SETUP:
        raise Forbidden("The game has begun. Only the referee can add ships now.")
    seat = find(state.seats, seat_id, "seat")
    visit.store.check_authority(visit.game, visit.viewer, BringFleet(seat=seat.id, ships=()))
    return seat


def _bringing(
    owner: Owner, visit: Visit, seat: Seat, template: str, status: int = 200, **context: object
) -> Response:
    shipyard, battle = SHIPYARDS[visit.game.ruleset.id], visit.game.state
    held = [unit for unit in battle.units.values() if unit.seat == seat.id and battle.step == SETUP]
    ways = [way for side in battle.sides.values() for way in side.conditions]
    named = [u for u in held if any(u.id in w.ships or u.carries(w.objective) for w in ways)]
    return owner.page(
        template,
        shipyard,
        status,
        **{"detail": "", "pasted": ""} | context,
        game=visit.game,
        seat=seat,
        replaceable=len(held),
        needed_to_win=listed(unit.name for unit in named),
        fleets=owner.contents(shipyard).of_kind("fleet"),
        tap=secrets.token_hex(8),
    )


@router.get("/bring")
def choose_fleet(owner: TheOwner, visit: PageVisit, seat: str = "") -> Response:
    return _bringing(owner, visit, _seat(visit, seat), "bring.html")


def _offered(owner: Owner, visit: Visit, upload: Upload) -> ParsedFile:
    if fleet_id := upload.text("fleet"):
        kept = owner.document(fleet_id)
        files = [ParsedFile(kept.shipyard, [ParsedDocument(kept.document)])]
    else:
        files = upload.read()
    parsed = for_game(files, visit.game.ruleset.id)
    if not parsed.can_be_listed:
        raise Malformed("That has too many ships to pick from. Import it in the shipyard first.")
    return parsed


def _bring(owner: Owner, visit: Visit, seat: Seat, parsed: ParsedFile, upload: Upload) -> None:
    picked = upload.form.getlist("ship")
    ships = [ship for n, (ship, _) in enumerate(parsed.ships) if str(n) in picked]
    if not ships:
        raise Malformed("Tick at least one ship to bring.")
    command = bring_command(seat.id, ships, replace=upload.text("do") == "replace")
    if upload.text("keep"):
        owner.library.add(owner.id, parsed.with_shipyard)
    key = hashlib.sha256(f"{upload.text('tap')}{command}".encode(errors="replace")).hexdigest()
    visit.store.command(visit.link, key, command)


@router.post("/fleet-file")
def bring_fleet(owner: TheOwner, visit: PageVisit, upload: TheUpload) -> Response:
    """It gives a preview, whose form comes back here with `do`."""
    seat, parsed, status, detail = _seat(visit, upload.text("seat")), None, 200, ""
    owner.admit()
    try:
        parsed = _offered(owner, visit, upload)
        if upload.text("do"):
            _bring(owner, visit, seat, parsed, upload)
            return owner.sent_to(f"/games/{visit.game.id}")
    except (Refusal, StorageError) as refusal:
        status, detail = status_of(refusal), str(refusal)
    if parsed is None:
        pasted = upload.text("pasted")
        return _bringing(owner, visit, seat, "bring.html", status, detail=detail, pasted=pasted)
    shown = {"parsed": parsed, "written": understood(parsed), "kept": upload.text("fleet")}
    return _bringing(owner, visit, seat, "bring_preview.html", status, detail=detail, **shown)


@router.post("/scenario")
def keep_as_scenario(owner: TheOwner, visit: PageVisit) -> Response:
    if not visit.viewer.is_referee:
        raise Forbidden("Only the referee sees the whole of a set-up, and so can save it.")
    owner.admit()
    shipyard = SHIPYARDS[visit.game.ruleset.id]
    scenario = checked(
        shipyard, "scenario", scenario_of(shipyard, visit.game.state, visit.game.name[:60])
    )
    (kept,) = owner.library.add(owner.id, [(shipyard, scenario)])
    return owner.sent_to(f"/shipyard/papers/{kept}")


@router.post("/survivors")
def keep_survivors(owner: TheOwner, visit: PageVisit, side: Annotated[str, Form()]) -> Response:
    shipyard, battle = SHIPYARDS[visit.game.ruleset.id], visit.game.state
    name = battle.side(side).name
    if not (visit.viewer.is_referee or battle.side_of(visit.viewer) == side):
        raise Forbidden("A side’s survivors are for its own players, or the referee, to keep.")
    own = (sheet.ship.id for sheet in _sheets(visit) if sheet.ship.side == side)
    if not (afloat := [key for key in own if not battle.units[key].lost]):
        raise Gone(f"{name} has no ships left to keep.")
    owner.admit()
    fleet = fleet_from(shipyard, battle, afloat, f"{name} after {visit.game.name}")
    kept = owner.library.add(owner.id, [(shipyard, fleet)], with_designs=False)
    return owner.sent_to(f"/shipyard/papers/{kept[0]}")


@router.get("/print")
def print_game(owner: TheOwner, visit: PageVisit, layout: TheLayout) -> Response:
    shipyard, battle, seen = SHIPYARDS[visit.game.ruleset.id], visit.game.state, _sheets(visit)
    fleets = []
    for seat in battle.seats.values():
        sheets = [sheet for sheet in seen if sheet.ship.seat == seat.id]
        if layout.damage == "clean":
            ids = (sheet.ship.id for sheet in sheets)
            sheets = sheets_of(
                shipyard, fleet_from(shipyard, battle, ids, seat.name).ships, clean=True
            )
        fleets.append((seat.name, sheets))
    return print_page(owner, shipyard, layout, visit.game.name, fleets, f"/games/{visit.game.id}")
