"""Facts say who acted on whom, whether a rule said so or an upgrade worked it out.

`reports-1` has more archives of format 1, with closed sheets, voids, requests and open actions, and
`outline` of each viewer's report as the Starboard that wrote them gave it.
"""

import gzip
import json
from io import BytesIO
from random import Random

import pytest

from app.engine.actions.facts import Fact
from app.engine.actions.views import see_fact
from app.engine.core.position import REFEREE, SPECTATOR
from app.engine.core.words import Mention, mentions
from app.games.archives.importing import import_archive
from app.games.review.report import Report
from app.games.review.viewing import Review
from app.storage.upgrading import upgrade_archive
from tests.recorded.record import HERE
from tests.support.random_play import Sitting, pick
from tests.support.thorough import further, seeds

REPORTS = json.loads(gzip.decompress((HERE / "reports-1" / "reports.json.gz").read_bytes()))


def outline(report):
    def addresses(lines):
        return [str(line.address) for line in lines]

    return {
        "records": [
            [*each.unit, dict(each.tally)] for fleet in report.fleets for each in fleet.records
        ],
        "turning": [[each.title, *addresses(each.lines)] for each in report.turning_points],
        "boardings": [[*each.ship, *addresses(each.lines)] for each in report.boardings],
    }


def imported(store, name):
    archive = gzip.decompress((HERE / f"{name}.starboard.json.gz").read_bytes())
    return Sitting.of(store, import_archive(store.database, BytesIO(archive)))


@pytest.mark.parametrize("name", REPORTS)
def test_a_game_of_format_1_has_the_report_that_it_had(store, name):
    game = imported(store, name).game
    viewers = [link.viewer for link in store.access.room(game.id).links]
    if any(unit.hidden for unit in game.state.units.values()):
        viewers = [REFEREE]  # What is hidden now is kept from the others' past, as it then was not.
    for viewer in viewers:
        report = outline(Report(Review(store, game, viewer)))
        assert report == REPORTS[name][viewer.seat or viewer.role]


def test_what_a_hidden_ship_did_is_credited_to_no_other(store):
    game = imported(store, "reports-1/terra-unfinished").game
    whole, seen = (
        {(*record.unit,): record.tally for fleet in report.fleets for record in fleet.records}
        for report in (Report(Review(store, game, viewer)) for viewer in (REFEREE, SPECTATOR))
    )
    assert whole["union", "Halberd", "u2", "U2"]["Kills"] == 1
    assert [unit for unit, tally in seen.items() if tally - whole[unit]] == []


NOT_IN_FORMAT_1 = {"terra.joint", "terra.transfer", "ft.jump", "ft.ram", "ft.roll"}


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("terra-boarding", {"boarding": "missions"}),
        ("terra-skirmish", {"table": "plotted"}),
        ("ft-boarding", {}),
        further("ft-fleet-action", {"free_fire": True}),
    ],
)
@pytest.mark.parametrize("seed", seeds(1, 6))
def test_the_upgrade_reads_a_sentence_as_its_rule_means_it(store, scenario, options, seed):
    """A sentence that is reworded to name its units in another order must be left out of this."""
    sitting, random = Sitting(store, scenario, seed=seed, **options), Random(seed)
    while not (view := sitting.view).finished and view.version < 450:
        sitting.send(pick(view, random)[1])
    said = [line.fact for line in Review(store, sitting.game, REFEREE).lines()]
    said = [fact for fact in said if NOT_IN_FORMAT_1.isdisjoint(fact.rules)]
    lines = [{"fact": each.model_dump(mode="json", exclude={"actor", "target"})} for each in said]
    upgrade_archive({"journal": [{"lines": lines}]}, 1, sitting.game.ruleset.id)
    assert [Fact.model_validate(line["fact"]) for line in lines] == said
    assert any(fact.actor and fact.target for fact in said)


@pytest.mark.parametrize("name", ["reports-1/terra-closed", "reports-1/ft-closed"])
def test_an_outsider_learns_of_no_actor_or_target_beyond_the_sentence(store, name):
    facts = [line.fact for line in Review(store, imported(store, name).game, REFEREE).lines()]
    seen = [each for fact in facts if (each := see_fact(fact, SPECTATOR, None))]
    assert any(fact.actor and fact.target for fact in seen)
    for fact in seen:
        assert {fact.actor, fact.target} <= {None, *mentions(fact.text)}


def test_a_stand_in_drops_the_target_that_its_sentence_leaves_out():
    ship, prey = Mention("red", "Burr", "u1", "R1"), Mention("blue", "Envoy", "u2", "B1")
    secret = Fact(
        round=1,
        phase="fire",
        kind="teleport",
        text=f"{ship} links to {prey}.",
        actor=ship,
        target=prey,
        audience=("red",),
        public=f"{ship} uses a teleporter.",
    )
    seen = see_fact(secret, SPECTATOR, None)
    assert (seen.actor, seen.target, "Envoy" in seen.model_dump_json()) == (ship, None, False)
