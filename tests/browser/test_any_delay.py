"""The delay of the link makes no difference to the game."""

import pytest

from tests.support.api_game import ApiGame
from tests.support.hurried_referee import Page, Referee


class Hasty(Referee):
    """Decides on a panel's taps all at once, from the panel as it was first drawn."""

    def burst(self):
        device, page = self.device, Page(self.device)
        buttons = device.page.locator(".desk .panel button")
        onward = device.page.locator(".foot > .primary")
        if page.kind == "ask" and page.among(".pad"):
            wanted = int(device.page.locator(".pad").get_attribute("data-wanted"))
            keys = device.page.locator(".pad > button")
            return [keys.nth(self.random.randrange(keys.count())) for _ in range(wanted)]
        groups = device.page.locator(".body .choice:not(.result-keys *)")
        if page.kind == "fire" and groups.count():
            usable = [group.locator("button:not(.dim)") for group in groups.all()]
            return [*(each.first for each in usable if each.count()), onward.last]
        if page.kind == "order":
            keys = [group.locator("button") for group in device.page.locator(".keys").all()[:2]]
            return [keys[0].nth(keys[0].count() // 2 - 1), keys[1].nth(1), onward.last]
        return [buttons.nth(self.choose(page)["place"])]


@pytest.mark.parametrize(
    ("scenario", "bursts"),
    [("terra-skirmish", 16), ("ft-skirmish", 18)],
)
def test_the_same_quick_taps_give_the_same_game_with_no_delay_and_with_600_ms(
    device, shared_server, link, scenario, bursts
):
    def play(round_trip):
        game = ApiGame(shared_server.client, scenario, dice="real", seed=1)
        t = device(link)
        t.page.goto(f"/join/{game.tokens['referee']}")
        link.round_trip, referee = round_trip, Hasty(t, t.touch, closes_in=1)
        for _ in range(bursts):
            t.quickly(*referee.burst()).settle()
        link.round_trip = 0
        log = game.get("/log").json()["entries"]
        return game.view()["state"], [(line["kind"], line["text"], line["rolls"]) for line in log]

    state, log = play(0)
    assert "fire" in [kind for kind, _, _ in log]
    assert play(0.6) == (state, log)
