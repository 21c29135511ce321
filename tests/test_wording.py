"""The Indonesian keeps to the glossary, and the handouts and lessons write one thing in one way."""

import re
from functools import cache
from pathlib import Path

import pytest

from lstmkit.authoring.lesson import read_lesson
from lstmkit.core.text import LANGUAGES
from lstmkit.release.translations import read_catalogue

REPOSITORY = Path(__file__).parents[1]
HANDOUTS = sorted(REPOSITORY.glob("solutions/*/lesson.py"))

# A pattern, a phrase that it is meant to catch, and what to write instead.
REJECTED = [
    (r"\blayer(-?nya)?\b", "dua layer", "lapisan"),
    (r"\bberukuran (\$?\(|sama|sembarang)|\*\*Ukuran\.|\| Ukuran \|", "berukuran (N, D)", "bentuk"),
    (r"(memunculkan|pesan|tanpa|tidak ada|jenis) galat", "pesan galat", "error"),
    (r"galat kuadrat", "rata-rata galat kuadrat", "kuadrat galat"),
    (r"(mesin|komputer|dimiliki|dilihat|dikenali|tanpa) penilai\b", "mesin penilai", "pemeriksa"),
    (r"\bnilai Anda (\{|adalah|sama|dibulatkan|bergeser|hanya)", "nilai Anda {actual}", "hasil Anda"),
    (r"\bsekelas\b", "sekelas dengan torch", "sama dengan"),
    (r"menurunkan (loss|rata-rata)", "menurunkan loss", "meminimalkan"),
    (r"yang paling lama", "dari yang paling lama", "paling awal"),
    (r"\bhanya\b[^.,:;|]*\bsaja\b", "hanya satu jenis saja", "hanya, or saja"),
    (r"berapa harga", "Berapa harga masing-masing?", "berapa banyak parameter"),
    (r"pembukuan", "pembukuannya", "melacak"),
    (r"\bbawa sel\b", "Bawa sel buatan Anda", "salin jawaban"),
    (r"indeks outputnya", "Indeks outputnya", "ambil dari outputnya"),
    (r"\b(masukan|keluaran)", "masukannya", "input, output"),
    (r"\bperamban\b", "di peramban", "browser"),
    (r"nilai sebagian", "tidak ada nilai sebagian", "nilai parsial"),
    (r"satuan baku", "dalam satuan baku", "nilai yang dibakukan"),
    (r"pengaruh penanda", "pengaruh penanda", "efek penanda"),
    (r"peta panas", "peta panasnya", "peta warna"),
]
# Code, addresses, and English terms in italics.
NOT_PROSE = re.compile(
    r"```.*?```|`[^`]*`|\]\([^)]*\)|\{#[\w-]+\}|--8<--[^\n]*|(?<!\*)\*[\w ]+\*(?!\*)", re.S
)

# Other spellings of what the course calls W and U, dh^next and the marker's effect.
OTHER_NOTATION = re.compile(r"W_\{(ih|hh)\}|\\text\{lanjut\}|\\Delta_t|\\tilde\{c\}")
# What question 3 of `gradients` tells the student to derive.
LEFT_TO_DERIVE = re.compile(r"\b(df|dg|do|dz_[fgo]|dc_\{t-1\}) *&?=")


def read(path):
    return path.read_text(encoding="utf-8")


@cache
def handout(path, lang):
    """Its text, comments and labels, without the code."""
    words = r'(?<=# ).*|(?<=")[^"\n]* [^"\n]*(?=")'
    return "\n".join(
        cell.source if cell.kind == "markdown" else " | ".join(re.findall(words, cell.source))
        for cell in read_lesson(path).cells(lang)
    )


def lessons(lang):
    return {path: read(path) for path in sorted(REPOSITORY.glob(f"docs/{lang}/lessons/*.md"))}


@cache
def indonesian():
    texts = {message.id: message.string for message in read_catalogue("id") if message.id}
    texts |= {path: handout(path, "id") for path in HANDOUTS}
    texts |= {path: read(path) for path in REPOSITORY.glob("docs/id/**/*.md")}
    return {where: " ".join(NOT_PROSE.sub("…", text).split()) for where, text in texts.items()}


@pytest.mark.parametrize(("pattern", "example", "instead"), REJECTED, ids=[row[1] for row in REJECTED])
def test_a_rejected_term_stays_out_of_the_indonesian(pattern, example, instead):
    rejected = re.compile(pattern, re.IGNORECASE)
    assert rejected.search(example)
    found = [(where, match[0]) for where, text in indonesian().items() if (match := rejected.search(text))]
    assert found == [], f"write: {instead}"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_handouts_and_lessons_share_their_notation(lang):
    texts = lessons(lang) | {path: handout(path, lang) for path in HANDOUTS}
    assert [(path, match[0]) for path, text in texts.items() if (match := OTHER_NOTATION.search(text))] == []

    def superscripts(texts):
        return {word for text in texts for word in re.findall(r"\^\{\\text\{(\w+)\}\}", text)}

    in_handouts = superscripts(handout(path, lang) for path in HANDOUTS)
    assert in_handouts == superscripts(lessons(lang).values()) >= {"loss", "next"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_lesson_prints_what_a_handout_says_to_derive(lang):
    assert LEFT_TO_DERIVE.search(r"dz_f &= df \odot f_t")
    assert [path for path, text in lessons(lang).items() if LEFT_TO_DERIVE.search(text)] == []


def glossary(lang):
    """Each term, its lesson, and its name in the other language."""
    return re.findall(r"\[(.*)\]\((.*)#.*\)<br>\*(.*)\*", read(REPOSITORY / f"docs/{lang}/glossary.md"))


def test_the_glossaries_agree():
    english = {(term, page, other) for term, page, other in glossary("en")}
    assert len(english) > 40
    assert english == {(other, page, term) for term, page, other in glossary("id")}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_search_for_a_term_can_find_its_lesson(lang):
    """Indonesian readers search by the English name too."""
    missing = []
    for term, page, other in glossary(lang):
        text = " ".join(read(REPOSITORY / "docs" / lang / page).replace("*", "").lower().split())
        names = re.split(r", | \(|\)", term if lang == "en" else f"{term}, {other}")
        missing += [(page, name) for name in names if name.lower() not in text]
    assert missing == []
