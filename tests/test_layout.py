from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_source_files_share_a_name():
    names = Counter(file.name for top in ("bot", "cogs") for file in (ROOT / top).rglob("*.py"))
    assert {name for name, count in names.items() if count > 1} == {"__init__.py"}
