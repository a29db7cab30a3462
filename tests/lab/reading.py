"""A page as the words on it, and a stored game that begins from a test's own position."""

import html
import re
from secrets import token_hex

from app.engine.shipyard.staging import Scenario
from tests.support.game_page import GamePage


def words(answer, status=200):
    assert answer.status_code == status, answer.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


class Page:
    """One browser's page of one game."""

    def __init__(self, client, url):
        self.client, self.url = client, url

    def read(self, **picks):
        return words(self.client.get(self.url, params=picks))

    def do(self, kind, **fields):
        return words(GamePage(self.client, self.url).do(kind, **fields))

    @property
    def question(self):
        page = html.unescape(self.client.get(self.url).text)
        return re.search(r'"question": ?"([^"]+)"', page)[1]

    def answer(self, *answers):
        """Each is a list of dice, or a set of picks."""
        for given in answers:
            field = {"picked": sorted(given)} if isinstance(given, set) else {"dice": given}
            shown = self.do("answer", question=self.question, **field)
        return shown


def stored(store, ruleset, position):
    return store.begin(ruleset, Scenario("test", "A test", "", 1, position), "", token_hex())


def seated(client, store, game, who):
    link = next(k for k in store.access.room(game).links if who in (k.viewer.seat, k.viewer.role))
    client.get(f"/join/{link.token}", follow_redirects=False)
    return Page(client, f"/games/{game}")
