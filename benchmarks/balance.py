"""How close the built-in scenarios are: python -m benchmarks.balance [GAMES]

Tape mode has no positions, so the ranges here are assumed. The fleets close on the schedule below,
each range is up to 4″ off it, and the target is ahead half the time. Both sides play alike: shoot
at a salvo that has reached you, launch, board when the odds are good, then fire at a weak enemy.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from app.engine.core.refusals import Refusal
from app.engine.history.command_run import CommandRun
from app.games.scenarios import SCENARIOS, deployed

RANGES = {
    "terra-skirmish": (17, 9, 5),
    "terra-boarding": (4,),
    "terra-fleet-action": (22, 13, 7, 5),
}
CHANCE_ALONGSIDE = 0.4
"""Of reaching a chosen ship under way, once the fleets are within 5″. A stopped one is certain."""


class Duel:
    def __init__(self, scenario_id, boarding, seed):
        self.ruleset, scenario = SCENARIOS[scenario_id]
        self.random, self.ranges = Random(seed), RANGES[scenario_id]
        state = deployed(self.ruleset, scenario, {"boarding": boarding})
        self.play = CommandRun(
            self.ruleset, state, (), 1, lambda sides: self.random.randint(1, sides)
        )

    def do(self, kind, **fields):
        with suppress(Refusal):
            self.play.command(self.ruleset.read({"type": kind, **fields}), "referee")
        while self.play.actions:
            action = next(iter(self.play.actions.values()))
            question = action.questions[0]
            options = [option.id for option in question.choice.options]
            if "no" in options:
                salvo = self.play.state.salvos[question.choice.unit]
                options = (
                    ["no"] if self.distance() > salvo.speed * (salvo.moves + 1) else options[1:]
                )
            answer = {
                "question": action.question_id(question),
                "option": self.random.choice(options),
            }
            self.play.command(self.ruleset.read({"type": "answer", **answer}), "referee")

    def distance(self):
        return self.ranges[min(self.play.state.round, len(self.ranges)) - 1]

    def attack(self, unit):
        state, random, step = self.play.state, self.random, self.play.state.round
        enemies = [u for u in state.units.values() if u.side != unit.side and state.afloat(u)]
        enemies = [u for u in enemies if not u.captor]
        ships = [u for u in enemies if not u.is_wing]
        marks = [u for u in enemies if not u.objectives] or enemies
        acting = {"unit": unit.id, "round": step, "step": "attack"}
        for salvo in state.salvos.values():
            if salvo.arrived and salvo.target == unit.id:
                short = [{"weapon": key} for key, w in unit.weapons.items() if 0 < w.range <= 5]
                self.do("fire", target=salvo.id, shots=short, **acting)
        for key, weapon in unit.weapons.items():
            if weapon.is_launcher and ships:
                self.do("launch", weapon=key, target=random.choice(ships).id, arc="fore", **acting)
        if ships and unit.marines and self.distance() <= 5:
            self.board(unit, min(ships, key=lambda u: (not u.objectives, u.marines)), acting)
        if marks:
            target = min(random.sample(marks, min(2, len(marks))), key=lambda u: u.hull_left)
            distance = max(1, self.distance() + random.randint(-4, 4) - 4 * unit.is_wing)
            arc = random.choice(["fore"] * 3 + ["port", "starboard", "aft"])
            facing = random.choice(["fore", "side", "side", "aft"]) if step > 1 else "fore"
            self.do("fire", target=target.id, range=distance, arc=arc, facing=facing, **acting)
        self.do("done", **acting)

    def board(self, unit, target, acting):
        if unit.marines < target.marines or (
            target.thrust and self.random.random() > CHANCE_ALONGSIDE
        ):
            return
        party = {"target": target.id, "marines": unit.marines, "range": 1}
        if self.play.state.settings.boarding == "missions":
            aim = (
                {"mission": "raid", "objective": target.objectives[0]} if target.objectives else {}
            )
            party |= aim or {"mission": "capture" if target.past_threshold else "sabotage"}
        self.do("board", **party, **acting)

    def outcome(self):
        while not (state := self.play.state).result:
            if state.step == "attack":
                waiting = (u for u in state.units.values() if u.activity == "waiting")
                self.attack(next(unit for unit in waiting if unit.side == state.turn))
            else:
                self.do("initiative" if state.step == "initiative" else "done")
        return (state.result.winners[0] if len(state.result.winners) == 1 else "draw"), state.round


def main(games=400):
    for scenario_id in RANGES:
        for boarding in ("ratio", "missions"):
            count = games // 4 if "fleet" in scenario_id else games
            outcomes = [Duel(scenario_id, boarding, seed).outcome() for seed in range(count)]
            wins = sorted(Counter(winner for winner, _ in outcomes).items())
            shares = ", ".join(f"{side} {number / count:.0%}" for side, number in wins)
            rounds = sum(last for _, last in outcomes) / count
            print(
                f"{scenario_id}, {boarding}: {shares}; {rounds:.1f} rounds; {count} games",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
