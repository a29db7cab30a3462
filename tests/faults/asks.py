"""A request as data: found on a page, spoiled, and sent byte for byte."""

import http.client
import json
import re
import socket
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from tests.faults.oddities import (
    ODD_TEXT,
    ODD_TYPES,
    WORST_TEXT,
    each_spoiled,
    spoiled,
    spoiled_bytes,
    spoiled_text,
    written,
)
from tests.support.game_page import changed, outbox

# fmt: off
HEADERS = [
    "Host", "Cookie", "Authorization", "Origin", "Sec-Fetch-Site", "X-Passcode", "Range",
    "HX-Request", "HX-Request-Type", "HX-Current-URL", "Accept", "Accept-Encoding", "If-Range",
    "If-None-Match", "If-Modified-Since", "Last-Event-ID", "X-Forwarded-For", "X-Forwarded-Proto",
    "Content-Encoding", "Upgrade",
]
# fmt: on
IN_UTF_7 = {"Content-Type": "multipart/form-data; boundary=edge; charset=utf-7"}
NOT_HTTP = b"Invalid HTTP request received."
"""uvicorn's own answer, which is the only one without the strict headers."""
SURROGATE_IN_UTF_7 = "+2AA-"
OPENINGS = {"Cookie": "starboard=", "Authorization": "Bearer ", "Range": "bytes=", "Host": "a:"}


def as_bytes(text):
    return text.encode(errors="surrogatepass")


def encoded(pairs):
    return "&".join(f"{quote(as_bytes(k))}={quote(as_bytes(v))}" for k, v in pairs)


@dataclass(frozen=True)
class Ask:
    method: str
    path: str
    query: tuple = ()
    form: tuple | None = None
    json: object = None
    file: bytes | None = None
    multipart: bool = False
    headers: dict = field(default_factory=dict)
    body: bytes | None = None
    """Sent in place of the form or the JSON."""
    tail: bytes = b""
    """Added to the address with no quoting."""

    def content(self):
        if self.json is not None:
            return "application/json", written(self.json).encode()
        if self.file is None and not self.multipart:
            return "application/x-www-form-urlencoded", encoded(self.form or ()).encode()
        parts = [(f'name="{name}"', as_bytes(value)) for name, value in self.form or ()]
        parts += [('name="file"; filename="ships.json"', self.file)] * (self.file is not None)
        opening = b"--edge\r\nContent-Disposition: form-data; %b\r\n\r\n%b\r\n"
        body = b"".join(opening % (as_bytes(about), value) for about, value in parts)
        return "multipart/form-data; boundary=edge", body + b"--edge--\r\n"

    def on_the_wire(self):
        kind, body = self.content()
        body = body if self.body is None else self.body
        target = quote(as_bytes(self.path)) + ("?" + encoded(self.query)) * bool(self.query)
        headers = {"Host": "127.0.0.1", "Content-Type": kind, "Content-Length": str(len(body))}
        lines = "".join(f"{name}: {value}\r\n" for name, value in (headers | self.headers).items())
        first = f"{self.method} {target}".encode() + self.tail + b" HTTP/1.1\r\n"
        return first + as_bytes(lines) + b"\r\n" + body


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def send(port, data, method="GET"):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        with suppress(ConnectionError):  # It may be refused before the whole of it is sent.
            connection.sendall(data)
        with http.client.HTTPResponse(connection, method=method) as answer:
            answer.begin()
            endless = "event-stream" in answer.headers.get("content-type", "")
            return Answer(answer.status, answer.headers, b"" if endless else answer.read())


def _spoiled_pairs(pairs, random):
    pairs, how = list(pairs), random.random()
    if not pairs or how < 0.04:
        return (*pairs, (random.choice(ODD_TEXT), random.choice(ODD_TEXT)))
    name, value = pairs[at := random.randrange(len(pairs))]
    if how < 0.82:
        pairs[at] = name, spoiled_text(value, random)
    elif how < 0.9:
        pairs[at] = spoiled_text(name, random), value
    elif how < 0.95:
        del pairs[at]
    else:
        pairs += [(name, value)] * random.choice([1, 1500 if len(value) < 20 else 2])
    return tuple(pairs)


def _spoiled_header(ask, random):
    name, value = random.choice(HEADERS), random.choice(ODD_TEXT)
    if name == "HX-Current-URL":
        value = f"http://a{ask.path}?{encoded(_spoiled_pairs(ask.query, random))}"
    value = OPENINGS.get(name, "") * (random.random() < 0.7) + value
    return replace(ask, headers=ask.headers | {name: value})


def spoil(ask, random):
    """One thing about it is wrong: mostly a value, and otherwise how it is sent."""
    if random.random() < 0.78:
        if ask.json is not None:
            return replace(ask, json=spoiled(ask.json, random))
        if ask.file is not None and random.random() < 0.7:
            return replace(ask, file=as_bytes(spoiled_text(ask.file.decode("latin-1"), random)))
        if ask.form and (not ask.query or random.random() < 0.75):
            return replace(ask, form=_spoiled_pairs(ask.form, random))
        if ask.query:
            return replace(ask, query=_spoiled_pairs(ask.query, random))
    match random.randrange(9):
        case 0:
            steps = ask.path.split("/")
            steps[random.randrange(1, len(steps))] = random.choice(ODD_TEXT)
            return replace(ask, path="/".join(steps))
        case 1:
            return replace(ask, method=random.choice(["GET", "POST", "HEAD", "PUT", "OPTIONS"]))
        case 2:
            return replace(ask, tail=random.choice([b"?\xff=\xfe", b"&%", b"/", b"?%ff", b"#\xe9"]))
        case 3 if ask.method == "POST":
            kind = random.choice(ODD_TYPES)
            headers = ask.headers | {"Content-Type": kind}
            return replace(ask, multipart="multipart" in kind, headers=headers)
        case 4 if ask.method == "POST":
            return replace(ask, body=spoiled_bytes(ask.content()[1], random))
        case 5 if ask.form:  # A file where text belongs, or text in a charset with surrogates.
            name, value = random.choice(ask.form)
            part = random.choice([(f'{name}"; filename="a', value), (name, SURROGATE_IN_UTF_7)])
            headers = ask.headers | IN_UTF_7
            return replace(ask, form=(*ask.form, part), multipart=True, headers=headers)
    return _spoiled_header(ask, random)


def each_field(ask):
    """For each field of a request: its name, and copies with each of the worst values in it."""

    def at(part, number):
        pairs = list(getattr(ask, part))
        for worst in WORST_TEXT:
            pairs[number] = pairs[number][0], worst
            yield replace(ask, **{part: tuple(pairs)})
        if part == "form":
            pairs[number] = pairs[number][0], SURROGATE_IN_UTF_7
            yield replace(ask, form=tuple(pairs), multipart=True, headers=ask.headers | IN_UTF_7)

    for part in ("query", "form"):
        for number, (name, _) in enumerate(getattr(ask, part) or ()):
            yield re.sub(r"\d+", "", name), at(part, number)
    for name, copies in each_spoiled(ask.json):
        yield name, (replace(ask, json=each) for each in copies)


def _to(method, url, **more):
    parts = urlsplit(url)
    return Ask(method, parts.path, tuple(parse_qsl(parts.query, keep_blank_values=True)), **more)


class Page(HTMLParser):
    """Every request that a page's links, buttons and forms can make."""

    def __init__(self, html, path):
        super().__init__()
        self.asks, self._path, self._form, self._menu = [], path, None, None
        self.feed(html)

    def _ask(self, tag, fields=()):
        url = next((tag[n] for n in ("hx-post", "hx-get", "action", "href") if tag.get(n)), "")
        url = url if url.startswith("/") else self._path + url
        if "data-tap" in tag:
            ask = self._tap(json.loads(tag["data-tap"]), fields)
        elif "hx-post" in tag or tag.get("method") == "post":
            ask = _to("POST", url, form=tuple(fields))
        else:
            ask = _to("GET", url)
            ask = replace(ask, query=(*ask.query, *fields))
        if tag.keys() & {"hx-post", "hx-get"}:
            ask = replace(ask, headers={"HX-Request": "true", "HX-Request-Type": "partial"})
        self.asks.append(ask)

    def _tap(self, meaning, fields):
        """A choice as the page that it leads to, and anything else as the outbox would send it."""
        shown = self._state["shown"] | {"at": self._start["at"]}
        if given := {k: meaning[k] for k in ("command", "action", "arrange") if k in meaning}:
            about = {
                "panel": self._state["panel"],
                "choices": shown,
                "fields": list(map(list, fields)),
            }
            return Ask("POST", f"{self._start['url']}/taps", json=outbox(**given, **about))
        return Ask("GET", self._start["url"], tuple(changed(shown, meaning, fields).items()))

    def handle_starttag(self, name, attributes):
        tag = {key: value or "" for key, value in attributes}
        if "data-start" in tag:
            self._start = json.loads(tag["data-start"])
        if "data-state" in tag:
            self._state = json.loads(tag["data-state"])
        if name == "form":
            self._form, self._fields, self._buttons = tag, [], [()]
        elif tag.keys() & {"hx-post", "hx-get", "data-tap"} or tag.get("href", "").startswith(
            ("/", "?")
        ):
            self._ask(tag)
        elif self._form is not None:
            self._field(name, tag)

    def _field(self, name, tag):
        value = tag.get("value", "")
        if name == "select":
            self._menu = tag.get("name")
            self._fields += [(self._menu, None)] * bool(self._menu)
        elif name == "option" and self._menu:
            if self._fields[-1][1] is None or "selected" in tag:
                self._fields[-1] = self._menu, value
        elif name == "button" and "name" in tag:
            self._buttons.append([(tag["name"], value)])
        elif name in ("input", "textarea") and "name" in tag and tag.get("type") != "file":
            sent = tag.get("type") not in ("radio", "checkbox") or "checked" in tag
            self._fields += [(tag["name"], value)] * sent

    def handle_endtag(self, name):
        if name == "select":
            self._menu = None
        if name == "form" and self._form is not None:
            fields = [(key, value or "") for key, value in self._fields]
            for button in self._buttons:
                self._ask(self._form, [*fields, *button])
            self._form = None
