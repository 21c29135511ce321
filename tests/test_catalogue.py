"""The Indonesian catalogue is whole and current, and a missing translation falls back to English."""

import ast
import gettext
import io
from pathlib import Path
from string import Formatter

import pytest

from lstmkit.assignment import find_assignment
from lstmkit.core.text import LANGUAGES, Text, joined
from lstmkit.key_cache import load_key
from lstmkit.release import catalogues, translations

REPOSITORY = Path(__file__).parents[1]
TRANSLATED = pytest.mark.parametrize("lang", LANGUAGES[1:])


def fields(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name}


@TRANSLATED
def test_every_message_is_translated(lang):
    wanted = {(found.context, found.id) for found in catalogues.messages_in_code(REPOSITORY) if found.id}
    done = {(m.context, m.id) for m in translations.read_catalogue(lang) if m.id and m.string and not m.fuzzy}
    assert len(wanted) > 900
    assert wanted == done, "run `make generate`, and translate what it adds"


@TRANSLATED
def test_a_translation_has_the_fields_of_its_english(lang):
    catalogue = translations.read_catalogue(lang)
    assert [m.id for m in catalogue if m.id and fields(m.id) != fields(m.string)] == []


@TRANSLATED
def test_the_compiled_catalogue_is_current(lang):
    compiled = gettext.GNUTranslations(
        io.BytesIO(translations.source_file(lang).with_suffix(".mo").read_bytes())
    )
    for message in filter(lambda message: message.id, translations.read_catalogue(lang)):
        said = (
            compiled.pgettext(message.context, message.id)
            if message.context
            else compiled.gettext(message.id)
        )
        assert said == message.string, "run `make generate`"


def test_only_a_lecturers_folder_translates_in_place():
    files = [path for path in (REPOSITORY / "autograder").rglob("*.py") if "template" not in path.parts]
    in_place = [
        f"{path.name}:{node.lineno}"
        for path in files
        if "samples" not in path.parts
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text" and len(node.args) > 1
    ]
    assert in_place == []


def test_where_the_words_come_from():
    assert Text("Right.")("id") == "Benar."
    assert Text("Right.", "Tepat.")("id") == "Tepat."
    assert Text("Right.", "Tepat.")("fr") == "Right."
    assert Text("In no catalogue: {0}")("id") == "In no catalogue: {0}"
    assert Text("")("id") == ""


def test_values_are_worded_last_and_stay_text():
    note = Text("{who}: {what}").fill(who="{what}", what=joined([Text("Right."), "{who}"], " "))
    assert (note("en"), note("id")) == ("{what}: Right. {who}", "{what}: Benar. {who}")


def test_students_get_only_their_own_assignments_words():
    def words(name):
        data = translations.for_students("id", load_key(find_assignment(name)).public())
        return gettext.GNUTranslations(io.BytesIO(data))

    assert (words("cell").gettext("Right."), words("cell").gettext("The LSTM cell")) == ("Benar.", "Sel LSTM")
    assert words("variants").gettext("The LSTM cell") == "The LSTM cell"
