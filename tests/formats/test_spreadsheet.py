import csv
from collections import Counter

import pytest

from companion.formats.dates import played
from companion.formats.results import Placing, Result, results_csv


def cell(name):
    data = results_csv([(played("2026-03-14"), Result("Sheaf", [Placing(name, 1, 1, True, [])], Counter()))])
    return list(csv.reader(data.decode().splitlines()))[1][2]


@pytest.mark.parametrize(
    "name", ["=1+1", "+Bo", "-Bo", "@Bo", "＝1", "#N/A", "007", "1e5", "3/4", "May 2", "3 pm", "True"]
)
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert cell(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["May", "Mae 2", "Player 1", "D'Arcy", "Mary-Jane", "李", "🌼", "Truella", "1" * 39 + "x"]
)
def test_any_other_is_left_as_it_is(name):
    assert cell(name) == name
