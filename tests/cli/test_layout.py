from collections import Counter
from random import Random

import pytest

from hardwon.cli import layout
from hardwon.cli.layout import Span


def text(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


def table(rows, headers, room, right=()):
    return text(layout.table([list(map(Span, row)) for row in rows], headers, right, room))


def test_a_line_wraps_at_spaces_and_a_link_stays_whole():
    spans = [Span("  Sign in", "bold"), Span(", at "), Span("http://table.example/join/0123456789"), Span(" now")]
    assert text(layout.paragraph(spans, 20)) == ["  Sign in, at", "    http://table.example/join/0123456789", "    now"]


def test_columns_line_up_whatever_the_script():
    rows = [["武蔵", "12"], ["Zoe\u0308", "3"], ["Marianne", "100"]]
    assert table(rows, [], 80, right=[1]) == ["武蔵       12", "Zoe\u0308         3", "Marianne  100"]


def test_a_joined_emoji_takes_two_cells():
    assert layout.width("👩\u200d🚀 → x") == 6


def test_what_does_not_fit_goes_under_its_row():
    rows, headers = [["Recon", "5", "38% → 48%", "", "Vera has 2."]], ["Trait", "XP", "Odds", "Empty", ""]
    assert table(rows, headers, 40) == ["Trait  XP  Odds", "Recon  5   38% → 48%  Vera has 2."]
    assert table(rows, headers, 18) == ["Trait  XP", "Recon  5", "  Odds 38% → 48%", "  Vera has 2."]


@pytest.mark.parametrize("room", [30, 49, 79])
def test_any_table_fits_and_loses_no_word(room):
    rng = Random(room)

    def cell():
        return " ".join("abcdefghijkl"[: rng.randint(1, 12)] for _ in range(rng.choice([0, 1, 1, 2, 15])))

    for _ in range(100):
        columns = rng.randint(1, 7)
        rows = [[cell() for _ in range(columns)] for _ in range(3)]
        lines = table(rows, [], room)
        assert max(map(len, lines)) <= room
        assert Counter(" ".join(lines).split()) == Counter(
            word for row in rows for each in row for word in each.split()
        )
