"""The files that a game is taken away as, from the pages, the API and the command line alike."""

import re
from collections.abc import Callable
from itertools import chain, islice
from typing import Literal, NamedTuple

from fastapi import Response
from fastapi.responses import StreamingResponse

from app.games.archives.writing import archive_in_parts, write_archive
from app.games.review.log_search import folded
from app.games.review.transcripts import as_csv, as_markdown
from app.games.review.viewing import Review
from app.web.review.report import report_page

Kind = Literal["archive", "report", "markdown", "csv"]
_TAKING = "take the archive, which holds every secret"


class Export(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Review], bytes]


def _archive(review: Review) -> bytes:
    review.require_referee(_TAKING)
    return write_archive(review.store.database, review.game)


EXPORTS: dict[Kind, Export] = {
    "archive": Export(".starboard.json", "application/json", _archive),
    "report": Export(
        "-report.html", "text/html", lambda r: report_page(r, standalone=True).encode()
    ),
    "markdown": Export("-log.md", "text/markdown", lambda r: as_markdown(r, r.lines()).encode()),
    "csv": Export("-log.csv", "text/csv", lambda r: as_csv(r.lines()).encode()),
}


def file_stem(name: str) -> str:
    """Plain letters and digits only, which every header, shell and disk takes."""
    words = re.findall("[a-z0-9]+", folded(name).replace("'", ""))
    return "-".join(words or ["game"])


def file_name(review: Review, kind: Kind) -> str:
    return file_stem(review.game.name) + EXPORTS[kind].ending


def download(review: Review, kind: Kind) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file_name(review, kind)}"'}
    if kind != "archive":
        return Response(EXPORTS[kind].write(review), 200, headers, EXPORTS[kind].media_type)
    review.require_referee(_TAKING)
    review.tell_of_copy("downloads the archive, which holds every secret")
    parts = archive_in_parts(review.store.database, review.game)
    opening = list(islice(parts, 10))  # A fault in these can still be told of in words.
    return StreamingResponse(chain(opening, parts), 200, headers, EXPORTS[kind].media_type)
