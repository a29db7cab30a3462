"""Writing beside a line of the log."""

from app.engine.core.input_types import tidy
from app.engine.core.refusals import Forbidden, Gone, Malformed
from app.games.review.viewing import Review, SeenLine
from app.storage import annotations
from app.storage.annotations import Annotation
from app.storage.log_search import Address

LONGEST = 1000
MOST_PER_LINE = 20
MOST_PER_GAME = 2000


def may_annotate(review: Review) -> bool:
    return review.viewer.role != "spectator"


def may_remove(review: Review, annotation: Annotation) -> bool:
    viewer = review.viewer
    return viewer.is_referee or (viewer.seat is not None and viewer.seat == annotation.seat)


def _line(review: Review, address: Address) -> SeenLine:
    if not may_annotate(review):
        raise Forbidden("This link is for watching. The referee and the players can annotate.")
    if (line := review.line(address)) is None:
        raise Gone("There is no such line in the log.")
    return line


def annotate(review: Review, address: Address, typed: str, player: str) -> None:
    """`player` is the name that was given on taking the seat, if any."""
    line, text = _line(review, address), tidy(typed)
    if not text:
        raise Malformed("Write something first.")
    if len(text) > LONGEST:
        raise Malformed(f"That is too long: {len(text):,} characters. The most is {LONGEST:,}.")
    seat = review.game.state.seats.get(review.viewer.seat or "")
    author = (player or seat.name) if seat else "Referee"
    inside = line.whole and line.fact.audience is not None
    annotation = Annotation(*address, review.viewer.seat, author, text, inside)
    with review.store.database.writing() as db:
        written = annotations.of_game(db, review.game.id).values()
        if annotation in written:  # A double tap.
            return
        if len(written) >= MOST_PER_GAME or len(line.annotations) >= MOST_PER_LINE:
            limits = f"A line takes {MOST_PER_LINE} annotations, and a game {MOST_PER_GAME:,}."
            raise Malformed(f"{limits} Remove one first.")
        annotations.add(db, review.game.id, [annotation])


def remove(review: Review, address: Address, annotation_id: int) -> None:
    if (annotation := _line(review, address).annotations.get(annotation_id)) is None:
        return
    if not may_remove(review, annotation):
        raise Forbidden("Only its author, or the referee, can remove an annotation.")
    with review.store.database.writing() as db:
        annotations.remove(db, annotation_id)
