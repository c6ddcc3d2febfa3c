"""What the source must do for its words to be translated, checked even where no tour goes."""

import ast
import re
from functools import cache
from string import Formatter

import pytest

from bot.language import KEYWORDS, Language
from tests.language.pseudo import FOLDERS, ROOT, extracted

WORDING_FOLDERS = "bot/chat/", "bot/render/", "cogs/"
NOT_FOR_PLAYERS = {"all time", "this month", "last month"}  # the values of `/leaderboard period`


@cache
def nodes():
    """Every node of the source, with its file's name."""
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for folder in FOLDERS
        for path in folder.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


@cache
def calls():
    """Each call that translates, as (place, function, its messages' nodes, its keywords)."""
    return [
        (f"{file}:{node.lineno}", name, node.args[: 2 if KEYWORDS[name] else 1], node.keywords)
        for file, node in nodes()
        if isinstance(node, ast.Call)
        and (name := getattr(node.func, "attr", getattr(node.func, "id", None))) in KEYWORDS
    ]


def literals(messages):
    return tuple(each.value for each in messages if isinstance(each, ast.Constant))


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_a_message_is_a_literal_or_is_looked_up_and_is_never_built():
    for place, name, messages, _ in calls():
        looked_up = (ast.Name, ast.Attribute, ast.Subscript) if name == "say" else ()
        assert all(isinstance(each, (ast.Constant, *looked_up)) for each in messages), place


def test_babel_extracts_every_message():
    for place, name, messages, _ in calls():
        if english := literals(messages):
            key = {"say_in": english, "plural": (None, english)}.get(name, (None, english[0]))
            assert key in extracted(), place


def test_every_placeholder_has_a_name_and_is_given_a_value():
    for place, name, messages, keywords in calls():
        wanted = set().union(*map(placeholders, literals(messages)))
        assert all(each.isidentifier() for each in wanted), place
        given = {each.arg for each in keywords} | ({"count"} if name == "plural" else set())
        if name != "translatable" and None not in given:  # None stands for `**values`
            assert wanted <= given, place


def test_no_phrase_or_label_is_written_outside_a_message():
    exempt = {message for _, _, messages, _ in calls() for message in messages}
    exempt |= {each for _, node in nodes() for part in unseen(node) for each in ast.walk(part)}
    stray = [
        f"{file}:{node.lineno}: {node.value}"
        for file, node in nodes()
        if file.startswith(WORDING_FOLDERS) and isinstance(node, ast.Constant)
        if isinstance(node.value, str) and node not in exempt and node.value not in NOT_FOR_PLAYERS
        if re.search("[A-Za-z]{2} [A-Za-z]|^[A-Z][a-z]{2,}$", node.value)
    ]
    assert stray == []


def unseen(node):
    """The parts of a node whose strings no player sees: docstrings, tags and logs."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__")]):
            return [node]
        case ast.ClassDef(keywords=keywords):
            return keywords
        case ast.Call(ast.Attribute(ast.Name("log"))):
            return [node]
        case ast.Call(ast.Name("TypeError" | "ValueError")):
            return [node]
    return []


@pytest.mark.club(engine=True)
async def test_every_description_and_choice_of_a_command_is_extracted(club):
    def words(each):
        yield each["description"]
        yield from (choice["name"] for choice in each.get("choices", []))
        for option in each.get("options", []):
            yield from words(option)

    (commands,) = (each.json for each in club.env.http_requests if each.path.endswith("/commands"))
    shown = {text for command in commands for text in words(command)}
    assert "Roll the dice" in shown
    assert {text for text in shown if (None, text) not in extracted()} == set()


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt_BR", "tr", "el", "ru", "ja"])
def test_lists_and_durations_can_be_written_in_other_languages(code):
    lang = Language(code)
    for write in (lang.all_of, lang.one_of, lang.series):
        assert re.fullmatch("A.+B.+C.+D", write("ABCD"))
    assert re.findall(r"\d+", lang.duration(2 * 86_400 + 3 * 3600)) == ["2", "3"]
