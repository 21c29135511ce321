"""rubric.csv: a question's rows replace the rubric that it came with."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import cast

from ..core.errors import InputError
from ..core.key import Key, RubricItem, Written
from ..core.text import LANGUAGES, joined
from ..sheets import Sheet, folded

COLUMNS = ("question", "item", "percent", "words")
ITEM_ID = re.compile(r"[^\s,;]+")


def with_rubrics(key: Key, sheet: Sheet) -> Key:
    """The rows of a question that the course has dropped are not used."""
    rubrics: dict[str, dict[str, RubricItem]] = defaultdict(dict)
    # Words that nobody has changed still follow the run's language.
    shipped = {item.words(lang): item.words for w in key.written for item in w.rubric for lang in LANGUAGES}
    for row in sheet.rows:
        question, id, words = (
            sheet.text(row, sheet.column(title)) for title in ("question", "item", "words")
        )
        percent = sheet.number(row, cast(int, sheet.column("percent")))
        rubric, where = rubrics[folded(question)], f"{sheet.path}, line {row.line}"
        if not ITEM_ID.fullmatch(id) or folded(id) in rubric:
            raise InputError(
                f"{where}: the item needs a name of one word, which no other in its question has."
            )
        if not words or percent is None or abs(percent) > 100:
            raise InputError(f"{where}: an item needs words, and a percent from -100 to 100.")
        rubric[folded(id)] = RubricItem(id, shipped.get(words, joined([words])), percent / 100)
    written = tuple(
        replace(asked, rubric=tuple(own.values())) if (own := rubrics.get(folded(asked.id))) else asked
        for asked in key.written
    )
    return replace(key, written=written)


def rubric_score(asked: Written, ticked: Collection[str]) -> float:
    share = sum(item.share for item in asked.rubric if item.id in ticked)
    return min(max(round(share * asked.points, 2), 0), asked.points)
