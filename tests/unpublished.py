"""The staff pages that tell what a good written answer finds, and any trace of them in a built site."""

import re
from pathlib import Path

PAGES = sorted((Path(__file__).parents[1] / "docs/en/staff").glob("results-*.md"))


def leaks(site):
    """Each file that is such a page, names one, or holds one of its long runs of plain words."""
    signs = [page.stem for page in PAGES] + ["a good reflection", "A good <code>reflection"]
    runs = [re.findall(r"(?:[a-z]+ ){8}", page.read_text(encoding="utf-8")) for page in PAGES]
    assert PAGES
    assert all(runs)
    signs += [run for found in runs for run in found]
    files = [path for path in site.rglob("*") if path.suffix in (".html", ".json", ".js", ".xml", ".md")]
    texts = {path: f"{path.relative_to(site)} {path.read_text(encoding='utf-8')}" for path in files}
    return [(path, sign) for path, text in texts.items() for sign in signs if sign in text]
