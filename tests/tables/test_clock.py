import pytest

from bot.tables.clock import AT_ONCE, Clock


def test_a_flapping_gateway_sets_the_clock_back_only_once():
    clock = Clock()
    for _ in range(10):
        clock.start()
        clock.set_back(60)
    assert clock.now() == pytest.approx(-60, abs=30)
    assert clock.now() > AT_ONCE
