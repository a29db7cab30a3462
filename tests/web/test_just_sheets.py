"""Who may do what with just the sheets, and what each of them is shown."""

from random import Random

import pytest
from fastapi.testclient import TestClient

from tests.rulesets.full_thrust.combat.test_own_weapons import own
from tests.rulesets.full_thrust.story import ship
from tests.support.api_game import ApiGame
from tests.support.game_page import GamePage
from tests.support.thorough import further
from tests.web.test_result_keys import page_of
from tests.web.twins import Twin

BOTH = pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])


class Table(ApiGame):
    """Two seats, `us` and `them`, and the first ship of each."""

    def __init__(self, client, scenario, **options):
        super().__init__(client, scenario, **{"play": "sheets", "seed": 1} | options)
        state = self.view()["state"]
        self.us, self.them = (seat["id"] for seat in state["seats"][:2])
        self.ours, self.theirs = (
            next(unit["id"] for unit in state["units"] if unit["seat"] == seat)
            for seat in (self.us, self.them)
        )

    def unit(self, key, who="referee"):
        return next(unit for unit in self.view(who)["state"]["units"] if unit["id"] == key)

    def hulls(self):
        return [self.unit(key)["hull_left"] for key in (self.ours, self.theirs)]

    def status(self, kind, **fields):
        return self.send({"type": kind, **fields}, self.us).status_code

    def log(self, who="referee"):
        return "\n".join(each["text"] for each in self.get("/log", who).json()["entries"])


@BOTH
def test_a_player_marks_only_their_own_ships_and_only_what_play_changes(client, scenario):
    game = Table(client, scenario)
    before = game.hulls()
    assert game.status("correct_unit", unit=game.ours, hull_left=before[0] - 1) == 200
    assert game.status("damage", target=game.ours, amount=0) == 200
    assert game.status("damage", unit=game.theirs, target=game.ours, amount=0) == 200
    assert game.status("damage", unit=game.ours, target=game.theirs, amount=0) == 200
    for kind, fields in (
        ("correct_unit", {"unit": game.theirs, "hull_left": 1}),
        ("correct_unit", {"unit": "nothing", "hull_left": 1}),
        ("correct_unit", {"unit": game.ours, "points": 1}),
        ("correct_unit", {"unit": game.ours, "seat": game.them}),
        ("correct_system", {"unit": game.ours}),
        ("skip_checks", {"unit": game.theirs}),
        ("damage", {"target": game.theirs, "amount": 1}),
        ("play", {"play": "guided"}),
        ("undo", {}),
    ):
        assert game.status(kind, **fields) == 403, (kind, fields)
    assert game.send({"type": "end_turn"}, "spectator").status_code == 403
    assert game.hulls() == [before[0] - 1, before[1]]
    assert "The referee" not in game.log()


@BOTH
def test_in_guided_play_a_player_marks_nothing(client, scenario):
    game = Table(client, scenario, play="guided")
    assert game.status("correct_unit", unit=game.ours, hull_left=1) == 403
    assert game.status("damage", target=game.ours, amount=1) == 403
    assert (game.status("take_back"), game.status("end_turn")) == (403, 409)


def test_the_target_cannot_spend_the_attackers_weapons_or_find_a_hidden_ship(client):
    game = Table(client, "ft-skirmish")
    attack = {"unit": game.theirs, "target": game.ours, "amount": 1}
    assert game.status("damage", **attack, spent=["s1"]) == 403
    game.do("hide", unit=game.theirs)
    hidden, absent = (
        game.send({"type": "damage", **attack, "unit": key}, game.us) for key in (game.theirs, "zz")
    )
    assert hidden.status_code == absent.status_code == 409
    assert hidden.text.replace(game.theirs, "zz") == absent.text


@BOTH
def test_a_player_takes_back_their_own_slips_and_nobody_elses(client, scenario):
    game = Table(client, scenario)
    ours, theirs = game.hulls()
    past_armour = {"through": 1} if scenario == "ft-skirmish" else {}
    game.do("damage", game.us, unit=game.ours, target=game.theirs, amount=1, **past_armour)
    game.do("correct_unit", game.us, unit=game.ours, hull_left=ours - 1)
    game.do("damage", game.them, unit=game.theirs, target=game.ours, amount=0)
    game.do("take_back", game.us)
    assert game.hulls() == [ours, theirs - 1]
    game.do("take_back", game.us)
    assert game.hulls() == [ours, theirs]
    assert game.status("take_back") == 409
    assert game.do("end_turn", game.them)["round"] == 2
    assert game.status("take_back") == 409
    assert game.do("take_back", game.them)["round"] == 1


def test_a_slip_that_calls_for_a_roll_is_taken_back_without_making_it(client):
    game = Table(client, "ft-skirmish", dice="real")
    before = game.hulls()
    game.do("damage", game.us, unit=game.ours, target=game.theirs, amount=15)
    assert [each["seat"] for each in game.view()["questions"]] == [game.them]
    assert game.send({"type": "take_back"}, game.them).status_code == 409
    game.do("take_back", game.us)
    assert (game.view()["questions"], game.hulls()) == ([], before)
    assert "Concord takes it back" in game.log(game.them)


def test_taking_back_an_open_roll_gets_nobody_new_dice(client):
    game = Table(client, "terra-skirmish", dice="real")
    game.do("initiative", game.us)
    ours = next(each["id"] for each in game.view()["questions"] if each["seat"] == game.us)
    game.do("answer", game.us, question=ours, dice=[1])
    game.do("take_back", game.us)
    game.do("initiative", game.us)
    assert [each["seat"] for each in game.view()["questions"]] == [game.them]


@BOTH
def test_two_players_who_end_the_same_turn_end_it_once(client, scenario):
    game = Table(client, scenario)
    end = game.view(game.us)["offers"][0]["command"]
    assert [game.send(end, who).status_code for who in (game.us, game.them)] == [200, 409]
    assert game.view()["round"] == 2


def test_a_roll_can_be_left_to_the_app_by_another_player_only_once_the_turn_is_ending(client):
    game = Table(client, "terra-skirmish", dice="real")
    game.do("initiative", game.us)
    question = next(q["id"] for q in game.view()["questions"] if q["seat"] == game.them)
    assert game.status("answer", question=question, roll=True) == 403
    game.do("end_turn", game.us)
    assert game.status("answer", question=question, dice=[1]) == 403
    assert game.status("answer", question=question, roll=True) == 200


def test_an_order_is_unseen_until_all_are_revealed_and_that_cannot_be_taken_back(client):
    game = Table(client, "ft-skirmish")
    game.do("order", game.us, unit=game.ours, order="P1")
    game.do("done", game.us, seat=game.us)
    assert game.unit(game.ours, game.us)["order"]["helm"] == "P1"
    for who in (game.them, "spectator", "referee"):
        assert game.unit(game.ours, who)["order"] is None
        assert "P1" not in game.log(who)
    assert game.send({"type": "reveal_orders"}, game.them).status_code == 409
    game.do("done", game.them, seat=game.them)
    game.do("reveal_orders", game.us)
    assert "P1" in game.log(game.them)
    assert game.status("take_back") == 409


@BOTH
def test_a_closed_sheet_tells_nothing_of_its_marks(client, scenario):
    game = Table(client, scenario, sheets="closed")

    def outside():
        return [(game.view(who)["state"], game.log(who)) for who in (game.them, "spectator")]

    before = outside()
    game.do("correct_unit", game.us, unit=game.ours, hull_left=1)
    assert game.unit(game.ours, game.us)["checks_due"] > 0
    game.do("skip_checks", game.us, unit=game.ours)
    game.do("take_back", game.us)
    assert outside() == before


@BOTH
def test_a_game_is_won_reported_and_archived(client, scenario):
    game = Table(client, scenario)
    lost = game.hulls()[0] - 1
    game.do("correct_unit", game.us, unit=game.ours, hull_left=1)
    for unit in game.view()["state"]["units"]:
        if unit["seat"] == game.them:
            game.do("correct_unit", game.them, unit=unit["id"], hull_left=0)
    view = game.do("end_turn", game.them)
    assert view["result"]["winners"] == [game.unit(game.ours)["side"]]
    assert game.status("correct_unit", unit=game.ours, hull_left=2) == 403
    marked = [e["amounts"].get("marked") for e in game.get("/log").json()["entries"]]
    assert next(filter(None, marked)) == lost
    assert "Damage taken" in game.get("/report.html").text
    copy = client.post("/api/v1/archives", content=game.get("/archive").content).json()
    headers = {"Authorization": f"Bearer {copy['tokens']['referee']}"}
    assert client.get(f"/api/v1/games/{copy['id']}", headers=headers).json() == game.view()


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_a_player_is_shown_no_control_that_is_not_theirs_to_use(app, client, scenario):
    game, phone = Table(client, scenario), TestClient(app)
    phone.get(f"/join/{game.tokens[game.us]}")
    page = GamePage(phone, f"/games/{game.made['id']}")

    def controls():
        page.choices, page._html = {"sheet": game.ours}, None
        return [each for each in page.controls() if each.gives_a_command]

    kinds = {str(each.meaning).rstrip("0123456789'}"): each for each in controls()}
    assert len(kinds) > 10
    for control in kinds.values():
        page.choices = {"sheet": game.ours}
        assert "for another seat" not in page.press(control, "1").text, control
    page.choices, page._html = {"sheet": game.theirs}, None
    assert not any(each.gives_a_command for each in page.controls())


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_no_tool_shows_a_hidden_ship_or_what_is_marked_on_a_closed_sheet(app, store, scenario):
    plain, secret = twins = Twin(app, store, scenario), Twin(app, store, scenario)
    plain.do("remove_unit", unit="u7")
    secret.do("hide", unit="u7")
    for twin in twins:
        twin.do("play", play="sheets")
        twin.do("permit", sheets="closed")
        twin.do("start", dice="real")
    secret.do("damage", target="u7", amount=1)
    secret.do("correct_unit", unit="u5", hull_left=2)
    picks = ["", "tool=board&unit=u1", "tool=launch&unit=u1", "tool=attack&unit=u1"]
    for pick in (*picks, f"{picks[-1]}&target=u5", f"{picks[-1]}&target=u7", "sheet=u5"):
        one, other = (twin.read("patrol", f"/GAME?at=1.sheets&{pick}") for twin in twins)
        assert one[one.index("<main") :] == other[other.index("<main") :], pick


@pytest.mark.parametrize(
    ("scenario", "seed", "taps"),
    [
        ("ft-first-contact", 0, 30),
        *(
            further(scenario, seed, 150)
            for scenario in ("ft-first-contact", "ft-boarding", "terra-boarding")
            for seed in (1, 2)
        ),
    ],
)
def test_whatever_the_phones_show_is_their_players_to_tap(app, client, scenario, seed, taps):
    options = {"dice": ("real", "app")[seed % 2], "table": ("tape", "plotted")[seed == 2]}
    game, random, pages = Table(client, scenario, **options), Random(seed), []
    for seat in (game.us, game.them):
        phone = TestClient(app)
        phone.get(f"/join/{game.tokens[seat]}")
        pages.append(GamePage(phone, f"/games/{game.made['id']}"))
    for _ in range(taps):
        page = random.choice(pages)
        page._html = None
        if not (controls := page.controls()) or random.random() < 0.05:
            page.choices = {}
            continue
        tools = [each for each in controls if each.meaning.get("set", {}).get("tool")]
        control = random.choice(tools if tools and random.random() < 0.6 else controls)
        answer = page.press(control, "1")
        assert answer.status_code in (200, 409, 422), control
        assert "for another seat" not in answer.text, control
    assert game.view()["version"] > 3


@pytest.mark.parametrize("play", ["guided", "sheets"])
def test_with_closed_sheets_other_sides_cannot_tell_that_a_weapon_is_to_be_set(app, store, play):
    plain, secret = twins = [Twin(app, store, "ft-boarding") for _ in range(2)]
    units = plain.view.state.units
    ours = next(unit for unit in units if unit.seat == "patrol")
    theirs = next(unit for unit in units if unit.side != ours.side)
    secret.do("correct_system", unit=theirs.id, kind="pulser")
    for twin in twins:
        twin.do("correct_system", unit=ours.id, kind="pulser")
        twin.do("permit", sheets="closed")
        twin.do("play", play=play)
        twin.do("start", dice="real")
    assert [len(twin.view.questions) for twin in twins] == [1, 2]
    assert plain.read("spectator", "/api/v1/GAME").count("pulser") == 0
    for seat in ("patrol", theirs.seat):
        assert plain.now(Random(1)) == secret.now(Random(1))
        for twin in twins:
            for asked in (each for each in twin.view.questions if each.seat == seat):
                twin.do("answer", question=asked.id, option="long")
    assert plain.now(Random(2)) == secret.now(Random(2))
    assert plain.past() == secret.past()


@BOTH
def test_no_proposed_mark_is_lost_to_another_or_to_the_end_of_the_turn(client, scenario):
    game = Table(client, scenario, players="propose")
    other = [u["id"] for u in game.view()["state"]["units"] if u["seat"] == game.us][1]
    hull = game.unit(other)["hull_left"]
    game.do("end_turn", game.us)
    for amount in (0, 0):
        game.do("damage", game.us, target=game.ours, amount=amount)
    game.do("correct_unit", game.us, unit=game.ours, hull_left=game.hulls()[0])
    for left in (hull - 2, hull - 1):  # The second is a change of mind.
        game.do("correct_unit", game.us, unit=other, hull_left=left)
    ending, *marks = game.view()["requests"]
    assert len(marks) == 4
    for early in ({"type": "end_turn"}, {"type": "accept", "request": ending["id"]}):
        assert "Accept or decline this first" in game.send(early).json()["detail"]
    assert "end_turn" not in {offer["kind"] for offer in game.view()["offers"]}
    for request in (*marks, ending):
        game.do("accept", request=request["id"])
    assert (game.unit(other)["hull_left"], game.view()["round"]) == (hull - 1, 2)


def test_a_player_marks_the_shots_of_a_weapon_that_has_several(app, client):
    game = Table(client, "ft-skirmish")
    design = ship(gun=own(name="Harpoon", shots=2)).model_dump(mode="json")
    units = game.do("add_unit", seat=game.us, name="Heron", own_design=design)["state"]["units"]
    heron = next(unit["id"] for unit in units if unit["name"] == "Heron")
    assert "Harpoon: shots fired" in page_of(app, game, game.us, sheet=heron).html
    mark = {"type": "correct_system", "unit": heron, "system": "gun"}
    game.send(mark | {"shots_used": 1}, game.us).raise_for_status()
    page = page_of(app, game, game.us, sheet=heron)
    page.press(next(c for c in page.controls() if c.meaning.get("command", {}).get("spent")))
    assert game.unit(heron)["systems"]["gun"]["shots_left"] == 0
    game.send(mark | {"spent": False}, game.us).raise_for_status()
    assert game.unit(heron)["systems"]["gun"]["shots_left"] == 1
