"""Controls stay in Discord for years, so each must go on meaning what it did when it was posted."""

import json

from msgspec import to_builtins
from msgspec.structs import asdict

from bot.chat.address import read_address
from tests.samples import cases

RECORDED = cases("custom-ids")


async def test_a_recorded_custom_id_is_read_as_it_was_meant(club):
    for case in RECORDED:
        address = read_address(club.bot.router.kinds, case["custom_id"])
        fields = json.loads(json.dumps(to_builtins(asdict(address))))
        assert address.custom_id.startswith(case["custom_id"][:-1])
        assert case["fields"].items() <= fields.items(), case["custom_id"]


async def test_every_kind_of_control_has_a_recorded_custom_id(club):
    tags = {json.loads(case["custom_id"])[0] for case in RECORDED}
    assert tags == club.bot.router.kinds.keys() - {"Unknown"}
