"""A bank of Cloze questions for Moodle, with a category for each item."""

from html import escape
from xml.etree import ElementTree as Xml

from ..core.text import Text
from .item import Box, Item
from .markup import given_html, worded_html
from .record import QUIZ, Paper, Quiz
from .verdicts import LIKELY, RIGHT

PICK_CODE = Text("First select this question's code, so that your working can be followed:")
KEEP_DECIMALS = Text("Keep three decimals.")


def moodle_xml(quiz: Quiz) -> bytes:
    root = Xml.Element("quiz")
    # Two quizzes in one course must not share a category.
    top = f"$course$/top/{QUIZ(quiz.lang)} {quiz.bank[0].code}"
    for kind in quiz.points:
        _add(Xml.SubElement(root, "question", type="category"), "category", f"{top}/{kind}")
        for paper in quiz.bank:
            if paper.items[0].kind.id == kind:
                root.append(_question(paper, quiz.lang))
    Xml.indent(root)
    return Xml.tostring(root, encoding="UTF-8", xml_declaration=True)


def _add(parent: Xml.Element, tag: str, words: str, **attributes: str) -> None:
    Xml.SubElement(Xml.SubElement(parent, tag, attributes), "text").text = words


def _question(paper: Paper, lang: str) -> Xml.Element:
    (item,) = paper.items
    # Moodle's Responses file names no question, so the code comes back as an answer that is worth nothing.
    parts = [f"<p>{escape(PICK_CODE(lang))} {{0:MULTICHOICE:={paper.code}~-}}</p>"]
    parts += [given_html(part, lang, "table table-sm w-auto") for part in item.problem.wording]
    if not all(box.is_whole for box in item.boxes):
        parts.append(f"<p>{escape(KEEP_DECIMALS(lang))}</p>")
    parts += [_asked(item, box, lang) for box in item.boxes]
    worked = filter(None, [item.problem.legend, *(step.equation for step in item.solution)])
    solution = "".join(f"<p>{worded_html(line, lang)}</p>" for line in worked)

    question = Xml.Element("question", type="cloze")
    _add(question, "name", f"{item.kind.id} {paper.code}")
    _add(question, "questiontext", "\n".join(parts), format="html")
    _add(question, "generalfeedback", solution, format="html")
    Xml.SubElement(question, "penalty").text = "0"
    Xml.SubElement(question, "hidden").text = "0"
    return question


def _asked(item: Item, box: Box, lang: str) -> str:
    choices = "".join(f"<li>{worded_html(choice, lang)}</li>" for choice in box.choices)
    asked = f"<p>{worded_html(box.label, lang)} {_gap(item, box, lang)}</p>"
    return f"{asked}<ol>{choices}</ol>" if choices else asked


def _gap(item: Item, box: Box, lang: str) -> str:
    answer = item.answers[box.id]
    if box.choices:
        numbers = (f"={n}" if n == answer else str(n) for n in range(1, len(box.choices) + 1))
        return f"{{1:MULTICHOICE:{'~'.join(numbers)}}}"

    def near(value: float, feedback: Text) -> str:
        digits = f"{value:.0f}" if box.is_whole else f"{value:.6f}"
        words = worded_html(feedback, lang).replace("}", r"\}").replace("#", r"\#").replace("~", "&#126;")
        return f"{digits}:{box.tolerance:g}#{words}"

    wrong = [f"%0%{near(value, LIKELY.fill(title=m.title))}" for m, value in item.wrong_values(box)]
    return f"{{1:NUMERICAL:={'~'.join([near(answer, RIGHT), *wrong])}}}"
