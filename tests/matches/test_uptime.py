import time

import pytest

from bot.matches.uptime import Uptime


def test_a_flapping_gateway_sets_the_clock_back_only_once():
    uptime = Uptime(time.time)
    for _ in range(10):
        uptime.start()
        uptime.stop(60)
    assert uptime.now().uptime == pytest.approx(-60, abs=30)


def test_a_suspended_machine_is_an_outage_though_its_monotonic_clock_stood_still():
    unix = [1000]
    uptime = Uptime(lambda: unix[0])
    uptime.start()
    uptime.record_awake()
    assert not uptime.check_pause()
    unix[0] += 360
    assert uptime.check_pause()
    assert uptime.stopped == pytest.approx((0, 1000), abs=10)
