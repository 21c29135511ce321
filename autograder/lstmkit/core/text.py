"""Words for people. The English is in the code, and every other language in a gettext catalogue."""

import gettext
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

LOCALE, DOMAIN = Path(__file__).parent / "locale", "lstmkit"
LANGUAGES = (
    "en",
    *sorted(
        (folder.parent.name for folder in LOCALE.glob("*/LC_MESSAGES")), key=lambda lang: (lang != "id", lang)
    ),
)


@dataclass(frozen=True)
class Text:
    """It stays data, with its values, until somebody asks for it in a language."""

    en: str
    id: str = ""  # a lecturer's own folder translates in place
    context: str = ""
    values: tuple[tuple[str, object], ...] = ()

    @staticmethod
    def in_context(context: str, en: str) -> "Text":
        """For English that is translated in more than one way."""
        return Text(en, context=context)

    def fill(self, **values: object) -> "Text":
        """A value may be a `Text` too."""
        return replace(self, values=(*self.values, *values.items()))

    def __call__(self, lang: str, /, **values: object) -> str:
        """The words in `lang`, or else in English, with their `{fields}` filled in."""
        words = self.id if lang == "id" and self.id else _translated(self.en, self.context, lang)
        # A part that was joined to others may have fields of its own.
        own = {name: part(lang, **values) if isinstance(part, Text) else part for name, part in self.values}
        given = {name: part(lang) if isinstance(part, Text) else part for name, part in values.items()}
        return words.format(**own | given) if own or given else words


def joined(parts: Iterable[Text | str], separator: Text | str = ", ") -> Text:
    values = {f"part{number}": part for number, part in enumerate(parts)}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Text(template).fill(separator=separator, **values)


def printable(text: str, limit: int = 300) -> str:
    """A student's text, on one line and safe in any file or terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:limit])


def _translated(english: str, context: str, lang: str) -> str:
    if not english:
        return ""  # under that key, a catalogue keeps its header
    return _catalogue(lang).pgettext(context, english) if context else _catalogue(lang).gettext(english)


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE, [lang], fallback=True)


@dataclass(frozen=True)
class Lesson:
    """A section of the theory site, or a lecturer's own page."""

    page: str  # its name on the site, or a whole address
    section: str
    title: Text

    @staticmethod
    def at(address: str, title: Text) -> "Lesson":
        return Lesson(address, "", title)

    def url(self, site: str, lang: str) -> str:
        if self.page.startswith(("http://", "https://")):
            return self.page
        return f"{site.rstrip('/')}/{lang}/lessons/{self.page}/#{self.section}" if site else ""
