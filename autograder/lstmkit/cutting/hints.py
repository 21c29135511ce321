"""What a lesson's text may say of itself, where its code cannot show it. No student sees a hint.

`<!-- with: f g -->` starts words that leave with either name, up to `<!-- end -->` or the paragraph's end.
`<!-- needs: f g -->` says that a question cannot stay without them.
"""

import re
from collections.abc import Collection

WITH = re.compile(r"<!-- with: ([\w ]+) -->(.*?)(?:<!-- end -->|(?=<!-- with: )|\Z)", re.DOTALL)
NEEDS = re.compile(r"<!-- needs: ([\w ]+) -->")
HINT = re.compile(r"<!-- (?:(?:with|needs): ([\w ]+)|end) -->")
HOLE = "\0"


def hinted_names(text: str) -> set[str]:
    return set(" ".join(HINT.findall(text)).split())


def needed_names(text: str) -> set[str]:
    return set(" ".join(NEEDS.findall(text)).split())


def without_hints(text: str) -> str:
    return _closed(HINT.sub(HOLE, text))


def without_words_on(gone: Collection[str], passage: str) -> str:
    """The passage, less its hints and the words that leave with these names."""
    text = WITH.sub(lambda span: HOLE if set(span[1].split()) & {*gone} else span[0], passage)
    text = without_hints(text)
    is_only_a_bullet = text != passage and not re.search(r"[^\W\d]", text)
    return "" if is_only_a_bullet else text


def _closed(text: str) -> str:
    """Without the holes, and without the spaces and lines that they would leave empty."""
    lines = []
    for line in text.split("\n"):
        if HOLE not in line:
            lines.append(line)
        elif words := " ".join(line.replace(HOLE, "").split()):
            indent = len(line) - len(line.lstrip(" "))
            lines.append(line[:indent] + words)
    return "\n".join(lines)
