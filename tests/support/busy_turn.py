"""The arrivals and the Fire step of a busy turn of `ft-fleet-action`, by tape with real dice.

A script is played through the API first. It is then tapped in on a tablet, guided or by results,
with the same dice, and must leave the same sheets.
"""

import re
from random import Random
from typing import NamedTuple

from tests.support.api_game import ApiGame

ATTACKS = 31


class Attack(NamedTuple):
    unit: dict
    target: dict
    range: int
    arc: str
    damage: int
    past_armour: int
    first: dict
    """The answer for its first handful."""


class Script:
    """`phase` is "arrivals" or "fire"."""

    def __init__(self, client, phase, seed):
        self.client, self.phase, self.seed = client, phase, seed
        self.attacks, self.engagements, self.checks = [], [], 0
        game = self.new_game()
        self.before = game.view()
        self.after = (self._fire if phase == "fire" else self._arrive)(game, self.before)
        self._log = whole_log(game)

    def new_game(self):
        """Before arrivals, every fighter group and every salvo of missiles is launched."""
        game = ApiGame(self.client, "ft-fleet-action", dice="real")
        carriers = {}
        for unit in game.view()["state"]["units"] if self.phase == "arrivals" else ():
            if unit["kind"] == "group" and unit["role"] != "shuttle":
                carriers.setdefault(unit["carrier"], []).append({"group": unit["id"]})
        for carrier, groups in carriers.items():
            game.do("order", unit=carrier, launch=groups)
        game.do("done")
        view = game.do("order_of_play", order=["dominion"])
        while view["phase"] != self.phase:
            offered = (offer["command"] for offer in view["offers"])
            salvos = [c for c in offered if c["type"] == "launch" and not c.get("marines")]
            wanted = salvos and self.phase == "arrivals"
            view = game.send(salvos[0]).json() if wanted else game.do("done")
        return game

    def _random(self, *about):
        return Random(repr((self.seed, *about)))

    def answer(self, question):
        """The same whenever that question is asked."""
        random, roll = self._random(question["id"].partition("/")[2]), question["roll"]
        if not roll:
            ids = [option["id"] for option in question["options"]]
            return {
                "option": "none" if "none" in ids and random.random() < 0.25 else random.choice(ids)
            }
        random = self._random(question["id"].partition("/")[2], roll["title"])
        faces = [random.randint(1, 6) for _ in range(roll["count"])]
        if not (roll["scores"] or roll["target"]):
            return {"dice": faces}
        if not roll["scores"]:
            bonus = sum(modifier["amount"] for modifier in roll["modifiers"])
            trials = roll["trials"] or [{"id": "", "bonus": 0}] * len(faces)
            sign, target = -1 if roll["low"] else 1, roll["target"]["amount"]
            passed = [
                trial["id"]
                for trial, face in zip(trials, faces, strict=True)
                if sign * (face - target) + bonus + trial["bonus"] >= 0
            ]
            if roll["trials"]:
                return {"picked": passed}
            return {"score": len(passed)} if faces[1:] else {"dice": faces, "shown": len(passed)}
        score, extra, again = sum(roll["scores"][face - 1] for face in faces), 0, faces.count(6)
        if not (faces[1:] or roll["again"]):
            return {"dice": faces, "shown": score}
        while again and roll["again"]:
            face = random.randint(1, 6)
            extra, again = extra + roll["again"][face - 1], again - (face < 6)
        return {"score": score, "extra": extra} if roll["extra"] else {"score": score + extra}

    def _settle(self, game, view):
        """Answers every question. Gives the view, and the penetrating damage that was rolled."""
        penetrating = 0
        while view["questions"]:
            question = view["questions"][0]
            answer = self.answer(question)
            answer.pop("shown", None)
            self.checks += question["rule"] == "ft.threshold" and "picked" in answer
            penetrating += answer.get("extra", 0)
            view = game.do("answer", question=question["id"], **answer)
        return view, penetrating

    def _foe(self, view, unit):
        ships = (each for each in view["state"]["units"] if each["kind"] == "ship")
        foes = [each for each in ships if each["side"] != unit["side"] and each["hull_left"]]
        return self._random(unit["id"]).choice(foes)

    def _fire(self, game, view):
        """Each ship fires all that bears, at the first range drawn at which anything does."""
        while len(self.attacks) < ATTACKS:
            unit = piece(view, view["offers"][0]["unit"])
            target, random = self._foe(view, unit), self._random(unit["id"], "tape")
            arc, ranges = random.choice(["F", "FP", "FS"]), random.sample([6, 12, 18, 24], 4)
            for far in ranges:
                shot = {"unit": unit["id"], "target": target["id"], "range": far, "arc": arc}
                if (sent := game.send({"type": "fire", "finish": True, **shot})).is_success:
                    break
            assert sent.is_success, sent.text
            first = self.answer(sent.json()["questions"][0])
            view, penetrating = self._settle(game, sent.json())
            left = piece(view, target["id"])
            armour, hull = (target[k] - left[k] for k in ("armour_left", "hull_left"))
            past = hull if left["armour_left"] else min(penetrating, hull) if armour else 0
            self.attacks.append(Attack(unit, target, far, arc, armour + hull, past, first))
        return game.do("done")

    def _arrive(self, game, view):
        """Every group that can attack a ship does. Point defence is as the app suggests."""
        view, _ = self._settle(game, view)
        for unit in view["state"]["units"]:
            if unit["kind"] == "group" and unit["flying"] and unit["role"] != "interceptor":
                self.engagements.append((unit, target := self._foe(view, unit)))
                view = game.do("engage", unit=unit["id"], target=target["id"])
        while view["phase"] == "arrivals":
            view, _ = self._settle(game, game.do("done"))
        return view

    def damage_by(self, attacker):
        strikes = (each for each in self._log if each["kind"] == "strike")
        return sum(each["amounts"]["damage"] for each in strikes if attacker in each["units"])

    @property
    def marks(self):
        """On paper: each box of armour, hull or endurance, and each system or craft lost."""
        marks = 0
        for was, now in zip(sheets(self.before), sheets(self.after), strict=True):
            marks += sum(a - b for a, b in zip(was.boxes, now.boxes, strict=True))
            marks += sum(a != b for a, b in zip(was.systems, now.systems, strict=True))
        return marks


class Sheet(NamedTuple):
    name: str
    boxes: list[int]
    systems: list[tuple[str, int]]


def sheets(view):
    return [
        Sheet(
            unit["name"],
            [unit.get(name, 0) for name in ("armour_left", "hull_left", "endurance")],
            [(each["condition"], each["hits"]) for each in unit.get("systems", {}).values()],
        )
        for unit in view["state"]["units"]
    ]


def piece(view, key):
    return next(each for each in view["state"]["units"] if each["id"] == key)


def whole_log(game):
    entries = []
    while page := game.get("/log", after=entries[-1]["version"] if entries else 0).json()[
        "entries"
    ]:
        entries += page
    return entries


class Replay:
    """Taps a script in on the referee's tablet."""

    def __init__(self, script, tablet, by_results):
        self.script, self.t, self.by_results = script, tablet, by_results
        self.game = script.new_game()
        tablet.page.goto(f"/join/{self.game.tokens['referee']}")
        self.panel = tablet.page.locator(".desk .panel")

    def count(self):
        """The taps, and how many of them needed a scroll first."""
        t, script = self.t, self.script
        taps, scrolls = t.taps, t.scrolls
        (self._fire if script.phase == "fire" else self._arrive)()
        assert sheets(self.game.view()) == sheets(script.after)
        return t.taps - taps, t.scrolls - scrolls

    def _key(self, keys, total, part=0):
        for row, number in (("part", part), ("total", total)) if part else (("total", total),):
            key = keys.locator(f".{row} button").get_by_text(str(number), exact=True)
            while not key.count():
                self.t.touch(keys.locator(f".{row} .turn", has_text="+").first)
            self.t.touch(key)

    def _give(self, question):
        t, answer, roll = self.t, self.script.answer(question), question["roll"]
        attacker = roll["unit"] if roll else ""
        whole = self.panel.locator(f'[id="keys-result-{attacker}"]')
        if self.by_results and whole.count():
            self._key(whole, self.script.damage_by(attacker))
        elif "option" in answer:
            place = [option["id"] for option in question["options"]].index(answer["option"])
            t.touch(self.panel.locator(".options button").nth(place))
        elif "picked" in answer:
            for place, trial in enumerate(roll["trials"]):
                if trial["id"] in answer["picked"]:
                    t.touch(self.panel.locator(".picks button").nth(place))
            t.touch(self.panel.locator(".foot button").last)
        elif "dice" in answer:
            t.roll(*answer["dice"])
        else:
            self._score(answer)

    def _score(self, answer):
        extra = answer.get("extra", 0)
        total = answer.get("score", answer.get("shown")) + extra
        keys = self.panel.locator('[id^="keys-score"]')
        self._key(keys, total, extra if keys.locator(".part").count() else 0)

    def _settle(self):
        while (view := self.game.view())["questions"]:
            self._give(view["questions"][0])
        return view

    def _turn_to(self, unit):
        if unit["name"] not in self.panel.locator("h1").inner_text():
            self.t.tap(unit["name"], within="nav")

    def _target(self, target):
        self.t.touch(self.panel.locator(".targets button", has_text=target["name"]).first)

    def _fire(self):
        for attack in self.script.attacks:
            self._turn_to(attack.unit)
            if self.by_results and not attack.damage:
                self.t.tap("Fired: no damage")
                continue
            self._target(attack.target)
            if self.by_results:
                self._key(self.panel.locator("#keys-result"), attack.damage, attack.past_armour)
            else:
                self._aim(attack)
            if piece(self._settle(), attack.unit["id"])["activity"] == "waiting":
                self.t.tap("is done")  # It could still teleport.
        everyone = self.panel.get_by_role("button", name="Everyone")
        while self.game.view()["phase"] == "fire":
            self.t.tap(
                re.compile(
                    "Everyone: no more fire" if everyone.count() else "no more fire|holds fire"
                )
            )

    def _aim(self, attack):
        bands = self.panel.locator('.wanted[aria-label="Range"] button')
        if labels := bands.all_inner_texts():
            edges = [float(label.split("–")[-1]) for label in labels]
            self.t.touch(bands.nth(sum(edge < attack.range for edge in edges)))
        if self.panel.locator('.wanted[aria-label="Arc"]').count():
            self.t.pick("Arc", f"{attack.arc},")
        if self.panel.locator("#keys-score").count():
            self._score(attack.first)
        else:
            self.t.tap("Fire all")

    def _arrive(self):
        self._settle()
        for group, target in self.script.engagements:
            self._turn_to(group)
            self._target(target)
        while self._settle()["phase"] == "arrivals":
            self.t.touch(self.panel.locator(".foot button").first)
