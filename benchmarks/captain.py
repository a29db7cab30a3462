"""How well and how fast the computer plays: python -m benchmarks.captain [--games N] [PART...]

strength: against random offers and against the plain captain, with sides swapped.
balance:  every built-in scenario between steady captains.
speed:    a seat of five ships giving orders, and taps in another game while captains think.
"""

import argparse
import itertools
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from app.engine.actions.answers import ready_answers
from app.engine.actions.questions import Action, Question
from app.engine.autoplay.playing import Match
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import done
from app.engine.captain.record import Captain
from app.games.captains.simulating import LOPSIDED, Tally, on_the_map, outcome_of, share_of
from app.games.scenarios import SCENARIOS
from app.rulesets import RULESETS
from benchmarks.audience import Audience, in_turns, slow
from benchmarks.hall import SETTINGS, Hall, at_random

TARGETS = {"random": 0.9, "plain": 0.7}
SHIPS, ORDER_SECONDS = 5, 1.5
TAPS, MOST_SLOWDOWN = 80, 1.25


def any_offer(known):
    free = {each.id for each in known.free}
    offers = [offer for offer in known.offers() if offer.unit in free]
    if not offers:
        return done(known.free[0], "")
    return Decision(known.pick(offers, repr(offers)).command, "")


def any_answer(known, question):
    asked = Question(key="", kind="choice", choice=question.choice)
    action = Action(id="", version=0, owner=None, actor="", command={}, questions=(asked,))
    answers = [answer for _, answer in ready_answers(action, asked)]
    return Decision(known.pick(answers, question.id).but(question=question.id), "")


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def against(scenario_id, opponent, number):
    """Each seed is played from both sides. Gives whether the captain won, and whether it drew."""
    ruleset, scenario = SCENARIOS[scenario_id]
    start = on_the_map(ruleset, scenario)
    ours = list(start.sides)[number % 2]
    other = ruleset.captains.plain if opponent == "plain" else Captain(any_offer, any_answer)
    captains = {side: other for side in start.sides if side != ours}
    winner = Match(ruleset, start, captains, number // 2).play().winner
    return winner == ours, winner is None


def strength(games, pool):
    heading("Scenario", "Against", "Games", "Wins", "Draws", "At least")
    for ruleset, (opponent, target) in itertools.product(RULESETS.values(), TARGETS.items()):
        first = next(iter(ruleset.scenarios))
        results = list(pool.map(against, [first] * games, [opponent] * games, range(games)))
        wins, draws = map(sum, zip(*results, strict=True))
        missed = wins < target * games
        share = share_of(wins, games) + " (missed)" * missed
        row(f"`{first}`", opponent, games, share, draws, f"{target:.0%}")
        yield missed


def between_captains(scenario_id, number):
    ruleset, scenario = SCENARIOS[scenario_id]
    boarded = set()

    def watch(seat, decision, facts):
        boarded.update(fact.kind for fact in facts if fact.kind in ("board", "fight"))

    match = Match(ruleset, on_the_map(ruleset, scenario), {}, f"0/{number}", watch=watch).play()
    for fault in match.faults:
        print(f"{scenario_id}, game {number}: {fault}", file=sys.stderr)
    return outcome_of(match), bool(boarded), sum(u.escaped for u in match.state.units.values())


def balance(games, pool):
    heading(
        *("Scenario", "Games", "Of those decided", "Draws", "Mean rounds"),
        *("Refused", "Unfinished", "Games with boarding", "Ships off the table, a game"),
    )
    for key, (_, scenario) in SCENARIOS.items():
        count = max(1, games // 4) if len(scenario.position.units) > 20 else games
        outcomes, boarded, left = zip(
            *pool.map(between_captains, [key] * count, range(count)), strict=True
        )
        tally = Tally(Tally.of(scenario.position).names, list(outcomes))
        decided = count - tally.draws
        lopsided = max(tally.wins.values()) > LOPSIDED * decided
        wins = ", ".join(f"{tally.names[s]} {share_of(n, decided)}" for s, n in tally.wins.items())
        row(
            *(f"`{key}`", count, wins + " (missed)" * lopsided, tally.draws),
            *(f"{tally.mean_rounds:.1f}", tally.faults, tally.unfinished),
            *(sum(boarded), f"{sum(left) / count:.1f}"),
        )
        yield lopsided or tally.faults or tally.unfinished


def seconds_for_orders(scenario_id):
    """For each seat in each of three rounds of a 40-ship game, scaled to five ships."""
    ruleset, scenario = SCENARIOS[scenario_id]
    step = "orders" if "orders" in ruleset.phases else "move"
    spent, ships = {}, {}

    def watch(seat, decision, facts):
        if moment[1] == step:
            key = moment[0], seat
            spent[key] = spent.get(key, 0) + time.perf_counter() - began
            ships.setdefault(key, set()).add(vars(decision.command).get("unit"))

    match = Match(ruleset, on_the_map(ruleset, scenario), {}, watch=watch, most_rounds=3)
    while not match.over:
        moment, began = (match.state.round, match.state.step), time.perf_counter()
        match.step()
    return [spent[key] * SHIPS / len(ships[key]) for key in spent]


def tap_times(setting, busy):
    """With `busy`, captains play every seat of a 40-ship game on the same server meanwhile."""
    with Hall() as hall:
        game, other = hall.game(setting), hall.game(setting, 2)
        scripts = hall.rehearse([game], at_random, TAPS)
        for seat in other.game.state.seats if busy else ():
            other.do("captain", seat=seat)
        server = hall.serve()

        def played():
            headers = {"Authorization": f"Bearer {other.link.token}"}
            return server.client.get(f"/api/v1/games/{other.id}", headers=headers).json()["version"]

        deadline = time.monotonic() + 60
        while busy and played() == other.game.version:
            assert time.monotonic() < deadline, "The captains never began."
            time.sleep(0.2)
        before = played()
        (times,) = in_turns([Audience(server, game)], scripts)
        return times, played() - before


def speed(games, pool):
    heading("Game", "Orders for five ships", "Tap, alone", "Tap, beside captains", "Their commands")
    for setting in (SETTINGS["terra"], SETTINGS["ft"]):
        orders = seconds_for_orders(setting.scenario)
        # In this order, a machine that drifts slows both alike.
        (first, _), (second, some), (third, more), (last, _) = (
            tap_times(setting, busy) for busy in (False, True, True, False)
        )
        alone, beside, commands = first + last, second + third, some + more
        late, slowed = (
            median(orders) > ORDER_SECONDS,
            median(beside) > MOST_SLOWDOWN * median(alone),
        )
        taps = [f"{median(each):.0f} ms, 95% in {slow(each):.0f}" for each in (alone, beside)]
        ordering = f"{median(orders):.2f} s, at most {max(orders):.2f}" + " (missed)" * late
        row(setting.heading, ordering, taps[0], taps[1] + " (missed)" * slowed, commands)
        yield late or slowed


PARTS = {"strength": strength, "balance": balance, "speed": speed}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--games", type=int, default=200, help="a quarter as many of 40 ships")
    parser.add_argument("--processes", type=int, default=1)
    asked = parser.parse_args()
    if set(asked.parts) - PARTS.keys() or min(asked.games, asked.processes) < 1:
        parser.error(f"The parts are {', '.join(PARTS)}, and numbers are 1 or more.")
    with ProcessPoolExecutor(asked.processes) as pool:
        missed = [each for name in asked.parts or PARTS for each in PARTS[name](asked.games, pool)]
    sys.exit(any(missed))


if __name__ == "__main__":
    main()
