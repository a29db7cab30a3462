from tests.rulesets.sword_of_terra.story import Story, duel, ship


def ambush(**settings):
    game = Story(
        settings, blue={"Heron": ship(), "Ghost": ship()}, red={"Kite": ship(), "Hawk": ship()}
    )
    return game.do("hide", unit="Ghost")


def test_nobody_waits_for_a_hidden_ship_and_it_may_move_at_any_moment():
    game = ambush().to_movement().do("done", unit="Heron")
    assert game.state.turn == "red"
    game.do("move", unit="Ghost", legs="3").refused("already", "move", unit="Ghost")
    assert (game["Ghost"].hidden, game.facts[-1].audience) == (True, ("blue",))


def test_a_hidden_ship_takes_no_slot_unit_by_unit():
    game = ambush(turns="unit").to_movement().do("move", unit="Ghost")
    turns = [
        game.state.turn,
        game.do("done", unit="Kite").state.turn,
        game.do("done", unit="Heron").state.turn,
    ]
    assert turns == ["red", "blue", "red"]


def test_a_hidden_ship_is_revealed_when_it_attacks():
    game = ambush().to_attack().fire("Ghost", "Kite", 5, 5)
    assert (game["Ghost"].hidden, game["Kite"].hull_left) == (False, 5)
    assert [(fact.kind, fact.audience) for fact in game.facts[-3:-1]] == [
        ("reveal", None),
        ("fire", None),
    ]


def test_a_hidden_ship_cannot_be_attacked_and_does_not_keep_its_side_in_the_game():
    game = ambush().to_attack().do("done", side="blue")
    game.refused("is hidden", "fire", unit="Kite", target="Ghost")
    assert game.do("correct_unit", unit="Heron", hull_left=0).end_round().state.result.winners == (
        "red",
    )


def test_a_ship_that_arrives_hidden_takes_its_tag_when_it_is_revealed():
    game = (
        duel()
        .do("add_unit", seat="blue", design="cutter", hidden=True)
        .do("add_unit", seat="blue", design="liner")
    )
    *_, cutter, liner = game.state.units.values()
    assert (liner.tag, game.do("hide", unit=cutter.id, hidden=False)[cutter.id].tag) == ("B2", "B3")


def test_with_closed_sheets_a_hopeless_roll_is_still_made():
    game = duel(theirs=ship(armor_side=12)).do("permit", sheets="closed").fire("Heron", "Kite", 10)
    assert game.answer(10)["Kite"].hull_left == 6


def test_with_closed_sheets_too_small_a_capture_party_goes_and_fails():
    game = duel(ship(marines=1), ship(marines=9), boarding="missions", capture_difficulty=2)
    game.do("permit", sheets="closed").board("Heron", "Kite", 1, 10, mission="capture")
    assert (game["Heron"].marines, game["Kite"].captor) == (0, None)
