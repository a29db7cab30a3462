"""The screens that are outside any game, and the ways into one."""

from tests.support.hurried_referee import Page
from tests.support.screens.looking import and_unfolded, at, follow

RULESETS = ("sword-of-terra", "full-thrust")


def pages(server, device, scrolls):
    paths = ["/", "/join", "/past", "/odds", "/odds?attackers=lots", "/fight", "/nowhere"]
    for path in (*paths, "/solo", "/campaigns", *(f"/rules/{game}" for game in RULESETS)):
        yield from and_unfolded(path, at(device, path), True)
    at(device, "/join").page.get_by_label("Code").fill("AAAAAA")
    yield "a wrong code", device.tap("Join", exact=True), True
    yield "/browser", at(device, "/browser"), True
    yield "a browser’s link", device.tap("Show the link"), True
    link = device.page.locator(".address").inner_text()
    yield "its own link, opened", at(device, link), True
    device.context.clear_cookies()
    yield "another’s link, opened", at(device, link), True


def shipyard(server, device, scrolls):
    paths = []
    for game in RULESETS:
        paths += [f"/shipyard?ruleset={game}"]
        paths += [f"/shipyard/new?ruleset={game}&kind={kind}" for kind in ("design", "fleet")]
    paths += [f"/shipyard/papers/{game}-boarding/print" for game in ("terra", "ft")]
    for path in paths:
        yield from and_unfolded(path, at(device, path), True)
    at(device, "/shipyard/new?ruleset=full-thrust&kind=design")
    yield from and_unfolded("your own weapon", device.tap("Add Your own weapon"), True)
    exported = server.client.get("/shipyard/papers/ft-boarding/file").text
    for name, pasted in (("a refused file", "?"), ("a preview", exported)):
        at(device, "/shipyard?ruleset=full-thrust").page.get_by_text("Or paste it").tap()
        device.page.get_by_label("Pasted ships").fill(pasted)
        yield name, device.tap("Preview"), True


def scenario_editor(server, device, scrolls):
    page = device.page
    further = {
        "Sides": lambda: device.tap("Add a side"),
        "Table": lambda: device.tap("+ Planet"),
        "Reinforcements": lambda: device.touch(page.locator("#in-due [type=checkbox]").first),
        "Ways to win": lambda: device.tap("+ Get ships away", "+ Hold a zone"),
    }
    for paper in (
        "new?ruleset=full-thrust&kind=scenario",
        "papers/ft-convoy",
        "papers/terra-convoy",
    ):
        at(device, f"/shipyard/{paper}")
        for part in page.locator("#parts label").all_inner_texts():
            page.locator("#parts").get_by_role("radio", name=part.strip()).tap()
            if paper.startswith("papers"):
                further.get(part.strip(), device.settle)()
            yield f"{paper} {part.strip()}", device, scrolls


def fairness(server, device, scrolls):
    yield "unasked", at(device, "/shipyard/papers/terra-skirmish/fairness"), True
    yield "running", device.tap("Play 400 games").shows("A game lasts", timeout=120_000), True
    yield "stopped", device.tap("Stop").shows("and then stopped", timeout=60_000), True


def solo(server, device, scrolls):
    follow(at(device, "/"), "Play the computer").tap("Concord in Contact off Sable Reach")
    yield "a hint", device.shows("Ships keep their speed"), scrolls
    yield "a suggestion", device.tap("Suggest").shows("Do it", timeout=120_000), scrolls
    yield from and_unfolded("tools", device.tap("Tools", within="header"), scrolls)


def quick_fights(server, device, scrolls):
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


def set_up(server, device, scrolls):
    for scenario in ("The Battle of Corvane", "The Gates of Ormuz"):
        yield f"{scenario} set-up", at(device, "/").tap(scenario), scrolls
        yield f"{scenario} deployment", device.tap("Plotted map"), scrolls
    yield from and_unfolded("a convoy", at(device, "/").tap("The Bullion Run"), scrolls)
    yield "a way to win", device.tap("Add a way for"), scrolls


def terrain(server, device, scrolls):
    at(device, "/").tap("The Bullion Run", "Plotted map").tap("Terrain", within=".map")
    yield "none", device, scrolls
    yield "on the map", device.tap("+ Asteroid field", "+ Planet"), scrolls
    at(device, "/").tap("Picket at Tannis Gap", "Terrain", "+ Dust cloud", "+ Asteroid field")
    yield "by tape", device, scrolls
    yield "a move’s keys", device.tap("Back to set-up", "real dice", "League"), scrolls
    yield "met", device.tap("It meets Asteroid field"), scrolls
    yield "in a cloud", device.roll(10).tap("all moved", "all moved", "Long Winter"), scrolls
