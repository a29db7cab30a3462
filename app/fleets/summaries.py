"""Ships and designs in a few words, for lists, previews and order sheets."""

from collections.abc import Iterator, Sequence

from app.engine.core.words import counted
from app.engine.shipyard.documents import AnyShip, DesignDocument, Document
from app.engine.shipyard.record import AnyShipyard


def size(shipyard: AnyShipyard, ships: Sequence[AnyShip]) -> str:
    return f"{counted(len(ships), 'ship')} · {counted(shipyard.total(ships), 'point')}"


def summary(shipyard: AnyShipyard, document: Document) -> str:
    if not isinstance(document, DesignDocument):
        return size(shipyard, document.ships)
    points = counted(shipyard.points(document.design), "point")
    return f"{points} · {shipyard.outline(document.design)}"


def particulars(ship: AnyShip) -> Iterator[str]:
    """What sets a ship apart from others of its design."""
    if ship.tag:
        yield f"Tag {ship.tag}"
    if ship.squadron:
        yield f"Squadron {ship.squadron}"
    yield from (f"★ {objective}" for objective in ship.objectives)
    for name, value in ship.damage.model_dump(exclude_defaults=True).items() if ship.damage else ():
        figure = value if isinstance(value, int) else f"{len(value)} marked"
        yield f"Damaged: {name.replace('_', ' ')} {figure}"
