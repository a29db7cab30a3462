import json

from hypothesis import given
from hypothesis import strategies as st

from app.engine.core.model import Frozen
from app.engine.history.changes import Change, apply, diff, reverse


class Part(Frozen):
    size: int | None = None
    marks: tuple[str, ...] = ()


class Whole(Frozen):
    spare: Part | None = None
    parts: dict[str, Part] = {}


parts = st.builds(Part, size=st.none() | st.integers(0, 2), marks=st.sampled_from([(), ("a", "b")]))
wholes = st.builds(
    Whole, spare=st.none() | parts, parts=st.dictionaries(st.sampled_from("abc"), parts)
)


@given(wholes, wholes)
def test_stored_changes_lead_both_ways(old, new):
    changes = [Change(*each) for each in json.loads(json.dumps(list(diff(old, new))))]
    assert apply(Whole, old, changes) == new
    assert apply(Whole, old.model_dump(mode="json"), changes) == new
    assert apply(Whole, new, reverse(changes)) == old


def test_a_change_reaches_into_a_field_that_older_json_lacks():
    class Fleet(Frozen):
        ships: dict[str, Whole] = {}

    older = Change(("ships", "a"), (), ({"spare": None},))
    newer = Change(("ships", "a", "parts", "b"), (), ({"size": 1},))
    assert apply(Fleet, {}, [older, newer]) == Fleet(ships={"a": Whole(parts={"b": Part(size=1)})})


def test_undoing_a_removal_gives_back_the_order():
    old = Whole(parts={"a": Part(), "b": Part(), "c": Part()})
    new = Whole(parts={"a": Part(), "c": Part()})
    assert list(apply(Whole, new, reverse(diff(old, new))).parts) == ["a", "b", "c"]


def test_what_is_not_changed_stays_the_same_object():
    old = Whole(parts={"a": Part(), "b": Part()})
    changes = list(diff(old, old.but(parts=old.parts | {"a": Part(size=1)})))
    assert changes == [Change(("parts", "a", "size"), (None,), (1,))]
    assert apply(Whole, old, changes).parts["b"] is old.parts["b"]
    assert old.parts["a"].size is None
