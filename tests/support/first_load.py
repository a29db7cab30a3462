"""What a browser with an empty cache fetches to show the game page, and how much that is."""

import json
import re
from itertools import takewhile
from urllib.parse import urljoin, urlsplit

from tests.support.api_game import ApiGame

MOST_BYTES = 100_000
NAMED_IN = {
    "html": re.compile(r"<(?:link|script|img|image|use)\b[^>]*?\b(?:href|src)=\"([^\"#]+)"),
    "javascript": re.compile(r"^(?:import|export)\b[^\"\n]*\"([^\"]+\.js)\"", re.M),
    "css": re.compile(r"(?:url\(|@import\s+)[\"']?([^\"')#]+)"),
}


def _named_in(answer):
    kind = re.search(r"/(?:x-)?(\w+)", answer.headers["content-type"])[1]
    if kind == "json":
        return [icon["src"] for icon in json.loads(answer.text)["icons"]]
    return NAMED_IN[kind].findall(answer.text) if kind in NAMED_IN else []


def _on_the_wire(answer):
    headers = sum(len(name) + len(value) + 4 for name, value in answer.headers.raw)
    return headers + int(answer.headers.get("content-length") or answer.num_bytes_downloaded)


def _first_update(client, page, html, headers):
    """The stream as the page's script opens it, read to the end of its first event."""
    start = json.loads(re.search(r"data-start='([^']*)'", html)[1])
    asked = {"screen": "first", "choices": json.dumps({"at": start["at"]}), "has": start["has"]}
    with client.stream("GET", f"{page}/events", params=asked, headers=headers) as stream:
        event = list(takewhile(bool, stream.raise_for_status().iter_lines()))
        assert event[0] == "event: update"
        return _on_the_wire(stream)


def first_load(client, scenario, table):
    """The bytes sent for each thing, headers included, as the referee aims the first shot.

    Anything on another host is an error, and is not fetched.
    """
    game = ApiGame(client, scenario, seed=1, table=table)
    while (view := game.view())["phase"] not in ("attack", "fire"):
        game.send(next(o for o in view["offers"] if o["kind"] in ("done", "initiative"))["command"])
    page = client.get(f"/join/{game.tokens['referee']}", follow_redirects=False).headers["location"]
    gzip = {"Accept-Encoding": "gzip"}
    answers, wanted = {}, [page]
    for path in wanted:
        assert not urlsplit(path).netloc, f"{path} is on another host"
        answer = client.get(path, headers=gzip).raise_for_status()
        answers[path] = answer
        wanted += {urljoin(path, name) for name in _named_in(answer)}.difference(wanted)
    sizes = {path: _on_the_wire(answer) for path, answer in answers.items()}
    return sizes | {f"{page}/events": _first_update(client, page, answers[page].text, gzip)}
