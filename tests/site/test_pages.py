"""What the built pages hold: the feedback's targets, the parts of a lesson, and both languages alike."""

import re
from collections import Counter
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from lstmkit.suites import lessons

from lstmkit.assignment import bundled_assignments, find_assignment
from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.text import LANGUAGES, Lesson
from lstmkit.key_cache import load_key
from unpublished import leaks

DOCS = Path(__file__).parents[2] / "docs"
LESSON_PAGES = sorted(path.stem for path in DOCS.glob("en/lessons/*.md"))
SECTIONS = {name: value for name, value in vars(lessons).items() if isinstance(value, Lesson)}

# What a section must show to be the explanation of its subject, in either language.
SUBJECTS = {
    "RNN": r"h_t = \tanh",
    "VANISHING": r"\lVert U \rVert^k",
    "CELL_UPDATE": r"c_t = f_t \odot c_{t-1} + i_t \odot g_t",
    "HIDDEN_STATE": r"h_t = o_t \odot \tanh(c_t)",
    "SIGMOID": r"\frac{1}{1 + e^{-z}}",
    "GATES": r"b_{ih} + b_{hh}",
    "FORGET_GATE": r"f_t = \sigma",
    "INPUT_GATE": r"i_t = \sigma",
    "CANDIDATE": r"g_t = \tanh",
    "OUTPUT_GATE": r"o_t = \sigma",
    "TIME_LOOP": "(N, T, H)",
    "MARKER": r"_t = \left\lVert c_t",
    "TORCH_LAYOUT": "i, f, g, o",
    "CONCAT_FORM": "[h_{t-1}, x_t]",
    "KERAS_LAYOUT": "z, r, h",
    "COUNTING": r"4H\,(D + H + 2)",
    "COUNTING_VARIANTS": r"G\,H\,(D + H + B)",
    "STEP_BACKWARD": r"di = \delta \odot g_t",
    "DERIVATIVES": r"a\,(1 - a)",
    "THROUGH_TIME": r"dW = \sum_t dW_t",
    "GRADIENT_CHECK": r"{2\varepsilon}",
    "CLIPPING": r"\frac{\tau}{\lVert v \rVert}",
    "GRU": r"(1 - z_t) \odot n_t",
    "GRU_CONVENTIONS": r"(r_t \odot h_{t-1})",
    "REGU": r"o_t \odot s_t",
    "STACKING": r"x_t^{(\ell + 1)} = h_t^{(\ell)}",
    "DIRECTIONS": r"\overleftarrow{h}_{0}",
    "PADDING": r"(1 - m_t)",
    "WINDOWS": "y_j = v_{j+T}",
    "LEAKAGE": r"\frac{v - \mu}{s}",
    "MANY_TO_ONE": r"\hat{y} = h_{T-1}",
    "TRAINING": r"\theta \leftarrow",
    "BASELINE": r"\text{MAE}",
    "VOCABULARY": "2, 1, 4, 0, 0",
    "CLASSIFIER": "h_{L-1}",
    "MACRO_F1": "F_1 = ",
    "NEXT_CHARACTER": "(N, T, V)",
    "LOOKING_INSIDE": "lstmcheck.viewer",
}


@cache
def article(built, address):
    return BeautifulSoup(
        (built / address / "index.html").read_bytes(), "html.parser", parse_only=SoupStrainer("article")
    )


def section_text(heading):
    after = list(heading.find_next_siblings())
    end = next((k for k, node in enumerate(after) if node.name == "h2"), None)
    return " ".join(node.get_text() for node in after[:end])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", SECTIONS)
def test_a_feedback_link_lands_on_its_subject(built, name, lang):
    lesson = SECTIONS[name]
    link = urlsplit(lesson.url("https://example.edu", lang))
    heading = article(built, link.path.strip("/")).find("h2", id=link.fragment)
    assert heading.get_text().rstrip("¶") == lesson.title(lang)
    assert SUBJECTS[name] in section_text(heading)


@pytest.mark.parametrize("name", bundled_assignments())
def test_an_assignment_links_only_to_those_sections_and_is_on_the_site(built, name):
    questions = [question for question in load_key(find_assignment(name)).questions if not question.dropped]
    mistakes = [mistake for question in questions for mistake in question.catalogue()]
    assert {item.lesson for item in [*questions, *mistakes]} <= set(SECTIONS.values())
    for lang in LANGUAGES:
        listed = section_text(article(built, f"{lang}/assignments").find(id=name))
        assert [question.id for question in questions if question.id not in listed] == []
        entries = [code.get_text() for code in article(built, f"{lang}/mistakes").select("summary .id")]
        assert {mistake.id for mistake in mistakes} <= set(entries)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", LESSON_PAGES)
def test_a_lesson_has_all_its_parts(built, name, lang):
    page = article(built, f"{lang}/lessons/{name}")
    assert page.select("figure .diagram svg")
    assert all(figure.figcaption.get_text().strip() for figure in page.select("figure"))
    assert page.select("div.arithmatex")
    assert re.search(r"\\\(\([A-Z], [A-Z]", page.get_text()), "no shape"
    assert len(page.select("details.question:not([open])")) >= 3
    assert "assignments/#" in page.find(id="exercise").find_next("p").a["href"]


def test_the_links_of_the_first_release_still_land(built):
    links = (Path(__file__).parent / "released_links.txt").read_text(encoding="utf-8").split()
    places = [link.split("#") for link in links]
    assert len(places) == 244
    assert [f"{page}#{name}" for page, name in places if not article(built, page).find(id=name)] == []


def test_previous_and_next_stay_in_their_part_of_the_site(built):
    def part(path):
        return re.match(r"en/staff|en|id|", path.resolve().relative_to(built).as_posix())[0]

    steps = [
        (path.parent, path.parent / link)
        for path in built.rglob("index.html")
        for link in re.findall(r'href="([^"]*)" class="md-footer__link', path.read_text(encoding="utf-8"))
    ]
    assert len(steps) > 60
    assert [(here, there) for here, there in steps if part(here) != part(there)] == []


def test_what_a_good_written_answer_finds_is_not_published(built):
    assert leaks(built) == []


def test_no_page_shows_an_answer(built):
    published = "".join(path.read_text(encoding="utf-8") for path in built.rglob("index.html"))
    text = unescape(re.sub("<[^>]*>", "", published))
    for name in bundled_assignments():
        source = find_assignment(name).lesson.read_text(encoding="utf-8")
        lines = re.findall(r"^\s*(.{25,}?)\s+# SOLUTION$", source, re.MULTILINE)
        given = read_lesson(find_assignment(name).lesson).script("en")  # the editors show the stubs
        assert lines
        assert [line for line in lines if line in text and line not in given] == []
    assert list(built.rglob("*.py")) == []


@pytest.mark.parametrize("name", bundled_assignments())
def test_no_page_gives_the_letter_of_a_concept_question(name):
    """Students can read the staff pages too."""
    concepts = [question.id for question in load_key(find_assignment(name)).questions if question.choices]
    lines = [line for path in DOCS.rglob("*.md") for line in path.read_text(encoding="utf-8").splitlines()]
    letter = re.compile(r"""\b(answers?|is|are):? [b-d]\b|["`*(][a-d]["`*)]|\| [a-d] \|""")
    assert [line for line in lines if letter.search(line) and any(id in line for id in concepts)] == []


def outline(path):
    """Everything in a page that a translation must leave as it is."""
    text = path.read_text(encoding="utf-8")
    if path.stem == "glossary":
        return {"links": Counter(re.findall(r"\]\((.*?)\)", text))}
    equations = re.findall(r"\$\$(.*?)\$\$|\$(.*?)\$", text, re.DOTALL)
    return {
        "sections": re.findall(r"^(#+) .*?(\{#.*\})?$", text, re.MULTILINE),
        "blocks": re.findall(r"^ *(\?\?\?|!!!|===|<figure.*|```\w+|\||- |\d\. )", text, re.MULTILINE),
        "figures": [re.sub(r"-(en|id)\.", ".", name) for name in re.findall(r'--8<-- "(.*)"', text)],
        "equations": Counter(re.sub(r"\\(text|operatorname)\{.*?\}", "", a + b) for a, b in equations),
        "numbers": Counter(re.findall(r"\d+(?:\.\d+)?", text)),
        "links": re.findall(r"\]\((.*?)\)", text),
    }


def test_the_languages_are_in_step():
    english, indonesian = (
        {path.relative_to(DOCS / lang) for path in (DOCS / lang).rglob("*.md") if path.parent.name != "staff"}
        for lang in LANGUAGES
    )
    assert english == indonesian
    for page in sorted(english):
        assert outline(DOCS / "en" / page) == outline(DOCS / "id" / page), page
