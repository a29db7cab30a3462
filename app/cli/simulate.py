"""`starboard simulate`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from pydantic import Field

from app.cli.flags import fail
from app.cli.fleets import read_ship_file
from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import NUMBER, quoted
from app.engine.core.refusals import Refusal
from app.engine.core.words import counted, listed
from app.engine.ruleset import RuleSet
from app.engine.shipyard.documents import ScenarioDocument
from app.engine.shipyard.staging import Scenario, stage
from app.games.captains.simulating import MOST_GAMES, Tally, Trial, margin, on_the_map, play
from app.games.scenarios import SCENARIOS
from app.lab.questions import Question
from app.rulesets import RULESETS

Text = str | None


class Asked(Question):
    games: Annotated[int, Field(ge=1, le=MOST_GAMES), NUMBER] = 20
    seed: Annotated[int, NUMBER] = 0


def _find(name: str) -> tuple[RuleSet[BaseBattle], Scenario[BaseBattle]]:
    if name in SCENARIOS:
        return SCENARIOS[name]
    file, exists = Path(name), False
    with suppress(OSError):
        exists = file.exists()
    if not exists:
        fail(f"There is no scenario or file {quoted(name)}. Try {listed(SCENARIOS, 'or')}.")
    found = [
        (parsed.shipyard, document)
        for parsed in read_ship_file(file)
        for document in parsed.documents
        if isinstance(document, ScenarioDocument)
    ]
    if len(found) != 1:
        fail(f"{file.name} should hold one scenario, and has {len(found) or 'none'}.")
    shipyard, document = found[0]
    return RULESETS[shipyard.ruleset], stage(shipyard, document, "file")


def _as_json(tally: Tally) -> dict[str, object]:
    return {
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "mean_rounds": tally.mean_rounds,
        "margins": {side: round(margin(n, tally.games), 4) for side, n in tally.wins.items()},
        "unfinished": tally.unfinished,
        "refused": tally.faults,
    }


def _as_text(tally: Tally, name: str, word: str) -> str:
    width = max(len(row[0]) for row in tally.rows)
    lines = [f"{name}: {counted(tally.games, 'game')}, {tally.mean_rounds:.1f} {word}s on average"]
    lines += (f"  {side:{width}}  {count:5}  {share}" for side, count, share in tally.rows)
    lines += [f"Of the draws, {tally.unfinished} never ended."] if tally.unfinished else []
    return "\n".join([*lines, tally.verdict, "Margins are in points, at 95% confidence."])


def simulate(
    scenario: Annotated[str, typer.Argument(help="A built-in scenario's id, or a file.")],
    games: Annotated[Text, typer.Option(metavar="N", help="Default: 20.")] = None,
    seed: Annotated[Text, typer.Option(metavar="N", help="Default: 0.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Have computer captains play a scenario many times. Ctrl-C stops, with the results so far."""
    try:
        asked = Asked.read({"games": games, "seed": seed})
        ruleset, found = _find(scenario)
        start = on_the_map(ruleset, found)
        tally, quiet = Tally.of(start), not sys.stderr.isatty()
        bar = typer.progressbar(range(asked.games), file=sys.stderr, hidden=quiet)
        with suppress(KeyboardInterrupt), bar as numbers:
            for number in numbers:
                tally.outcomes.append(play(Trial(ruleset.id, start, f"{asked.seed}/{number}")))
    except Refusal as refusal:
        fail(refusal.sentence)
    text = _as_text(tally, found.name, start.terms.round)
    typer.echo(json.dumps(_as_json(tally)) if as_json else text)
