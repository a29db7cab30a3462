"""Making requests of one game on a real server, and noting each answer that is at fault."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from app.games.scenarios import SCENARIOS, options_of
from app.web.http.guard import STRICT
from tests.faults.asks import NOT_HTTP, Ask, Page, send, spoil
from tests.faults.oddities import meant, written
from tests.faults.routes import description, examples, operations, route_of
from tests.support.api_game import ApiGame
from tests.support.game_page import outbox

GAMES = list(product(("tape", "plotted"), ("terra-boarding", "ft-boarding")))
PAGE, DO = "GET /games/{game_id}", "POST /games/{game_id}/taps"
COMMANDS = "POST /api/v1/games/{game_id}/commands"
STORED = (
    *(f"SELECT * FROM {name}" for name in ("links", "holders", "annotations")),
    "SELECT * FROM games WHERE NOT coalesce(json_extract(synopsis, '$.captains'), false)",
    # The computer plays on by itself, so of its games only what play leaves alone is compared.
    "SELECT id, name, ruleset, scenario, seed, receipt, room, place FROM games",
)
PICKS = "anyway arc facing from last legs line link order panel party question range rule sheet tab"
PICKS += " target to unit piece part x y"


@cache
def _schema(model):
    return model.model_json_schema()


def _text(value):
    return value if isinstance(value, str) else written(value)


class Pest:
    """Somebody with every link to one game, who gets nearly everything slightly wrong."""

    def __init__(self, server, seed):
        self.server, self.random = server, Random(seed)
        self.table, self.scenario = GAMES[seed % len(GAMES)]
        self.ruleset = SCENARIOS[self.scenario][0]
        self.cookies = {who: f"{who}{seed}".ljust(43, "x") for who in ("referee", "seat", "other")}
        self.found = defaultdict(dict)
        """For each route, the latest request of each shape that a page has offered."""
        self.faults, self.statuses, self.commands = [], defaultdict(Counter), Counter()
        self.secrets = set(self.cookies.values())
        self._db = sqlite3.connect(server.database.path, isolation_level=None)
        self._begin()
        self._browse(Ask("GET", "/shipyard", (("ruleset", self.ruleset.id),)))
        offered = self.found["GET /shipyard/papers/{paper_id}"].values()
        self.papers = [ask.path.rpartition("/")[2] for ask in offered]
        self.ship_file = self._send(Ask("GET", f"/shipyard/papers/{self.papers[0]}/file")).body

    def close(self):
        self._db.close()

    def _begin(self):
        random = self.random
        options = {name: random.choice(o.values) for name, o in options_of(self.ruleset).items()}
        options |= {"table": self.table, "seed": random.randrange(1000)}
        game = ApiGame(self.server.client, self.scenario, **options)
        self.id, self.url, self.tokens = game.made["id"], game.url, {}
        self._look()
        self.play()
        self.archive = json.loads(self._send(Ask("GET", f"{self.url}/archive")).body)
        if random.random() < 0.25:  # One that is still being set up.
            made = self._send(Ask("POST", "/games", form=(("scenario", self.scenario),)))
            self.id = made.headers["location"].rpartition("/")[2]
            self.url = f"/api/v1/games/{self.id}"
            self._look()
            self._send(self._keyed({"type": "settings", "settings": {"table": self.table}}))
            self._look()
        for route in [route for route in self.found if "{game_id}" in route]:
            del self.found[route]
        self._browse(Ask("GET", f"/games/{self.id}"))

    def _look(self):
        """Catches up with whatever was accepted: it may have replaced a link, or ended the game."""
        query = "SELECT role, token FROM links, games WHERE game = ? AND games.id = game"
        rows = self._db.execute(f"{query} AND place != 'bin' ORDER BY links.id", [self.id])
        tokens = {role.replace("spectator", "other"): token for role, token in rows}
        if not tokens:
            return self._begin()
        if tokens != self.tokens:
            self.tokens = tokens
            coded = "SELECT code FROM links WHERE token = ?"
            (self.code,) = self._db.execute(coded, [tokens["other"]]).fetchone()
            self.secrets |= {self.code, *tokens.values()}
            for who, token in tokens.items():
                self._send(Ask("GET", f"/join/{token}"), who)
        self.seen = self._send(Ask("GET", self.url)).body
        self.view, self.stored = json.loads(self.seen), self._stored()
        if any(seat["captain"] for seat in self.view["state"]["seats"]):
            return self._begin()  # That game will now change by itself.
        return self._begin() if self.view["finished"] and self.random.random() < 0.2 else None

    def _stored(self):
        return [self._db.execute(query).fetchall() for query in STORED]

    def _dressed(self, ask, who):
        random = self.random
        headers = {
            "Cookie": f"starboard={self.cookies[who]}",
            "Authorization": f"Bearer {self.tokens.get(who)}",
            # As through a proxy, or the limit on wrong guesses would soon be all that answered.
            "X-Forwarded-For": f"visitor-{random.randrange(10**6)}",
        }
        return replace(ask, headers=headers | ask.headers)

    def _send(self, ask, who="referee"):
        return send(self.server.port, self._dressed(ask, who).on_the_wire(), ask.method)

    def _browse(self, ask):
        self._learn(ask, self._send(ask))

    def _learn(self, ask, answer):
        if "html" in answer.headers.get("content-type", ""):
            for each in Page(answer.body.decode(), ask.path).asks:
                fields = dict(each.form or ())
                names = re.findall(r'"type": ?"(\w+)"|"(\w+)":', self._meant(each))
                picks = sorted({p if p[0] in ("panel", "kind") else p[:1] for p in each.query})
                path = re.sub("[0-9a-f]{16}", "", each.path)
                verb = fields.get("kind"), re.sub(r"\d+", "", fields.get("do", "")).split()[:2]
                self.found[route_of(each)][str([path, names, picks, verb])] = each
                if each.path == "/shipyard/draft" and "kind" in fields:
                    # A script sends the same form as it is typed.
                    self.found["POST /shipyard/preview"][fields["kind"]] = replace(
                        each, path="/shipyard/preview"
                    )

    @staticmethod
    def _meant(ask):
        tap = ask.json["taps"][0] if ask.json else {}
        action = {"type": re.sub(r"[^a-z]", "", tap["action"])} if "action" in tap else {}
        return json.dumps(tap.get("command") or tap.get("arrange") or action)

    def _keyed(self, command):
        body = {"key": f"{self.random.random()}", "command": command}
        return Ask("POST", f"{self.url}/commands", json=body)

    def play(self):
        if offers := self.view.get("offers"):
            self._send(self._keyed(self.random.choice(offers)["command"]))
            self._look()

    def _likely(self):
        state = self.view["state"]
        units = [unit["id"] for unit in state["units"]] or ["u1"]
        ids = re.findall(r'"id":"([^"]+)"', self.seen.decode())
        seats = [unit[name] for unit in state["units"] for name in ("seat", "side")]
        return {
            "": [*ids, *units, "Name", "1"],
            **dict.fromkeys(("unit", "units", "target", "source", "sheet", "ship"), units),
            **dict.fromkeys(("seat", "side", "captor", "winners"), seats),
            **dict.fromkeys(("ruleset", "ruleset_id"), (self.ruleset.id,)),
            **dict.fromkeys(("paper_id", "using"), self.papers),
            **dict.fromkeys(("settings", "options"), (*self.ruleset.settings,)),
            **dict.fromkeys(("line", "after_line", "before_line"), ("1_0", "1")),
            "question": [question["id"] for question in self.view["questions"]],
            "game_id": [self.id],
            "token": [self.tokens["other"]],
            "code": [self.code],
            "scenario": [self.scenario],
            "order": ["P1+1", *seats],
            "legs": ["P90 2 S90"],
        }

    def described(self, route):
        operation, likely, random = operations()[route], self._likely(), self.random
        method, path = route.split()
        path = re.sub(r"{(\w+)}", lambda m: random.choice(likely.get(m[1], ["1"])), path)
        query = tuple(
            (
                each["name"],
                _text(meant(each["schema"], description(), likely, random, each["name"])),
            )
            for each in operation.get("parameters", ())
            if each["in"] == "query" and (each["required"] or random.random() < 0.3)
        )
        ask = Ask(method, path, query)
        for kind, content in operation.get("requestBody", {}).get("content", {}).items():
            body = meant(content["schema"], description(), likely, random)
            if kind == "application/json":
                return replace(ask, json=self.archive if path.endswith("/archives") else body)
            if kind == "application/octet-stream":
                return replace(ask, body=self.ship_file)
            ask = replace(ask, form=tuple((name, _text(value)) for name, value in body.items()))
        files = {"archives": json.dumps(self.archive).encode(), "fleet-file": self.ship_file}
        return replace(ask, file=files.get(path.rpartition("/")[2]))

    def commanded(self, route, kind=None):
        """A command from its model or from an offer, as the API takes it or as a form does."""
        random, offers = self.random, self.view["offers"]
        if kind is None and offers and random.random() < 0.3:
            command = dict(random.choice(offers)["command"])
        else:
            kind = kind or random.choice(list(self.ruleset.commands))
            schema = _schema(self.ruleset.commands[kind])
            command = meant(schema, schema, self._likely(), random)
            command = {k: v for k, v in command.items() if k not in ("round", "step")}
            command["overrule"] = random.random() < 0.5
        self.commands[command["type"]] += 1
        if route == COMMANDS:
            return self._keyed(command)
        plain = [k for k, v in command.items() if k != "type" and not isinstance(v, dict | list)]
        typed = [(f"f.{k}", _text(command.pop(k))) for k in plain if random.random() < 0.5]
        body = outbox(command=command, fields=list(map(list, typed)))
        return Ask("POST", f"/games/{self.id}/taps", json=body)

    def ask_for(self, route):
        random, found = self.random, list(self.found[route].values())
        if route == COMMANDS or (route == DO and not (found and random.random() < 0.6)):
            return self.commanded(route)
        ask = self.described(route)
        ask = random.choice(
            found if found and random.random() < 0.7 else [ask, *examples(route, ask.path)]
        )
        if route == DO and ask.json and ask.json.get("taps"):
            fresh = [tap | {"key": f"{random.random()}"} for tap in ask.json["taps"]]
            ask = replace(ask, json=ask.json | {"taps": fresh})
        if route == PAGE:
            words = [*self._likely()[""], "3,4", "w1:1"]
            more = [(name, random.choice(words)) for name in random.sample(PICKS.split(), 2)]
            query = [(name, value) for name, value in ask.query if name != "at"]
            now = f"{self.view['round']}.{self.view['state'].get('step')}"
            ask = replace(ask, query=(*query, *more[: random.randrange(3)], ("at", now)))
        return ask

    def pester(self, route, ask, spoils=0, learn=False):
        who = self.random.choice(["referee"] * 8 + [*self.tokens]) if spoils else "referee"
        ask = self._dressed(ask, who)
        for _ in range(spoils):
            ask = spoil(ask, self.random)
        answer = send(self.server.port, ask.on_the_wire(), ask.method)
        self.statuses[route][answer.status] += 1
        faults = ["it failed"] * (answer.status >= 500)
        policies = answer.headers.get_all("content-security-policy")
        # uvicorn's own refusal. The answer to a HEAD is read without its body.
        bare = answer.status == 400 and (answer.body == NOT_HTTP or ask.method == "HEAD")
        if policies != [STRICT["Content-Security-Policy"]] and not bare:
            faults.append("no policy")
        if answer.status >= 400:
            shown = self._send(Ask("GET", self.url)).body if ask.method == "POST" else self.seen
            faults += ["a game changed"] * ((self._stored(), shown) != (self.stored, self.seen))
        if faults:
            self.faults.append((*faults, answer.status, ask.on_the_wire()[:3000]))
        if learn:
            self._learn(ask, answer)
        if answer.status < 400 or faults:
            self._look()
