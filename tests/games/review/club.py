"""Games on one server, played without HTTP and looked back at through it."""

import html
import itertools
import re
from random import Random

from fastapi.testclient import TestClient

from app.engine.core.position import REFEREE
from tests.support.random_play import MOST_COMMANDS, Sitting, pick

HOSTILE = '=1+1 <img src=x> *a* [b](c) "d",e'


def words_of(markup):
    """A page's text, with a space wherever a cell or a block ends."""
    spaced = re.sub(r"</(t[dh]|p|h\d|li|d[td]|summary)>|<small", r" \g<0>", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


class Evening(Sitting):
    """One game, with a browser for each of its links."""

    def __init__(self, club, game_id):
        self.club, self.store, self.id = club, club.store, game_id
        self.link = self.store.access.room(game_id).link_for(REFEREE)
        self.links = {
            link.viewer.seat or link.viewer.role: link
            for link in self.store.access.room(game_id).links
        }
        self.url = f"/games/{game_id}"
        self._keys, self._browsers = itertools.count(), {"referee": club.client}
        self._admitted = set()

    def browser(self, who="referee"):
        if who not in self._browsers:
            self._browsers[who] = TestClient(self.club.app)
        if who not in self._admitted:
            self._browsers[who].get(f"/join/{self.links[who].token}", follow_redirects=False)
            self._admitted.add(who)
        return self._browsers[who]

    def page(self, path, who="referee", **params):
        answer = self.browser(who).get(self.url + path, params=params or None)
        assert answer.status_code == 200, words_of(answer.text)
        return answer.text

    def post(self, path, who="referee", **data):
        return self.browser(who).post(self.url + path, data=data)

    def api(self, path="", who="referee", json=None, **params):
        headers = {"Authorization": f"Bearer {self.links[who].token}"}
        method, url = "GET" if json is None else "POST", f"/api/v1{self.url}{path}"
        return self.club.client.request(method, url, headers=headers, params=params, json=json)

    def entries(self, who="referee"):
        found, more = [], True
        while more:
            page = self.api("/log", who, after=found[-1]["version"] if found else -1).json()
            found, more = found + page["entries"], page["more"]
        return found

    def said(self, who="referee", path="/log", **params):
        """The lines on a page of the log."""
        lines = re.findall(r"<summary>(.*?)</summary>", self.page(path, who, **params), re.DOTALL)
        return [words_of(line) for line in lines]

    def play(self, taps, seed=1):
        random = Random(seed)
        for _ in range(taps):
            if (view := self.view).finished:
                break
            self.send(pick(view, random)[1])
        return self

    def play_out(self, seed=1):
        assert self.play(MOST_COMMANDS, seed).view.finished
        return self


class Club:
    def __init__(self, app, client, store):
        self.app, self.client, self.store = app, client, store

    def begin(self, scenario="terra-skirmish", name="", **options):
        return Evening(self, self.store.create(scenario, name, {"seed": 1} | options))

    def offer(self, archive):
        return self.client.post("/api/v1/archives", content=archive)

    def made_by(self, answer):
        """The game that an API call made, or that a form's answer led to."""
        assert answer.status_code in (200, 201), answer.text
        made = answer.json()["id"] if answer.status_code == 201 else answer.url.path.split("/")[2]
        return Evening(self, made)

    def rows(self):
        with self.store.database.reading() as db:
            tables = ("games", "links", "journal", "entries", "snapshots", "lines", "annotations")
            return [db.exec_driver_sql(f"SELECT count(*) FROM {each}").scalar() for each in tables]
