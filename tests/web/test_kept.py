"""Nothing that is kept for speed is ever stale, or reaches a viewer it was not made for."""

import asyncio
import gc
import gzip
import re
import tempfile
import weakref
from collections import deque
from contextlib import suppress
from random import Random

import pytest
from fastapi import Request
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import DictLoader, Environment, UndefinedError
from markupsafe import Markup

from app.engine.core.model import once_for, until_changed
from app.engine.core.position import Seat
from app.engine.core.refusals import Refusal
from app.games.store import GameStore
from app.web.bytecode import CompiledTemplates
from app.web.compiling import HtmlEnvironment
from app.web.parcels import Part, parcel
from app.web.render.templating import environment
from tests.support.random_play import Sitting, pick
from tests.support.thorough import further

TAP = re.compile(r'data-tap="\w+"')


def meddling(sitting, random):
    """Anything that can change what was drawn, other than playing on."""
    state = sitting.game.state
    unit, side = random.choice(list(state.units)), random.choice(list(state.sides))
    return random.choice(
        [
            {"type": "undo"},
            {"type": "undo"},
            {"type": "redo"},
            {"type": "set_round", "round_number": 1 + state.round % 2},
            {"type": "void", "entry": sitting.game.current.row.head},
            {"type": "note", "text": "Mind the moon", "private": random.random() < 0.5},
            {"type": "hide", "unit": unit, "hidden": not state.units[unit].hidden},
            {"type": "permit", "sheets": random.choice(["open", "closed"])},
            {"type": "permit", "players": random.choice(["act", "propose", "watch"])},
            {"type": "correct_unit", "unit": unit, "name": f"Ship {random.randrange(99)}"},
            {"type": "correct_unit", "unit": unit, "seat": random.choice(list(state.seats))},
            {"type": "correct_side", "side": side, "name": f"Side {random.randrange(99)}"},
            {"type": "settings", "settings": {"batteries": random.random() < 0.5}},
            {"type": "settings", "settings": {"boarding": random.choice(["ratio", "missions"])}},
        ]
    )


@pytest.mark.parametrize(
    ("scenario", "seed"), [("terra-boarding", 1), further("terra-skirmish", 2), ("ft-boarding", 3)]
)
def test_each_viewer_gets_what_a_server_just_started_would_give_them_alone(
    app, store, database, monkeypatch, scenario, seed
):
    random, sitting = Random(seed), Sitting(store, scenario, seed=seed, dice="real")
    sitting.do("add_seat", side=next(iter(sitting.game.state.sides)))
    screens = {}
    for link in store.access.room(sitting.id).links:
        headers = {"Authorization": f"Bearer {link.token}", "HX-Request-Type": "partial"}
        screens[link] = TestClient(app, headers=headers)
        screens[link].get(f"/join/{link.token}", follow_redirects=False)
    paths = [f"/api/v1/games/{sitting.id}", f"/games/{sitting.id}"]

    def read(link, from_shelf):
        app.state.store = from_shelf
        return [TAP.sub("", screens[link].get(path).raise_for_status().text) for path in paths]

    for step in range(70):
        view, seat = sitting.view, random.choice([k for k in screens if k.viewer.seat])
        with suppress(Refusal):
            if view.finished or random.random() < 0.3:
                sitting.send(meddling(sitting, random))
            else:
                sender = seat if random.random() < 0.3 else sitting.link
                store.command(sender, f"step {step}", pick(view, random)[1])
        links = random.sample(list(screens), len(screens))
        kept = {link: read(link, store) for link in links}
        with monkeypatch.context() as afresh:
            afresh.setattr("app.web.palette._earlier", lambda *whose: deque())
            for link in links[-2:]:
                assert kept[link] == read(link, GameStore(database)), (step, link.viewer)
    assert sitting.game.version > 40


def test_a_name_typed_at_a_seat_shows_with_no_new_version(app, store):
    sitting = Sitting(store).do("order_of_play", order=["league"])
    watcher = TestClient(app)
    page = watcher.get(f"/join/{store.access.room(sitting.id).shared.token}")
    assert "Union</b> to act" in page.text
    store.access.take_seat("a phone", sitting.id, "union", "Admiral")
    assert "Admiral</b> to act" in watcher.get(page.url).text


@pytest.mark.parametrize(
    ("call", "reach"),
    [
        *(("b.common('probe')", name) for name in ("seat", "picks", "desk", "people", "tap")),
        *(("b.kept('probe', b.state)", name) for name in ("referee", "view", "units", "url")),
    ],
)
def test_a_kept_fragment_cannot_reach_what_it_is_not_kept_by(app, store, monkeypatch, call, reach):
    sitting, browser = Sitting(store), TestClient(app)
    browser.get(f"/join/{sitting.link.token}")
    templates = {"game/page.html": f"{{{{ {call} }}}}", "probe": f"{{{{ b.{reach} }}}}"}
    for name, source in templates.items():
        monkeypatch.setitem(environment.templates, name, environment.from_string(source))
    with pytest.raises(UndefinedError, match=reach):
        browser.get(f"/games/{sitting.id}")


def test_a_name_cannot_pass_for_the_place_of_a_shared_part(app, store):
    sitting, browser = Sitting(store), TestClient(app)
    sitting.do("correct_unit", unit="u1", name="<!--spliced-->")
    page = browser.get(f"/join/{sitting.link.token}").text
    assert "&lt;!--spliced--&gt;" in page
    assert "<!--spliced-->" not in page


def test_an_answer_lasts_as_long_as_all_of_its_models_and_no_longer():
    class Pair(list):
        pass

    names = until_changed(lambda one, other: Pair([one.name, other.name]))
    van, rear = (Seat(id=name, name=name, side="union") for name in ("van", "rear"))
    first = weakref.ref(names(van, rear))
    assert names(van, rear) is first()
    assert names(rear, van) == ["rear", "van"]
    for number in range(50):  # A dead model's address is soon given to a new one.
        assert names(van, rear.but(name=str(number))) == ["van", str(number)]
    del rear
    gc.collect()
    assert first() is None


def test_an_answer_about_one_model_is_no_part_of_it_or_of_its_copies():
    name = until_changed(lambda seat: deque(seat.name))
    van, twin = (Seat(id="van", name="Van", side="union") for _ in range(2))
    first = weakref.ref(name(van))
    assert name(van) is first()
    assert (van, hash(van), van.model_dump()) == (twin, hash(twin), twin.model_dump())
    for copy in (van.but(name="Rear"), van.model_copy(update={"name": "Rear"})):
        assert name(copy) == deque("Rear")
    del van
    assert first() is None


def test_two_functions_of_one_model_and_value_keep_their_own_answers():
    before = once_for(lambda seat, text: [text, seat.name])
    after = once_for(lambda seat, text: [seat.name, text])
    van = Seat(id="van", name="Van", side="union")
    assert (before(van, "a"), after(van, "a")) == (["a", "Van"], ["Van", "a"])
    assert before(van, "a") is before(van, "a")
    assert (before(van, "b"), before(van.but(name="Rear"), "a")) == (["b", "Van"], ["a", "Rear"])


TEXT = st.builds(lambda text, times: text * times, st.text(), st.sampled_from([1, 30, 3000]))


@given(st.lists(TEXT.map(str.encode), max_size=4), st.sampled_from([b"gzip, br", b"identity"]))
def test_a_parcel_unpacks_to_what_was_packed(bodies, accepted):
    request = Request({"type": "http", "headers": [(b"accept-encoding", accepted)]})
    answer = parcel(request, [Part(body) for body in bodies] * 2, "text/html")
    zipped = answer.headers.get("content-encoding") == "gzip"
    assert zipped == (b"gzip" in accepted)
    assert (gzip.decompress(answer.body) if zipped else answer.body) == b"".join(bodies) * 2


@given(TEXT | TEXT.map(Markup) | st.integers() | st.floats() | st.none() | st.lists(st.text()))
def test_our_compiler_writes_what_jinjas_own_does(value):
    source = (
        "{% macro box(x) %}<p>{{ x }}{{ caller() }}</p>{% endmacro %}"
        "{% for each in [it, '<i>'] %}{% call box(x=each) %}{{ '<' ~ each if loop.first }}"
        "{{ dict(a=each, **{'b': 1}).get('a') }}{% endcall %}{% endfor %}"
        "{% macro pair(x, y='&', z=it) %}{{ x }}{{ y }}{{ z }}{% endmacro %}"
        "{{ pair(it) }}{{ pair(1, it) }}{{ pair(1, z=2) }}{% call box(it) %}{{ it }}{% endcall %}"
        "{% macro any() %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ any() }}{{ any(it, k=it) }}"
        "{{ {'items': 1, 'key': it}.key }}{{ it.absent is defined }}{{ it.real | default('no') }}"
    )
    ours, theirs = (
        e.from_string(source) for e in (HtmlEnvironment(), Environment(autoescape=True))
    )
    assert ours.render(it=value) == theirs.render(it=value)


@pytest.mark.parametrize("mishap", ["none", "emptied", "cut short", "no folder"])
def test_compiled_templates_are_kept_and_their_loss_costs_only_time(tmp_path, monkeypatch, mishap):
    def drawn():
        loader, cache = DictLoader({"page": "{{ 6 * it }}"}), CompiledTemplates(__file__)
        return (
            HtmlEnvironment(loader=loader, bytecode_cache=cache).get_template("page").render(it=7)
        )

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert drawn() == "42"
    [kept] = tmp_path.rglob("*.cache")
    if mishap == "none":
        monkeypatch.delattr(Environment, "compile")
    elif mishap == "no folder":
        monkeypatch.setattr(tempfile, "tempdir", str(kept))
    else:
        kept.write_bytes(kept.read_bytes()[: 0 if mishap == "emptied" else 25])
    assert drawn() == "42"


def test_an_open_stream_keeps_no_old_version_of_its_game_in_memory(app, store):
    sitting = Sitting(store)
    first, path = weakref.ref(sitting.game), f"/api/v1/games/{sitting.id}/events"
    headers = [(b"authorization", f"Bearer {sitting.link.token}".encode())]
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": headers}
    kept = []

    async def send(message):
        if b"data: 0" in message.get("body", b""):
            sitting.do("initiative")
        elif b"data: 1" in message.get("body", b""):
            await asyncio.sleep(0)
            kept.append(first())
            store.watchers.close()

    asyncio.run(app(scope, lambda: asyncio.Future(), send))
    assert kept == [None]


def test_an_included_template_with_a_macro_leaves_nothing_for_the_collector():
    inner = "{% macro twice() %}{{ it | join }}{{ it | join }}{% endmacro %}{{ twice() }}"
    loader = DictLoader({"outer": "{% include 'inner' %}", "inner": inner})
    page, given = HtmlEnvironment(loader=loader).get_template("outer"), deque("ab")
    page.render(it="")
    held = weakref.ref(given)
    gc.disable()
    try:
        assert page.render(it=given) == "abab"
        del given
        assert held() is None
    finally:
        gc.enable()
