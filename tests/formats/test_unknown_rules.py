"""No format passes off rules that it cannot hold as standard backgammon."""

import pytest

from bot.formats import FormatError, gnubg_id, record_log, write_mat, xgid
from bot.rules import Situation
from bot.rules.actions import Opening
from tests.rules.variants import add_sprint


@pytest.mark.parametrize(("write", "name"), [(xgid, "An XGID"), (gnubg_id, "A GNU Backgammon ID")])
def test_an_id_refuses_a_variant_that_it_does_not_know(monkeypatch, write, name):
    with pytest.raises(FormatError, match=f"{name} cannot hold the rules of this variant"):
        write(Situation(rules=add_sprint(monkeypatch)))


def test_a_mat_file_refuses_a_variant_that_it_does_not_know(monkeypatch):
    record = record_log(("Ann", "Bo"), 5, [Opening(((3, 1),))], add_sprint(monkeypatch))
    with pytest.raises(FormatError, match=r"\.mat file cannot hold the rules of this variant"):
        write_mat(record)
