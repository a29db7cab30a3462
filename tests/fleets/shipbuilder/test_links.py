"""The codes here were packed by lz-string 1.5.0, as ftShipBuilder's are."""

from textwrap import fill

import pytest

from app.fleets.shipbuilder import links
from tests.fleets.ship_files import refusal, ships

CODE = (
    "N4IgdghgtgpiBcJC+gAVwE4QO4AJC8G4AL2QAaEKCAZ3IQCYAGEgCxQBtmFQAHAewEswAXKvABsAXxLkAnuX4woQgN"
    "qhIsBCAAmaHgDc4JfgzQoZCACyiAuiUwwI3MIuXQ4iDuqrinq1+5CXRQA"
)
LINK = f"https://builder.example/?ship={CODE}"
THREE_THOUSAND_LETTERS = (
    "N4IghhldO38MU5LVvRzXs93-BhRxJpZ5FlV1Ntd9DjTzLrb7HnX3Pvf-AwUOEjRY8RMlTpM2XPkLFShUA"
)


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        CODE,
        f"  {LINK}&theme=dark#top\r\n",
        f"Here is my ship: <{LINK}>. Bring dice.",
        f"Try {LINK} on Friday",
        f"[{LINK}]({LINK})",
        f"[InternetShortcut]\r\nURL={LINK}\r\n",
        LINK.replace("+", "%2B"),
        LINK.replace("+", " "),
        fill(LINK, 72, break_on_hyphens=False),
    ],
)
def test_a_link_gives_its_ship_however_it_was_passed_on(text):
    (ship,) = ships(text)
    assert (ship["name"], ship["points"], len(ship["parts"])) == ("Žuraw 🚀", 20 + 12 + 8 + 6, 3)


def test_a_link_that_is_cut_short_anywhere_says_so():
    for length in range(1, len(CODE) - 2):
        assert "That link is cut short" in refusal(LINK[: len(LINK) - len(CODE) + length])


def test_a_link_with_no_ship_is_not_fetched():
    assert "fetches nothing" in refusal("https://builder.example/fleets/nac.json")


def test_a_link_is_unpacked_only_as_far_as_the_limit(monkeypatch):
    monkeypatch.setattr(links, "MOST_UNPACKED", 1000)
    # Its end is missing, which a reader that went on to the end would complain of.
    assert "unpacks to over 1,000 characters" in refusal(THREE_THOUSAND_LETTERS[:-5])
