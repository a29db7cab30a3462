"""One game, driven through the API."""

import itertools


class ApiGame:
    def __init__(self, client, scenario="terra-skirmish", **options):
        answer = client.post("/api/v1/games", json={"scenario": scenario, "options": options})
        assert answer.status_code == 201, answer.text
        self.client, self.made = client, answer.json()
        self.url = f"/api/v1/games/{self.made['id']}"
        self.tokens = self.made["tokens"] | self.made["tokens"]["seats"]
        self._keys = itertools.count()

    def headers(self, who="referee"):
        return {"Authorization": f"Bearer {self.tokens[who]}"}

    def link(self, who="referee"):
        return f"/join/{self.tokens[who]}"

    def get(self, path="", who="referee", **params):
        return self.client.get(self.url + path, headers=self.headers(who), params=params)

    def view(self, who="referee", **params):
        return self.get("", who, **params).json()

    def send(self, command, who="referee", key=None):
        body = {"key": f"k{next(self._keys)}" if key is None else key, "command": command}
        return self.client.post(f"{self.url}/commands", json=body, headers=self.headers(who))

    def do(self, kind, who="referee", **fields):
        answer = self.send({"type": kind, **fields}, who)
        assert answer.status_code == 200, answer.text
        return answer.json()
