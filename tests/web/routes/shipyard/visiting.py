"""The shipyard’s pages, worked as a browser would work them."""

from html.parser import HTMLParser

from fastapi.testclient import TestClient

from app.fleets.files import read_by_game
from tests.fleets.ship_files import as_bytes, read

TICKED = ("checkbox", "radio")


class Page(HTMLParser):
    """The fields that a page's form would send, and its buttons."""

    def __init__(self, answer):
        super().__init__()
        self.answer, self.text = answer, answer.text
        self.fields, self.actions, self._open = {}, [], None
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "input" and name and (given.get("type") not in TICKED or "checked" in given):
            self.fields.setdefault(name, []).append(given.get("value") or "")
        elif tag in ("select", "textarea"):
            self._open, self.fields[name] = (tag, name), []
        elif tag == "option" and ("selected" in given or not self.fields[self._open[1]]):
            self.fields[self._open[1]] = [given["value"]]
        elif tag == "button" and name == "do":
            self.actions.append(given["value"])

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]], self._open = [data.removeprefix("\n")], None


class Visitor(TestClient):
    def open(self, url):
        return Page(self.get(url))

    def tap(self, page, do, **typed):
        typed = {name.replace("__", "."): value for name, value in typed.items()}
        fields = page.fields | typed | {"do": do}
        return Page(self.post("/shipyard/draft", data=fields, headers={"HX-Request": "true"}))

    def offer(self, written, url="/shipyard/fleet-file", **fields):
        file = {"file": ("ships.txt", as_bytes(written))}
        return Page(self.post(url, data={"ruleset": "full-thrust"} | fields, files=file))

    def keep(self, written):
        return Page(self.post("/shipyard/fleet-file", data=self.offer(written).fields))

    def document(self, page):
        return read(self.get(f"/shipyard/papers/{page.fields['paper'][0]}/file").content).documents[
            0
        ]

    def holdings(self, ruleset="full-thrust"):
        answer = self.get(f"/shipyard/everything/{ruleset}")
        files = read_by_game(answer.content) if answer.status_code == 200 else []
        return [d for file in files if file.shipyard.ruleset == ruleset for d in file.documents]
