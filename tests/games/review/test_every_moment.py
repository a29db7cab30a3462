"""Looking back shows what was shown, in the game itself and in any copy of it."""

import json
from random import Random

import pytest

from app.engine.core.refusals import Refusal
from app.games.archives.writing import write_archive
from app.games.review.viewing import Review
from app.games.views import see
from tests.games.test_any_command import any_command
from tests.support.random_play import pick

GAMES = [
    ("terra-boarding", {"dice": "real", "players": "propose"}),
    ("ft-boarding", {"sheets": "closed", "table": "plotted"}),
]


def views(evening, game):
    return [see(game, link.viewer).model_dump_json() for link in evening.links.values()]


def play_roughly(evening, random, taps):
    """Mostly offers, some from a seat, with undo, redo and the referee's oddest ideas between."""
    shown = {0: views(evening, evening.game)}
    seats = [link for link in evening.links.values() if link.viewer.seat]
    for tap in range(taps):
        roll, view = random.random(), evening.view
        try:
            if roll < 0.2 or view.finished:
                evening.do(random.choice(["undo", "undo", "redo"]))
            elif roll < 0.3:
                evening.send(any_command(evening.game, random))
            else:
                link = random.choice(seats) if roll < 0.45 else evening.link
                evening.store.command(link, f"tap{tap}", pick(view, random)[1])
        except Refusal:
            continue
        shown[evening.game.version] = views(evening, evening.game)
    return shown


@pytest.mark.parametrize(("scenario", "options"), GAMES)
def test_every_version_is_as_it_was_shown_and_an_imported_copy_is_the_same_game(
    club, scenario, options
):
    evening = club.begin(scenario, **options)
    shown = play_roughly(evening, Random(scenario), 100)
    assert list(shown) == list(range(evening.game.version + 1))
    assert any(entry["undone"] for entry in evening.entries())
    archive = evening.api("/archive").content
    copy = club.made_by(club.offer(archive))
    for each in (evening, copy):
        for version, live in shown.items():
            assert views(evening, club.store.at(each.game, version)) == live
    for who, link in evening.links.items():
        assert copy.entries(who) == evening.entries(who)
        assert link.token.encode() not in archive
        assert link.token != copy.links[who].token
        review = Review(club.store, evening.game, link.viewer)
        assert review.view_at(25).model_dump_json() in shown[25]
    assert json.loads(write_archive(club.store.database, copy.game)) == json.loads(archive)


def test_an_old_position_differs_from_todays_only_in_what_has_changed(club):
    evening = club.begin().do("correct_unit", unit="u1", hull_left=1)
    now, then = evening.game.state.units, club.store.at(evening.game, 0).state.units
    assert [key for key in now if now[key] != then[key]] == ["u1"]
    assert then["u1"].hull_left == then["u1"].hull_points


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_an_unfinished_game_plays_on_from_its_open_question_with_its_undo_and_redo(club, scenario):
    evening = club.begin(scenario, dice="real").play(25)
    while not evening.view.questions:
        evening.play(1)
    evening.play(1).do("undo")
    copy = club.made_by(club.offer(evening.api("/archive").content))
    assert copy.view.questions == evening.view.questions != ()
    for each in (evening, copy):
        each.do("redo").do("undo").do("undo").do("dice", dice="app")
        each.play_out(2)
    assert (copy.view, copy.entries()) == (evening.view, evening.entries())
