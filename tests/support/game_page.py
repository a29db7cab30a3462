"""The game page without a browser: its controls, tapped as its scripts would tap them."""

import html
import json
import re
from html.parser import HTMLParser
from secrets import token_hex
from types import SimpleNamespace

from app.web.render.controls import OVERLAYS


def outbox(**tap):
    """What a page posts for one tap."""
    return {"taps": [{"key": token_hex(8), **tap}]}


def changed(choices, meaning, fields=()):
    clear = meaning.get("clear")
    after = {k: v for k, v in choices.items() if not (clear and k in OVERLAYS)}
    after = {"at": choices["at"]} if clear == "all" else after
    name, item = meaning.get("toggle") or meaning.get("append") or (meaning.get("drop"), None)
    if name:
        items = [each.strip() for each in choices.get(name, "").split(",") if each.strip()]
        if "toggle" in meaning and item in items:
            items.remove(item)
        else:
            items = items[:-1] if item is None else [*items, item]
        after[name] = ", ".join(items) or ","
    made = meaning.get("set", {}) | dict(fields)
    return after | {name: "" if value is None else str(value) for name, value in made.items()}


class Control(SimpleNamespace):
    @property
    def gives_a_command(self):
        return bool(self.meaning.keys() & {"command", "action", "arrange"})


class Controls(HTMLParser):
    """Every control on a page, with its form's fields."""

    def __init__(self, text):
        super().__init__()
        self.found, self.tags, self._form, self._select = [], set(), None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        attributes, fields = dict(attributes), {}
        self.tags |= {tag, *attributes}
        if tag == "form":
            self._form = fields
        if "name" in attributes and tag != "meta":
            holder = fields if self._form is None else self._form
            holder[attributes["name"]] = attributes.get("value")
            self._select = (holder, attributes["name"])
        if tag == "option" and "value" in attributes:
            self._select[0][self._select[1]] = attributes["value"]
        if "data-tap" in attributes and "disabled" not in attributes:
            self.found.append(Control(meaning=json.loads(attributes["data-tap"]), fields=fields))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


class GamePage:
    """Each tap gives its status, and as `text` its refusal and then the page as it now is."""

    def __init__(self, client, url):
        self.client, self.url, self.choices = client, url, {}
        self._html = None

    @property
    def html(self):
        self._html = self._html or self.client.get(self.url, params=self.choices).text
        return self._html

    def _data(self, name):
        return json.loads(html.unescape(re.search(f"data-{name}='([^']*)'", self.html)[1]))

    @property
    def start(self):
        return self._data("start")

    def controls(self, whole=False):
        text = self.html
        return Controls(text if whole else text[text.index("<main") : text.index("</main>")]).found

    def tap(self, then=None, **tap):
        answer = self.client.post(f"{self.url}/taps", json=outbox(**tap))
        if answer.status_code == 200 and then is not None:
            self.choices = then
        self._html = None
        told = answer.json() if answer.status_code != 404 else {}
        notices = "".join(told.get("answers", {}).values())
        return SimpleNamespace(status_code=answer.status_code, text=notices + self.html)

    def do(self, kind, **fields):
        return self.tap(command={"type": kind, **fields})

    def arrange(self, kind, **fields):
        return self.tap(arrange={"type": kind, **fields})

    def press(self, control, typed=""):
        state, at, meaning = self._data("state"), self.start["at"], control.meaning
        own = self.choices if self.choices.get("at") == at else {}
        before = state["shown"] | {k: v for k, v in self.choices.items() if k in OVERLAYS}
        if own.get("unit", "") in ("", state["shown"].get("unit", own.get("unit"))):
            before |= own
        before["at"] = at
        fields = [(name, value or typed) for name, value in control.fields.items()]
        if not control.gives_a_command:
            self.choices = changed(before, meaning, fields)
            answer = self.client.get(self.url, params=self.choices)
            self._html = answer.text
            return answer
        given = {k: meaning[k] for k in ("command", "action", "arrange", "bound") if k in meaning}
        about = {"panel": state["panel"], "choices": before, "at": at, "fields": fields}
        return self.tap(changed(before, meaning), **given, **about)
