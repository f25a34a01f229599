from fractions import Fraction
from typing import ClassVar

import pytest

from hardwon import Refused
from hardwon.core import codec
from hardwon.core.fact import Enclosed, Fact
from hardwon.core.points import Points
from hardwon.core.timeline import Amended


class Tip(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "tip"
    version: ClassVar[int] = 2
    amount: Points

    @classmethod
    def upgrade(cls, version, fields):
        return {"amount": fields["coins"]}


DECODER = codec.Decoder({"tip": Tip, "amend": Amended})


def test_a_fraction_is_stored_exactly():
    text = codec.encode(Tip(amount=Fraction(10, 3)))
    assert (text, DECODER.decode("tip", 2, text).amount) == ('{"amount":"10/3"}', Fraction(10, 3))


def test_an_old_version_is_upgraded_also_inside_another_fact():
    assert DECODER.decode("tip", 1, '{"coins":3}') == Tip(amount=3)
    stored = codec.encode(Amended(entry=2, to=Enclosed(Tip(amount=3))))
    older = stored.replace('"version":2', '"version":1').replace("amount", "coins")
    assert DECODER.decode("amend", 1, older).to.fact == Tip(amount=3)


@pytest.mark.parametrize(("verb", "version"), [("tip", 3), ("bribe", 1)])
def test_a_fact_from_a_later_release_asks_for_an_upgrade(verb, version):
    with pytest.raises(Refused, match="upgrade Hardwon"):
        DECODER.decode(verb, version, "{}")
