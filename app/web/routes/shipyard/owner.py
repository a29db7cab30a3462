"""What the shipyard's screens share."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.engine.shipyard.record import AnyShipyard
from app.fleets import summaries
from app.fleets.drafts.base import ShipyardContents
from app.fleets.library import Library, LibraryItem
from app.rulesets import RULESETS
from app.web.http.visitors import Browser, TheBrowser, TheStore
from app.web.render.templating import render

BYTES_IN_A_SAVE = 50_000

pages = partial(APIRouter, include_in_schema=False)


@dataclass(frozen=True)
class Owner:
    """A browser at its own shipyard."""

    request: Request
    browser: Browser
    library: Library

    @property
    def id(self) -> str:
        return self.browser.id

    def contents(self, shipyard: AnyShipyard) -> ShipyardContents:
        return ShipyardContents(shipyard, self.library.with_built_in(self.id, shipyard))

    def document(self, paper_id: str) -> LibraryItem:
        if (item := self.library.find(self.id, paper_id)) is None:
            raise HTTPException(404, "That is not in this browser’s shipyard.")
        return item

    def admit(self) -> None:
        """Saving needs no passcode, since players bring fleets. So it has a limit of its own."""
        saves = self.request.app.state.saves
        saves.check(self.request, "saves and imports")
        for _ in range(1 + int(self.request.headers.get("content-length", 0)) // BYTES_IN_A_SAVE):
            saves.count(self.request)

    def page(
        self, template: str, shipyard: AnyShipyard, status: int = 200, **context: object
    ) -> Response:
        usual = {
            "shipyard": shipyard,
            "ruleset": RULESETS[shipyard.ruleset],
            "folder": f"shipyard/{shipyard.ruleset.replace('-', '_')}",
            "summaries": summaries,
        }
        page = render(f"shipyard/{template}", status, None, **usual, **context)
        return self.browser.remembered(page)

    def sent_to(self, url: str) -> Response:
        return self.browser.remembered(RedirectResponse(url, 303))


async def _owner(request: Request, browser: TheBrowser, store: TheStore) -> Owner:
    return Owner(request, browser, store.library)


TheOwner = Annotated[Owner, Depends(_owner)]


def download(data: bytes, name: str, ending: str, media_type: str) -> Response:
    stem = " ".join(re.findall(r"[\w'’()&-]+", name)) or "starboard"
    plain = re.sub(r"[^A-Za-z0-9 ()-]", "_", stem)
    names = f"filename=\"{plain}.{ending}\"; filename*=UTF-8''{quote(stem, safe='')}.{ending}"
    return Response(data, 200, {"Content-Disposition": f"attachment; {names}"}, media_type)
