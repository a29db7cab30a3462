"""A campaign as one file."""

import io
import json
import re
import sys
import zipfile

import pytest

from app.games.archives import worker
from app.games.campaigns import file_index, files
from app.storage import games, unlisted
from tests.support.linked_games import Battle


@pytest.fixture
def exported(client):
    first = Battle(client).correct("Steadfast", hull_left=2).won_by("union")
    second = first.order("spend", side="union").next().won_by("league")
    second.order("spend", side="union")
    return second, second.get("/campaign/archive").content


def repacked(data, change, folder=""):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        members = {name: old.read(name) for name in old.namelist()}
    index = json.loads(members.pop("campaign.json"))
    change(index, members)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name, content in ({"campaign.json": json.dumps(index)} | members).items():
            new.writestr(folder + name, content)
    return out.getvalue()


def without_ids(battle):
    return re.sub(r"[0-9a-f]{16}|/link/[\w-]+", "", battle.get("/campaign").text)


def test_an_imported_campaign_is_the_same_and_plays_on(client, exported):
    second, data = exported

    def as_another_tool_writes_it(index, _):
        index.update(json.loads(json.dumps(index).replace(".0,", ",")))

    rezipped = repacked(data, as_another_tool_writes_it, folder="My campaign/")
    made = client.post("/api/v1/campaigns/archives", content=rezipped).json()
    copy = Battle.made_by(client, made["games"][-1])
    assert without_ids(copy) == without_ids(second)
    assert copy.next().ships()["Steadfast"]["hull_left"] == 8
    assert len(second.campaign()["battles"]) == 2
    assert not any(
        token.encode() in rezipped for token in (second.tokens[k] for k in ("referee", "union"))
    )


def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(
    client, database, exported, monkeypatch
):
    second, data = exported
    last = "battle-2.starboard.json"

    def refusal(content):
        answer = client.post("/api/v1/campaigns/archives", content=content)
        assert answer.status_code == 422
        return answer.json()["detail"].removeprefix("That campaign was not imported. ")

    def changed(change):
        return refusal(repacked(data, change))

    assert refusal(b"") == "The file is empty."
    assert "imported under Past games" in refusal(second.get("/archive").content)
    assert refusal(data[:-40]).startswith("It is damaged or cut short.")
    assert changed(lambda index, _: index.update(version=2)).startswith("It is from a newer")
    assert changed(lambda index, _: index["sides"].pop()) == "The campaign has no side “league”."
    assert changed(lambda _, members: members.pop(last)) == f"It has no “{last}” in it."
    assert changed(lambda _, members: members.update({last: "{"})).startswith("Battle 2: ")
    assert changed(
        lambda index, _: index["sides"][0]["ships"][0]["file"].update(ships=[])
    ).startswith("The ship “Steadfast”")
    assert changed(lambda index, _: index["battles"][0].update(game=last)).startswith("Two of its")
    monkeypatch.setattr(files, "MOST_BYTES_UNPACKED", 1000)
    assert refusal(data).startswith("Unpacked, it can be")
    unlisted.clear_up(database)
    with database.reading() as db:
        assert len(games.all_games(db)) == 2


@pytest.mark.thorough
def test_a_large_index_is_checked_outside_the_server(client, exported, monkeypatch):
    second, data = exported
    monkeypatch.setattr(file_index, "_campaign", None)

    def offered(spaces, text=None):
        with zipfile.ZipFile(io.BytesIO(data)) as old:
            members = {name: old.read(name) for name in old.namelist()}
        members["campaign.json"] = (text or members["campaign.json"]) + b" " * spaces
        with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for name, content in members.items():
                new.writestr(name, content)
        return client.post("/api/v1/campaigns/archives", content=out.getvalue()).json()

    copy = Battle.made_by(client, offered(100_000)["games"][-1])
    assert without_ids(copy) == without_ids(second)
    if sys.platform == "linux":
        monkeypatch.setattr(worker, "MOST_MEMORY_BYTES", 120_000_000)
        assert "more memory than" in offered(0, b"[%s[]]" % (b"[]," * 2_000_000))["detail"]
