"""Each step and each kind of question of a game, for its referee, a player and the display."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support.api_game import ApiGame
from tests.support.screens.looking import PHONE, TV, and_unfolded, picks_from

MOST_COMMANDS = 500
OVERLAYS = ("panel=tools", "panel=share", "panel=briefing", "panel=setup")
ON_THE_MAP = ("panel=ruler", "panel=place")
OF_A_GAME = ("log", "replay", "replay?at=9&sheet=u1", "report", "export", "print", "bring")


def _moments(game):
    """Plays at random, and stops at the first of each step and of each kind of question."""
    random, seen, view = Random(1), set(), game.view()
    for _ in range(MOST_COMMANDS):
        if view["finished"]:
            return
        asked = [f"{q['rule']} {q['kind']}" for q in view["questions"][:1]]
        if (moment := " ".join(asked or [view["state"]["step"]])) not in seen:
            seen.add(moment)
            yield moment, view
        weights = [0.15 if offer["kind"] == "done" else 1 for offer in view["offers"]]
        view = game.send(random.choices(view["offers"], weights)[0]["command"]).json()
    game.do("end_game", winners=[])


def whole_game(server, device, scenario, table, size):
    game = ApiGame(server.client, scenario, seed=1, table=table, dice="real")
    url = f"/games/{game.made['id']}"
    referee, phone, tv = device(size=size), device(size=PHONE), device(size=TV)

    def at(screen, path, who=None):
        if who:
            screen.page.goto(f"/join/{game.tokens[who]}")
        screen.page.goto(url + path)
        return screen

    yield "seats", at(phone, "", "spectator"), True
    at(referee, "", "referee"), at(tv, "/display", "spectator")
    for moment, view in _moments(game):
        yield f"{moment} referee", at(referee, ""), False
        yield from ((f"{moment} referee {pick}", referee, False) for pick in picks_from(referee))
        asked = [question["seat"] for question in view["questions"] if question["seat"]]
        seats = game.made["tokens"]["seats"]
        seat = next(iter(asked or [s for s in seats if game.view(s)["offers"]] or seats))
        yield f"{moment} player", at(phone, "", seat), True
        yield from ((f"{moment} player {pick}", phone, True) for pick in picks_from(phone))
        if not asked:
            yield f"{moment} display", at(tv, "/display"), False
    for picks in ("", "sheet=u1", "line=9", *OVERLAYS, *ON_THE_MAP * (table == "plotted")):
        yield from and_unfolded(f"ended {picks}", at(referee, f"?{picks}"), False)
    for picks in ("", "sheet=u1", "panel=seat"):
        yield f"ended player {picks}", at(phone, f"?{picks}"), True
    yield "ended display", at(tv, "/display"), False
    for path in (*OF_A_GAME, "positions"):
        yield path, at(referee, f"/{path}"), True
    with at(referee, "/report").page.expect_download() as download:
        referee.page.get_by_role("link", name="Download this report").tap()
    with TemporaryDirectory() as folder:
        download.value.save_as(file := Path(folder, "report.html"))
        referee.page.goto(file.as_uri())
        yield "the report as a file", referee, True
    for path in ("/", "/past"):
        referee.page.goto(path)
        yield f"listed at {path}", referee, True
