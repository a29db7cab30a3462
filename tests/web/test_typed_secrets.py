"""A briefing, a note or a remark that names a hidden ship."""

from random import Random

import pytest

from app.engine.battle.hidden_names import HiddenNames
from tests.engine.shipyard.test_arrivals import SQUADRON, entries
from tests.support.thorough import further
from tests.web.twins import Twin


@pytest.mark.parametrize("scenario", [further("ft-boarding"), "terra-boarding"])
def test_other_sides_read_none_of_them_until_it_is_revealed(app, store, scenario):
    twins, seen = (Twin(app, store, scenario), Twin(app, store, scenario)), []
    for twin, name in zip(twins, ("Nemesis", "Phantom"), strict=True):
        twin.let_in("referee")
        twin.do("correct_unit", unit="u7", name=name)
        twin.do("set_scenario", briefing=f"Hold the line. The {name} has the gold! Good luck.")
        twin.do("start")
        twin.do("note", text="Tea at eight")
        remark = {"text": f"{name} is next"}
        url = f"/games/{twin.id}/log?line={twin.view.version}_0"
        assert twin.clients["referee"].post(url, data=remark).is_success
        twin.do("note", text=f"{name.lower()} is slow")
        twin.do("undo")
        twin.do("redo")
        assert f"{name} is next" in twin.read("patrol", "/GAME/log")
        twin.do("hide", unit="u7")
        twin.do("correct_unit", unit="u1", hull_left=2, reason=f"rammed by {name.upper()}")
        briefing = twin.read("patrol", "/GAME?panel=briefing")
        seen.append([twin.now(Random(1)), twin.past(), twin.exports(), briefing])
    assert seen[0] == seen[1]
    assert "nemesis" not in str(seen[0]).lower()
    assert "Tea at eight" in str(seen[0])

    twin, owner = twins[0], twins[0].view.state.sides[1].id
    twin.let_in(owner)

    def briefing(who):
        return twin.clients[who].get(f"/api/v1/games/{twin.id}").json()["state"]["briefing"]

    assert briefing("patrol") == briefing("spectator") == "Hold the line. Good luck."
    assert "The Nemesis has the gold!" in briefing(owner)
    assert "nemesis is slow" in twin.read(owner, "/GAME/log")
    page = twin.read("referee", "/GAME?panel=briefing")
    assert "Sentences that name Nemesis are left out" in page
    assert "Kept from the sides that cannot see Nemesis" in page
    twin.do("hide", unit="u7", hidden=False)
    assert "Nemesis" in briefing("patrol")
    assert "nemesis is slow" in twin.read("patrol", "/GAME/log")


@pytest.mark.parametrize(
    ("hidden", "text", "read"),
    [
        ("Mule", "Mule 2 leads. Mule follows. Mules are slow.", "Mule 2 leads. Mules are slow."),
        ("Mule 2", "Mule 2 leads.", "Mule 2 leads."),
        ("St. Elmo", "Run. Then St. Elmo fires. Hide.", "Run. Hide."),
        ("Fool's Gold (II)", "Go. “Find FOOL’S\nGOLD (ii).” Stop.", "Go. Stop."),
        ("Wolf", "Go. Wolf’s near.\n\nStop.\nWolf\nEnd", "Go.\n\nStop.\nEnd"),
        ("Wolf", "Wolf at 3.5 MU", ""),
        ("Éclair", "Go. ECLAIR is near. Éclair too. Stop.", "Go. Stop."),
        ("İzmir", "İzmir waits. Stop.", "Stop."),
        ("K-9", "Go. Then k-9 fires.", "Go."),
        ("C++ [*]", "Go. C++ [*] is near. C is not.", "Go. C is not."),
        ("A", "A prize scores double.", "A prize scores double."),
        ("2", "Hold until round 2 ends.", "Hold until round 2 ends."),
        ("The", "The Patrol wins.", "The Patrol wins."),
        ("", "A frigate is near.", "A frigate is near."),
    ],
)
def test_whole_sentences_go_and_leave_no_gap(app, store, hidden, text, read):
    twin = Twin(app, store, "terra-boarding")
    twin.do("correct_unit", unit="u1", name="Mule 2")
    named = {"name": hidden} if hidden else {}
    twin.do("add_unit", seat="corsairs", design="frigate", hidden=True, **named)
    battle = store.open(twin.id).state
    unseen = {key for key, unit in battle.units.items() if unit.hidden}
    assert HiddenNames(battle, unseen).sentences_without(text) == read


def test_a_player_cannot_try_names_until_a_remark_vanishes_from_the_display(app, store):
    twin = Twin(app, store, "terra-boarding")
    twin.do("add_unit", seat="corsairs", design="frigate", hidden=True, name="Nemesis")
    twin.do("start")
    twin.do("note", text="Tea at eight")
    url = f"/games/{twin.id}/log?line={twin.view.version}_0"
    twin.clients["patrol"].post(url, data={"text": "Is it Nemesis"})
    for who in ("patrol", "spectator"):
        assert "Is it Nemesis" in twin.read(who, "/GAME/log")


def briefing_of(twin, who):
    return twin.clients[who].get(f"/api/v1/games/{twin.id}").json()["state"]["briefing"]


def test_in_set_up_a_briefing_reads_as_written_but_for_a_hidden_ship(app, store):
    twin = Twin(app, store, "terra-boarding")
    written = twin.view.state.briefing
    assert "Red Tithe" in written
    assert briefing_of(twin, "patrol") == briefing_of(twin, "spectator") == written
    twin.do("set_scenario", briefing="Take Red Tithe. Magpie lurks behind the moon.")
    twin.do("hide", unit="u6")
    assert briefing_of(twin, "patrol") == "Take Red Tithe."


@pytest.mark.parametrize("ships", [2, 3])
def test_a_brought_fleet_gives_away_no_name_in_set_up_and_no_ambush(app, store, ships):
    twin = Twin(app, store, "terra-boarding")
    twin.do("set_scenario", briefing="Fear Red Tithe. Gallowglass comes from the south.")
    twin.do("set_due", unit="u7", in_round=2, edge="south")
    design = entries(SQUADRON)[0]["design"]
    for names in (("Ash", "Elm", "Oak"), ("Yew", "Fir", "Bay")):
        fleet = [{"name": name, "design": design} for name in names[:ships]]
        twin.do("bring_fleet", seat="corsairs", ships=fleet, replace=True)
        assert briefing_of(twin, "spectator") == "Fear Red Tithe."
    twin.do("start")
    assert briefing_of(twin, "spectator") == "Fear Yew."
    assert ("Bay comes from the south" in twin.view.state.briefing) == (ships == 3)
