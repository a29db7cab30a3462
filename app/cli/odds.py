"""`starboard odds`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

import typer

from app.cli.attack_odds import attack
from app.cli.flags import fail
from app.engine.core.input_types import quoted
from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted, listed
from app.engine.odds import exact
from app.lab import answers, csv_rows, heat_maps
from app.lab.answers import Beams, Losses, Missions, Ohlson, Ratio, Ways
from app.lab.heat_maps import MEASURES, HeatMap
from app.lab.questions import (
    LARGEST_MAP,
    MISSION_SETTINGS,
    MOST_A_SIDE,
    MOST_BEAM_DICE,
    RULES_NAMES,
    WAY_NAMES,
    Assault,
    Boarding,
    MapQuestion,
    Question,
    Volley,
)
from app.lab.wording import percent

cli = typer.Typer(help="Exact odds of boarding actions and attacks.", rich_markup_mode=None)
cli.command()(attack)
Q = TypeVar("Q", bound=Question)
Text = str | None
"""Flags are taken as typed, so that they are read, and refused, just as the page and the API do."""


def _number(meaning: str) -> object:
    return typer.Option(metavar="N", help=meaning)


Rules = Annotated[Text, typer.Option(metavar="|".join(RULES_NAMES), help="Required.")]
Attackers = Annotated[Text, _number(f"Required: 1 to {MOST_A_SIDE}.")]
Defenders = Annotated[Text, _number(f"Required: 0 to {MOST_A_SIDE}.")]
Systems = Annotated[Text, _number("Ohlson: how many the defender will give up. Default: 0.")]
Way = Annotated[Text, typer.Option(metavar="|".join(WAY_NAMES), help="Ohlson: the way across.")]
Pds = Annotated[Text, _number("Ohlson: point-defence systems that fire on the way. Default: 0.")]
Teleporters = Annotated[Text, _number("Default: one for each attacker.")]
Damaged = Annotated[bool, typer.Option("--damaged", help="Missions: it is past its Threshold.")]
Setting = Annotated[
    list[str] | None, typer.Option(metavar="NAME=N", help="Missions: such as raid_difficulty=4.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]


@cli.command()
def boarding(
    context: typer.Context,
    rules: Rules = None,
    attackers: Attackers = None,
    defenders: Defenders = None,
    systems: Systems = None,
    way: Way = None,
    pds: Pds = None,
    teleporters: Teleporters = None,
    damaged: Damaged = False,
    setting: Setting = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """One boarding action."""
    asked = _read(Boarding, context)
    answer = answers.boarding(asked)
    rows = csv_rows.outcomes(asked.attackers, asked.defenders, **{asked.rules: answer})
    _print(context, answer, rows, _boarding_lines(asked, answer))


@cli.command()
def beams(
    context: typer.Context,
    dice: Annotated[Text, _number(f"Required: up to {MOST_BEAM_DICE}.")] = None,
    screen: Annotated[Text, typer.Option(metavar="0|1|2", help="Default: 0.")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """The damage of a volley of Full Thrust's beam dice."""
    asked = _read(Volley, context)
    answer = answers.beams(asked)
    _print(context, answer, csv_rows.beams(answer), _beam_lines(asked, answer))


@cli.command()
def ways(
    context: typer.Context,
    attackers: Attackers = None,
    defenders: Defenders = None,
    systems: Systems = None,
    pds: Pds = None,
    teleporters: Teleporters = None,
    teleporter_points: Annotated[Text, _number("The price of one. Default: 12.")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Ohlson's four ways across, by BFs delivered for their points."""
    answer = answers.ways(_read(Assault, context))
    _print(context, answer, csv_rows.ways(answer), _ways_lines(answer))


@cli.command("map")
def heat_map(
    context: typer.Context,
    rules: Rules = None,
    size: Annotated[Text, _number(f"The most on each side. Default: {LARGEST_MAP}.")] = None,
    systems: Systems = None,
    way: Way = None,
    pds: Pds = None,
    teleporters: Teleporters = None,
    damaged: Damaged = False,
    setting: Setting = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """A boarding system's chances for every pairing of attackers and defenders."""
    answer = heat_maps.heat_map(_read(MapQuestion, context))
    _print(context, answer, csv_rows.heat_maps(answer), _map_lines(answer))


def _read(question: type[Q], context: typer.Context) -> Q:
    flags = dict(context.params)
    if all([flags.pop("as_json"), flags.pop("as_csv")]):
        fail("Give --json or --csv, not both.")
    for written in flags.pop("setting", None) or ():
        name, _, value = (part.strip() for part in written.replace("-", "_").partition("="))
        if name.lower() not in MISSION_SETTINGS or not value:
            names = listed(MISSION_SETTINGS, "or")
            fail(f"A setting is NAME=N, not {quoted(written)}. NAME is {names}.")
        flags[name.lower()] = written.partition("=")[2]
    try:
        return question.read(flags)
    except Malformed as refusal:
        fail(str(refusal))


def _print(
    context: typer.Context, answer: Frozen, rows: csv_rows.Rows, lines: Iterable[str]
) -> None:
    if context.params["as_json"]:
        typer.echo(answer.model_dump_json())
    else:
        typer.echo(
            "\n".join(csv_rows.as_csv(rows).splitlines() if context.params["as_csv"] else lines)
        )


def _table(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _lost(losses: Losses) -> str:
    return f"{losses.attackers:.2f} attackers and {losses.defenders:.2f} defenders"


def _boarding_lines(asked: Boarding, answer: Ratio | Missions | Ohlson) -> Iterator[str]:
    yield f"{RULES_NAMES[asked.rules]}, {asked.attackers} against {asked.defenders}\n"
    if isinstance(answer, Ratio):
        yield from _ratio_lines(answer)
    elif isinstance(answer, Missions):
        rows = (
            (name.capitalize(), percent(getattr(answer, name)), *(f"{n:.2f}" for _, n in lost))
            for name, lost in answer.losses.items()
        )
        yield from _table([("Mission", "Succeeds", "Attackers lost", "Defenders lost"), *rows])
    else:
        yield from _ohlson_lines(asked, answer)


def _ratio_lines(answer: Ratio) -> Iterator[str]:
    rows = (
        (
            f"{each.face}  {each.result}",
            each.attacker_losses,
            each.defender_losses,
            "taken" if each.captured else "1 Hull Point" if each.hull_damage else "-",
        )
        for each in answer.outcomes
    )
    yield from _table(
        [(f"d6{answer.modifier:+}", "Attackers lost", "Defenders lost", "Ship"), *rows]
    )
    yield f"\nTaken {percent(answer.capture, 1)}, taken or holed {percent(answer.harm, 1)}."
    yield f"Lost on average: {_lost(answer.losses)}."
    again = answer.persisting
    yield f"Boarding again every round: taken {percent(again.capture, 1)}."
    yield f"That lasts {again.mean_rounds:.2f} rounds on average."


def _ohlson_lines(asked: Boarding, answer: Ohlson) -> Iterator[str]:
    if asked.way != "aboard":
        yield f"{WAY_NAMES[asked.way]}: {answer.delivered:.2f} get aboard on average.\n"
    yield from _table(
        (name, percent(getattr(answer, ending), 1)) for ending, name in MEASURES["ohlson"].items()
    )
    yield f"\nMean rounds: {answer.mean_rounds:.2f}."
    yield f"Lost on average: {_lost(answer.losses)}."
    yield f"Systems given up on average: {answer.systems_given_up:.2f} of {asked.systems}."


def _beam_lines(asked: Volley, answer: Beams) -> Iterator[str]:
    screens = f"level {asked.screen} screens" if asked.screen else "no screens"
    yield f"{counted(asked.dice, 'beam die', 'beam dice')} against {screens}"
    yield f"Mean damage: {answer.mean:.4f}\n"
    rows = (
        (damage, percent(chance, 2), percent(exact.at_least(answer.chances, damage), 2))
        for damage, chance in enumerate(answer.chances)
        if chance >= 0.00005
    )
    yield from _table([("Damage", "Exactly", "At least"), *rows])


def _ways_lines(answer: Ways) -> Iterator[str]:
    rows = (
        (
            WAY_NAMES[each.way],
            each.gear,
            each.points,
            f"{each.delivered:.2f}",
            f"{each.delivered_per_point:.3f}",
            percent(each.capture, 1),
        )
        for each in answer.ways
    )
    return _table([("Way", "Needs", "Points", "Delivered", "Per point", "Ship taken"), *rows])


def _map_lines(answer: HeatMap) -> Iterator[str]:
    for measure, rows in answer.chances.items():
        yield f"{MEASURES[answer.rules][measure]}, %: attackers down, defenders across"
        cells = ([n, *(percent(each)[:-1] for each in row)] for n, row in enumerate(rows, 1))
        yield from _table([["", *range(1, answer.size + 1)], *cells])
        yield ""
