"""A live game in which the computer has seats."""

from fastapi.testclient import TestClient

from tests.support.api_game import ApiGame


class Played(ApiGame):
    def __init__(self, app, scenario, table="plotted", **options):
        super().__init__(TestClient(app), scenario, table=table, seed=1, **options)
        self.app, self.id = app, self.made["id"]

    def do(self, kind, who="referee", **fields):
        """Gives the view once the computer has finished its reply."""
        super().do(kind, who, **fields)
        assert self.app.state.captains.wait_until_idle(60)
        return self.view()

    @property
    def game(self):
        return self.app.state.store.open(self.id)

    def waiting(self):
        return {u["side"] for u in self.view()["state"]["units"] if u["activity"] == "waiting"}

    def page(self, who="referee", **choices):
        browser = TestClient(self.app)
        browser.get(f"/join/{self.tokens[who]}", follow_redirects=False)
        at = f"{self.game.state.round}.{self.game.state.step}"
        return browser.get(f"/games/{self.id}", params={"at": at, **choices}).text


def terra_with_league_to_reply(new, **options):
    game = new("terra-skirmish", **options)
    game.do("captain", seat="league")
    game.do("order_of_play", order=["union", "league"])
    return game
