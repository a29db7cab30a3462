"""Screens that random play does not reach."""

from tests.fleets.ship_files import SQUADRON
from tests.rulesets.full_thrust.story import hangar, part, ship
from tests.support.api_game import ApiGame
from tests.support.linked_games import Battle
from tests.support.screens.looking import and_unfolded, at, follow, into, picks_from


def just_the_sheets(server, device, scrolls):
    for scenario, seat in (("terra-boarding", "patrol"), ("ft-boarding", "patrol")):
        game = ApiGame(server.client, scenario, play="sheets", dice="real")
        yield f"{scenario} referee", into(device, game), scrolls
        device.context.clear_cookies()
        yield f"{scenario} player", into(device, game, seat), scrolls
        sheets = device.page.url
        for tool in device.page.locator(".sheet-tools button").all_inner_texts():
            yield f"{scenario} {tool}", at(device, sheets).tap(tool, within=".sheet-tools"), scrolls
            yield from ((f"{scenario} {tool} {it}", device, scrolls) for it in picks_from(device))
        game = ApiGame(server.client, scenario, play="sheets", dice="real")
        yield f"{scenario} damage", into(device, game, seat).tap("Damage to"), scrolls
        into(device, game, seat, "sheet=u1")
        yield from and_unfolded(f"{scenario} own sheet", device, scrolls)
        last_of_a_row = "Hull box 7" if scenario.startswith("ft") else "Hull box 4"
        into(device, game, seat, "sheet=u1")
        yield f"{scenario} a check is due", device.tap(last_of_a_row), scrolls


def result_keys(server, device, scrolls):
    for scenario, first, target in (
        ("ft-boarding", "patrol", "Gallows"),
        ("terra-skirmish", "league", "Long Winter"),
    ):
        game = ApiGame(server.client, scenario, dice="real")
        if scenario.startswith("ft"):
            game.do("done")
        view = game.do("order_of_play", order=[first])
        while view["phase"] not in ("fire", "attack"):
            view = game.do("done")
        yield f"{scenario} result", into(device, game).tap(target), scrolls
        if scenario.startswith("ft"):
            yield f"{scenario} first handful", device.pick("Range", "24–36"), scrolls


def special_moves(server, device, scrolls):
    at(device, "/").begin("Contact off Sable Reach")
    yield "jump", device.tap("Jump", exact=True), scrolls
    yield "ram", device.tap("Order in", "Roll over", "Ram"), scrolls
    at(device, "/").begin("Picket at Tannis Gap").tap("League", "leg by leg")
    yield "legs", device, scrolls
    yield "a refusal", device.tap("Port 90°", "Port 45°", "Make this move"), scrolls
    device.tap("Overrule", within=".notice").tap("all moved", "all moved")
    yield from and_unfolded("friends", device, scrolls)
    yield (
        "marines for a friend",
        device.touch(device.page.locator("details .picks button").first),
        scrolls,
    )


def rulings(server, device, scrolls):
    """Closed sheets, ships on paper, requests and held play."""
    for scenario, figures in (
        ("terra-boarding", {"target_number": 7, "armor": 5}),
        ("ft-boarding", {}),
    ):
        game = ApiGame(server.client, scenario, sheets="closed", dice="real")
        theirs = game.view()["state"]["units"][-1]["id"]
        view = game.do("add_paper_target", seat="patrol", name="Stranger", **figures)
        paper = next(unit["id"] for unit in view["state"]["units"] if unit["name"] == "Stranger")
        yield f"{scenario} closed sheet", into(device, game, "patrol", f"sheet={theirs}"), scrolls
        yield f"{scenario} seat", into(device, game, "patrol", "panel=seat"), scrolls
        yield f"{scenario} asking", device.tap("Ask the referee to undo"), scrolls
        yield f"{scenario} a request", into(device, game), scrolls
        for name, picks in (
            ("on paper", f"sheet={paper}"),
            ("sheet", "sheet=u1"),
            ("tools", "panel=tools"),
        ):
            yield from and_unfolded(f"{scenario} {name}", into(device, game, picks=picks), scrolls)
    game = ApiGame(server.client, dice="real")
    game.do("order_of_play", order=["league"])
    for unit in ("u1", "u2", "u3", "u4", "u5", "u6", "u7"):
        game.do("done", unit=unit)
    game.do("correct_unit", unit="u8", fate="surrendered")
    yield "held", into(device, game).shows("Play is held"), scrolls


def seats(server, device, scrolls):
    game = ApiGame(server.client, "terra-boarding", sheets="closed")
    into(device, game, "spectator").tap("Patrol")
    yield "asked for", device.shows("Waiting for the referee"), scrolls
    device.context.clear_cookies()
    yield "let in?", into(device, game).shows("asks for the seat"), scrolls
    device.tap("Share", within="header")
    yield from and_unfolded("a seat’s link", device.tap("Link and ships"), scrolls)
    at(device, f"/games/{game.made['id']}/bring?seat=patrol").page.get_by_text("Or paste it").tap()
    yield "bring a fleet", device, True
    device.page.get_by_label("Pasted ships").fill(SQUADRON)
    yield "a fleet to bring", device.tap("Preview").shows("Hornets"), True


def craft_and_salvos(server, device, scrolls):
    def choosing(picks):
        state = game.view()["state"]
        return into(device, game, picks=f"at={state['round']}.{state['step']}&{picks}")

    def skip_to(step):
        while (now := game.view()["state"]["step"]) != step:
            game.do("order_of_play", order=["reavers"]) if now == "initiative" else game.do("done")

    game = ApiGame(server.client, dice="real")
    game.do("order_of_play", order=["league"])
    game.do("done")
    yield "launchers", choosing("unit=u2&target=u5&tab=launch"), scrolls
    device.tap("Launch", within=".foot")
    salvo = game.view()["state"]["salvos"][0]["id"]
    yield from and_unfolded("missiles’ sheet", choosing(f"sheet={salvo}"), scrolls)

    game = ApiGame(server.client, "ft-boarding", dice="real")
    design = ship(bay=hangar("missile"), rack=part("rack")).model_dump(mode="json")
    state = game.do("add_unit", seat="patrol", name="Heron", own_design=design)["state"]
    heron = next(unit["id"] for unit in state["units"] if unit["name"] == "Heron")
    ordered = game.do("order", unit=heron, launch=[{"group": f"{heron}a"}])["version"]
    skip_to("salvos")
    yield "missile fighters", choosing(f"unit={heron}a").shows("It has one salvo"), scrolls
    yield from and_unfolded("a group’s sheet", choosing(f"sheet={heron}a"), scrolls)
    salvo = game.do("launch", unit=heron, weapon="rack")["state"]["salvos"][0]["id"]
    yield from and_unfolded("a salvo’s sheet", choosing(f"sheet={salvo}"), scrolls)
    skip_to("move")
    yield "one ship’s move", choosing(f"unit={heron}").shows("It jumps out"), scrolls
    device.context.clear_cookies()
    into(device, game, "patrol")
    yield "past orders", at(device, f"/games/{game.made['id']}/replay?at={ordered}"), True

    game = ApiGame(server.client, "ft-boarding", dice="real")
    for system in ("s1", "s2", "s10"):
        game.do("correct_system", unit="u5", system=system, hits=1)
    skip_to("repairs")
    yield "repairs", into(device, game).shows("repair parties"), scrolls


def campaign(server, device, scrolls):
    for scenario, side, damage in (
        ("ft-boarding", "reavers", {"name": "Gallows", "hull_left": 16}),
        ("terra-skirmish", "union", {"name": "Steadfast", "marines": 4, "thrust": 4}),
    ):
        battle = Battle(server.client, scenario).correct(**damage).won_by(side).begun()
        yield f"{scenario} result", into(device, battle, side), scrolls
        yield f"{scenario} a player’s page", follow(device, "The campaign"), True
        yield f"{scenario} refit", follow(device, "Refit"), True
        yield f"{scenario} refit, spent", device.tap("Spend it for me", "Buy"), True
        refit, home = device.page.url, follow(into(device, battle), "The campaign").page.url
        yield f"{scenario} the referee’s refit", at(device, refit), True
        for page in ("", "/next", "/settings", "/share", "/share?link=referee"):
            yield from and_unfolded(f"{scenario} campaign{page}", at(device, home + page), True)
        second = battle.next()
        yield from and_unfolded(f"{scenario} under way", at(device, home), True)
        yield f"{scenario} refit, too soon", at(device, refit), True
        second.won_by()
        yield f"{scenario} after two battles", at(device, home), True
    yield from and_unfolded("list", at(device, "/campaigns"), True)
