"""Archives as editors save them, and as they should never be."""

import csv
import io
import json
from collections import Counter
from random import Random

import pytest

from app.games.archives import importing
from app.storage.database import StorageError
from app.storage.formats import FORMAT
from tests.games.review.club import HOSTILE, words_of


@pytest.fixture
def evening(club):
    evening = club.begin("terra-boarding", "Sören’s night", dice="real").play(22)
    evening.do("undo").post("/log?line=3_0", text="A fine start.")
    return evening


@pytest.fixture
def archive(evening):
    return evening.api("/archive").content


def edited(archive, path, value):
    written = node = json.loads(archive)
    *steps, last = [int(step) if step.lstrip("-").isdigit() else step for step in path.split("/")]
    for step in steps:
        node = node[step]
    if value is ...:
        del node[last]
    else:
        node[last] = value
    return json.dumps(written).encode()


@pytest.mark.thorough
def test_an_archive_saved_again_by_an_editor_is_the_same_game(club, archive):
    text = archive.decode()
    for saved in (
        b"\xef\xbb\xbf" + archive,
        archive.replace(b"\n", b"\r\n"),
        archive.replace(b"\n", b"\r"),
        text.encode("utf-16"),
        text.encode("utf-16-be"),
        archive.replace(b'"format": %d,' % FORMAT, b'"format": %d.0,' % FORMAT),
        archive.ljust(51_000_000),
    ):
        assert club.made_by(club.offer(saved)).api("/archive").content == archive


def test_an_editor_that_sorts_the_keys_does_not_reorder_the_fleets(club, evening, archive):
    sorted_ = json.dumps(json.loads(archive), indent="\t", sort_keys=True)
    copy = club.made_by(club.offer(sorted_.encode()))
    assert [side.id for side in copy.view.state.sides] == ["patrol", "corsairs"]
    assert (copy.view, copy.entries()) == (evening.view, evening.entries())


def test_a_bad_archive_is_refused_with_its_cause_and_stores_nothing(club, archive):
    journal = json.loads(archive)["journal"]
    rolled = next(n for n, v in enumerate(journal) if v["lines"] and v["lines"][0]["fact"]["rolls"])
    fact, entry = f"journal/{rolled}/lines/0/fact", f"journal/{rolled}/entries/0"
    edits = [
        ("format", FORMAT + 1, "from a newer Starboard"),
        ("format", "one", "format must be 1"),
        ("ruleset", "chess", "no rule set “chess”"),
        ("name", "x" * 61, "Name is too long"),
        ("start", ..., "Start is missing"),
        ("start/units/u1/hull_points", "many", "units/u1/hull_points: Hull points must be a whole"),
        ("start/units/u1/hull_points", 10**6, "over 10,000 hull boxes"),
        ("start/units/u1/hull_points", 10**30, "too large a number"),
        ("start/units/u1/side", "nobody", "no side “nobody”"),
        ("start/units/u1/name", "a\x02b\x03", "control character"),
        ("start/units/u1/name", "a\ud800", "half a character"),
        ("start/units/u1/points", float("nan"), "NaN is no number"),
        ("start/phase", "tea", "no phase “tea”"),
        ("start/units/u1", ..., "$order must list"),
        ("journal/-1", ..., "Its journal has 23 versions, not 24"),
        ("journal/5/mark/version", 6, "At version 5: It calls itself version 6"),
        ("journal/-1/mark/head", 0, "does not follow"),
        ("journal/-1/mark/play", 400, "does not follow"),
        (f"{entry}/parent", 9, "should come next"),
        (f"{entry}/changes/0", [["round"], [7], [1]], "not the one before it"),
        (f"{entry}/changes/0", [["units", "u99", "name"], ["a"], ["b"]], "names “u99”"),
        (f"{fact}/rolls/0/dice/0/face", 11, "A d10 cannot show 11"),
        (f"{fact}/text", "\x02no fields\x03", "control character"),
        (f"{fact}/actor", ["a", "\x02a\x1fb\x1fc\x1fd\x03", "u1", ""], "control character"),
        ("annotations/0/version", 999, "beside no line"),
    ]
    bad = [(edited(archive, path, value), cause) for path, value, cause in edits]
    bad += [(archive[:end], "cut short") for end in (1, 200, len(archive) // 2, -3)]
    bad += [
        (archive[: archive.index("ö".encode()) + 1], "cut short"),
        (archive.decode().encode("cp1252", "replace"), "Line 4 is not UTF-8"),
        (b" \r\n", "empty"),
        (archive + b"and so on", "extra data at line"),
        (archive.replace(b'"seed":', b'"seed"'), "delimiter at line 7"),
        (b"[%s]" % (b"9" * 5000), "too large a number"),
        (b"Dear diary", "not JSON"),
        (b"[1, 2]", "not a game that Starboard exported"),
        (b"PK\x03\x04", "compressed"),
        (b"[" * 100_000, "nested too deep"),
        (
            edited(archive, "journal/1/command/x", json.loads("[" * 50 + "]" * 50)),
            "nested too deep",
        ),
    ]
    before = club.rows()
    for data, cause in bad:
        answer = club.offer(data)
        assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), answer.text
    answer = club.offer(archive.ljust(64_000_001))
    assert (answer.status_code, "64 MB at most" in answer.text) == (413, True)
    page = club.client.post("/archives", files={"file": ("a.json", archive[:999])})
    assert (page.status_code, "cut short" in words_of(page.text)) == (422, True)
    assert club.rows() == before


def leaves(node, path=""):
    members = node.items() if isinstance(node, dict) else enumerate(node)
    for key, value in members:
        if "/" not in str(key):
            yield f"{path}{key}"
            if isinstance(value, dict | list):
                yield from leaves(value, f"{path}{key}/")


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
@pytest.mark.thorough
def test_whatever_is_edited_an_archive_is_refused_or_can_be_reviewed(club, scenario):
    archive = club.begin(scenario, dice="real").play(30).api("/archive").content
    random, paths, statuses = Random(1), list(leaves(json.loads(archive))), Counter()
    while statuses[201] < 2 or statuses[422] < 6:
        path = random.choice(paths)
        value = random.choice([..., None, True, -1, 0, 3, 9999, 0.5, "", "x", "u1", [], {}])
        answer = club.offer(edited(archive, path, value))
        statuses[answer.status_code] += 1
        assert answer.status_code in (201, 422), (path, value)
        assert statuses.total() < 200
        if answer.status_code == 201:
            copy = club.made_by(answer)
            for page in ("", "/log", "/report"):
                copy.page(page)
            copy.page("/replay", at=random.randrange(31), sheet="u1")


def test_a_salvo_must_be_bound_for_a_ship(club):
    evening = club.begin()
    while not evening.view.state.salvos:
        evening.play(1, seed=evening.game.version)
    aimed = b'"target":"%s","missiles"' % evening.view.state.salvos[0].target.encode()
    answer = club.offer(evening.api("/archive").content.replace(aimed, b'"target":"x","missiles"'))
    assert "A salvo is bound for “x”" in answer.json()["detail"]


def test_a_disk_that_fails_half_way_leaves_nothing(club, archive, monkeypatch):
    def full(*_):
        raise StorageError("That was not saved: the disk is full.")

    before = club.rows()
    monkeypatch.setattr(importing, "give_links", full)
    assert (club.offer(archive).status_code, club.rows()) == (503, before)


def test_the_page_imports_a_game_for_its_browser_and_asks_for_the_passcode(
    club, archive, monkeypatch
):
    monkeypatch.setattr(club.app.state.settings, "passcode", "sesame")
    upload = {"files": {"file": ("a.json", archive)}}
    assert club.client.post("/archives", **upload).status_code == 403
    assert club.offer(archive).status_code == 403
    copy = club.made_by(club.client.post("/archives", data={"passcode": "sesame"}, **upload))
    assert copy.url in club.client.get("/past?q=fine+start").text


def test_names_in_an_archive_stay_text_everywhere(club, archive):
    as_json = json.dumps(HOSTILE)[1:-1]
    for name in ("Sören’s night", "Warden", "Patrol", "A fine start.", "Referee"):
        archive = archive.replace(name.encode(), as_json.encode())
    copy = club.made_by(club.offer(archive)).play_out()
    pages = [copy.page(path) for path in ("/log", "/replay", "/report", "/export")]
    for page in [*pages, copy.api("/report.html").text, club.client.get("/past").text]:
        assert ("<img src=x" in page, HOSTILE in words_of(page)) == (False, True)
    table = copy.api("/log.csv")
    rows = list(csv.reader(io.StringIO(table.content.decode("utf-8-sig"))))
    cells = [cell for row in rows for cell in row]
    assert {len(row) for row in rows} == {13}
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert any(cell.startswith(f"'{HOSTILE} (P1)") for cell in cells)
    disposition = 'attachment; filename="1-1-img-src-x-a-b-c-d-e-log.csv"'
    assert table.headers["content-disposition"] == disposition
    markdown = copy.api("/log.md").text
    assert markdown.startswith(r'# \=1+1 \<img src=x\> \*a\* \[b\](c) "d",e')
    assert not any(live in markdown for live in (" <img", " *a*", " [b]"))
