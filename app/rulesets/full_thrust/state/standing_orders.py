"""The standing orders that a seat can give (ft.standing)."""

from app.engine.battle.base import LEAVING_INITIATIVE, StandingOrder

STANDING_ORDERS = {
    "defence": StandingOrder(
        "Point defence",
        "Ask me",
        "As suggested",
        "leaves point defence to the app",
        "checks its own point defence again",
    ),
    "repairs": StandingOrder(
        "Repairs",
        "Ask me",
        "As suggested",
        "leaves repairs to the app",
        "plans its own repairs again",
    ),
    "initiative": LEAVING_INITIATIVE,
    "pause": StandingOrder(
        "Routine steps",
        "Go on",
        "Wait for me",
        "wants routine steps to wait",
        "lets routine steps go on",
        "On the map, moving is routine. Have it wait if a ship is to jump out, "
        "send people to a friend, or board a ship at rest.",
    ),
}
