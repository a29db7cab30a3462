"""One battle of a campaign, driven through the API."""

import itertools

from fastapi.testclient import TestClient

from tests.support.api_game import ApiGame

_KEYS = itertools.count()


class Battle(ApiGame):
    @classmethod
    def made_by(cls, client, made):
        battle = cls.__new__(cls)
        battle.client, battle.made, battle.url = client, made, f"/api/v1/games/{made['id']}"
        battle.tokens, battle._keys = made["tokens"] | made["tokens"]["seats"], _KEYS
        return battle

    def post(self, path, body, who="referee"):
        return self.client.post(self.url + path, json=body, headers=self.headers(who))

    def won_by(self, *winners):
        self.do("end_game", winners=winners)
        return self

    def correct(self, name, **fields):
        self.do("correct_unit", unit=self.ships()[name]["id"], **fields)
        return self

    def ships(self, who="referee"):
        return {unit["name"]: unit for unit in self.view(who)["state"]["units"]}

    def next(self, **body):
        answer = self.post("/next-battle", body)
        assert answer.status_code == 201, answer.text
        return Battle.made_by(self.client, answer.json())

    def campaign(self, who="referee"):
        answer = self.get("/campaign", who)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def table(self):
        columns = ("name", "wins", "draws", "losses", "points")
        return [tuple(row[each] for each in columns) for row in self.campaign()["standings"]]

    def ask(self, kind, who="referee", key=None, **fields):
        body = {"key": key or f"c{next(_KEYS)}", "command": {"type": kind, **fields}}
        return self.post("/campaign", body, who)

    def order(self, kind, who="referee", key=None, **fields):
        answer = self.ask(kind, who, key, **fields)
        assert answer.status_code == 200, answer.text
        return self

    def begun(self):
        return self.order("settings")

    def fleet(self, side, who="referee"):
        return next(each for each in self.campaign(who)["fleets"] if each["side"] == side)

    def refit(self, side):
        return self.fleet(side)["refit"]

    def browser(self, who):
        browser = TestClient(self.client.app)
        browser.get(f"/join/{self.tokens[who]}", follow_redirects=False)
        return browser
