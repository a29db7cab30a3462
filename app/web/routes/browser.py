"""A browser's own link: showing it, replacing it, and opening it in another browser."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app import network
from app.engine.core.refusals import Malformed
from app.games import belongings
from app.games.belongings import belongings_of
from app.games.store import GameStore
from app.web.http.visitors import TheBrowser, TheStore, link_base
from app.web.render.templating import render

router = APIRouter(prefix="/browser")


@router.get("")
def offer_link(store: TheStore, browser: TheBrowser) -> Response:
    lines = belongings_of(store, browser.id).lines()
    return browser.remembered(render("browser/own.html", lines=lines, link=""))


@router.post("")
def show_link(
    request: Request,
    store: TheStore,
    browser: TheBrowser,
    replace: Annotated[bool, Form()] = False,
    address: Annotated[str, Form(max_length=100)] = "",
) -> Response:
    request.app.state.saves.check(request, "saves and imports")
    request.app.state.saves.count(request)
    token = belongings.token_of(store, browser.id, replace)
    page = render(
        "browser/own.html",
        lines=belongings_of(store, browser.id).lines(),
        link=f"{link_base(request, address)}/browser/{token}",
        replaced=replace,
        addresses=network.link_addresses(request.app.state.settings),
    )
    return browser.remembered(page)


def _owner(store: GameStore, token: str) -> str:
    if (owner := belongings.owner_of(store, token)) is None:
        raise HTTPException(404, "This link is no browser’s. It was replaced, or cut short.")
    return owner


@router.get("/{token}")
def ask_to_bring(request: Request, token: str, store: TheStore, browser: TheBrowser) -> Response:
    """A chat app's preview gets this far, so it changes nothing and names nothing."""
    own, link = _owner(store, token) == browser.id, f"{link_base(request)}/browser/{token}"
    return browser.remembered(render("browser/bring.html", own=own, link=link))


@router.post("/{token}")
def bring(token: str, store: TheStore, browser: TheBrowser) -> Response:
    try:
        belongings.bring(store, _owner(store, token), browser.id)
    except Malformed as fault:
        detail = f"The games were brought, but not the shipyard. {fault}"
        return browser.remembered(render("error.html", 422, detail=detail))
    return browser.remembered(RedirectResponse("/?brought=true", 303))
