"""The facts that the source gives with each cause, so that tests can word every error."""

import ast
from pathlib import Path

import bot

_PACKAGES = [Path(bot.__file__).parent / name for name in ("rules", "formats")]


def facts_given(cause):
    """For each place that names the cause, the names of the facts that are passed beside it."""
    return _USES.get(str(cause), [])


def _uses():
    uses = {}
    for path in (path for package in _PACKAGES for path in package.rglob("*.py")):
        if path.name == "error_words.py":
            continue
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        beside = {
            node: [keyword.arg for keyword in call.keywords]
            for call in nodes
            if isinstance(call, ast.Call) and call.args
            for node in ast.walk(call.args[0])
        }
        for node in nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                uses.setdefault(f"{node.value.id}.{node.attr}", []).append(beside.get(node, []))
    return uses


_USES = _uses()
