import pytest

from app.engine.core.refusals import Malformed
from app.web.http.forms import command_from, nested


def test_names_nest_and_make_lists_in_the_order_of_the_form():
    fields = [
        ("tap", "1"),
        ("f.name", "Tern"),
        ("f.parts.7.arcs[]", "F"),
        ("f.parts.7.arcs[]", "FS"),
        ("f.parts.2.fast", "false"),
        ("f.parts.2.fast", "true"),
        ("f.file", b"no text"),
    ]
    assert nested(fields) == {"name": "Tern", "parts": [{"arcs": ["F", "FS"]}, {"fast": "true"}]}


@pytest.mark.parametrize(
    "names", [("a", "a.b"), ("a.b", "a"), ("a", "a[]"), ("a[]", "a"), ("a[]", "a.b")]
)
def test_a_name_cannot_have_two_shapes(names):
    with pytest.raises(Malformed, match="cannot be read"):
        nested((f"f.{name}", "1") for name in names)


def test_a_name_is_eight_deep_at_most_and_a_form_has_ten_thousand_fields():
    assert str(nested([("f" + ".a" * 8, "1")])).count("{") == 8
    with pytest.raises(Malformed, match="cannot be read"):
        nested([("f" + ".a" * 9, "1")])
    assert len(nested([("f.a[]", "1")] * 10_000)["a"]) == 10_000
    with pytest.raises(Malformed, match="at most 10,000 fields"):
        nested([("f.a[]", "1")] * 10_001)


def test_what_is_typed_is_added_to_a_buttons_command():
    fields = [
        ("command", '{"type": "x", "marines": 1, "settings": {"morale": true}, "arcs": ["F"]}'),
        ("merge", '{"goal": "hold"}'),
        ("f.marines", "4"),
        ("f.settings.turns", "6"),
        ("f.arcs[]", "A"),
    ]
    assert command_from(fields) == {
        "type": "x",
        "goal": "hold",
        "marines": "4",
        "settings": {"morale": True, "turns": "6"},
        "arcs": ["F", "A"],
    }
