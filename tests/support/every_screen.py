"""A tour of every kind of screen. Each stop gives a name, its device, and whether it may scroll."""

from random import Random

from tests.support.api_game import ApiGame
from tests.support.hurried_referee import Page

PHONE, TV = (360, 740), (1920, 1080)
GAMES = (
    ("terra-boarding", "tape", (1180, 820)),
    ("terra-skirmish", "plotted", (820, 1180)),
    ("ft-boarding", "tape", (1180, 820)),
    ("ft-boarding", "plotted", (820, 1180)),
)
MOST_COMMANDS = 500
OVERLAYS = ("panel=tools", "panel=share", "panel=share&link=", "panel=briefing", "panel=setup")
ON_THE_MAP = ("panel=ruler", "panel=place")
OF_A_GAME = ("log", "replay", "replay?at=9&sheet=u1", "report", "export", "print", "bring")


def _outside_a_game(device):
    paths = ["/", "/join", "/past", "/odds", "/odds?attackers=lots", "/fight", "/nowhere"]
    for game in ("sword-of-terra", "full-thrust"):
        paths += [f"/rules/{game}", f"/shipyard?ruleset={game}"]
        paths += [f"/shipyard/new?ruleset={game}&kind={kind}" for kind in ("design", "fleet")]
    for paper in ("terra-boarding", "ft-boarding"):
        paths += [f"/shipyard/papers/{paper}", f"/shipyard/papers/{paper}/print"]
    for path in paths:
        device.page.goto(path)
        yield path, device, True
    device.page.goto("/join")
    device.page.get_by_label("Code").fill("AAAAAA")
    yield "a wrong code", device.tap("Join", exact=True), True
    for name, pasted in (("a refused file", "?"), ("a preview", _exported(device))):
        device.page.goto("/shipyard?ruleset=full-thrust")
        device.page.get_by_text("Or paste it").tap()
        device.page.get_by_label("Pasted ships").fill(pasted)
        yield name, device.tap("Preview"), True


def _exported(device):
    device.page.goto("/")
    return device.page.evaluate("fetch('/shipyard/papers/ft-boarding/file').then((f) => f.text())")


def _quick_fights(device, scrolls):
    for way in ("Ratio table", "Missions", "Ohlson"):
        device.page.goto("/fight")
        device.tap(way).page.wait_for_url("**/games/*")
        seen = set()
        while True:
            if (page := Page(device.settle())).screen not in seen:
                seen.add(page.screen)
                yield f"{way} {page.screen}", device, scrolls
            if page.kind == "result":
                break
            device.touch(device.page.locator(".foot .primary, .missions .wanted").first)


def _picks(device):
    """Taps on from a list of targets, as far as can be gone with no command."""
    for part in (".targets.pick [data-tap^='{\"set']", *[".choice.wanted > button:not(.dim)"] * 2):
        if (buttons := device.page.locator(part)).count():
            yield Page(device.touch(buttons.first)).screen
    for tab in device.page.locator(".tabs > [aria-pressed=false]").all_inner_texts():
        yield Page(device.tap(tab, within=".tabs")).screen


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


def _game(server, device, scenario, table, size):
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
        yield from ((f"{moment} referee {pick}", referee, False) for pick in _picks(referee))
        asked = [question["seat"] for question in view["questions"] if question["seat"]]
        seats = game.made["tokens"]["seats"]
        seat = next(iter(asked or [s for s in seats if game.view(s)["offers"]] or seats))
        yield f"{moment} player", at(phone, "", seat), True
        yield from ((f"{moment} player {pick}", phone, True) for pick in _picks(phone))
        if not asked:
            yield f"{moment} display", at(tv, "/display"), False
    for picks in ("", "sheet=u1", "line=9", *OVERLAYS, *ON_THE_MAP * (table == "plotted")):
        yield f"ended {picks}", at(referee, f"?{picks}"), False
    for picks in ("", "sheet=u1", "panel=seat"):
        yield f"ended player {picks}", at(phone, f"?{picks}"), True
    yield "ended display", at(tv, "/display"), False
    for path in (*OF_A_GAME, "positions"):
        yield path, at(referee, f"/{path}"), True
    for path in ("/", "/past"):
        referee.page.goto(path)
        yield f"listed at {path}", referee, True
    for screen in (referee, phone, tv):
        screen.context.close()


def _set_up(device, scrolls):
    for scenario in ("The Battle of Corvane", "The Gates of Ormuz"):
        device.page.goto("/")
        yield f"{scenario} set-up", device.tap(scenario), scrolls
        yield f"{scenario} deployment", device.tap("Plotted map"), scrolls


def tour(server, device):
    for size in ((1180, 820), PHONE):
        screen, scrolls = device(size=size), size == PHONE
        for stops in (
            _outside_a_game(screen),
            _quick_fights(screen, scrolls),
            _set_up(screen, scrolls),
        ):
            yield from ((f"{size[0]} {name}", *rest) for name, *rest in stops)
        screen.context.close()
    for scenario, table, size in GAMES:
        for name, *rest in _game(server, device, scenario, table, size):
            yield f"{scenario} {table} {name}", *rest
