"""The class as the sheets on disk make it. Every answer to the browser starts by looking at them again."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..grading import folder
from ..grading.corrections import sheet_texts
from ..grading.marked import read_marked
from ..grading.results import read_previous
from ..grading.scoring import Scored
from ..grading.settling import corrected
from ..records import Results
from ..report import class_report
from .edits import Editor


class Desk:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.revision = 0  # counts the changes to the sheets
        self.problem = ""  # why the sheets cannot be read now
        self._stamp: tuple[int, ...] = ()  # of the stored marks, as they were last read
        self.grading = ""  # a digest of the automatic marks and the settings
        self._read()

    @property
    def lang(self) -> str:
        return self.marked.settings.course.lang

    @property
    def results(self) -> Results:
        return Results(self._scored.key, self.lang, self._scored.students, self.marked.skipped)

    def refresh(self) -> None:
        """Takes in edits made outside, and a regrade. A fault leaves the last good state in view."""
        try:
            self._read()
            self.problem = ""
        except (InputError, OSError) as error:
            self.problem = str(error)

    def edit(self, request: dict[str, Any]) -> None:
        """Saves it, or raises. The sheets are tried before they are saved, so none is left unreadable."""
        with folder.sheets_lock(self.out):
            self._read()
            editor = Editor(self.out, self._texts, self._scored.key, self.lang, self._scored.students)
            editor.apply(**request)
            drafts = {name: draft.text() for name, draft in editor.drafts.items()}
            texts = self._texts | drafts
            scored = corrected(self.marked, self.out, self._previous, texts)
            for name, text in drafts.items():
                if text != self._texts.get(name):
                    editor.drafts[name].save(text)
            self._show(texts, scored)

    def changes_since(self, revision: int) -> dict[str, Any]:
        """What a page that has seen `revision` needs."""
        results = self.results
        students = {
            position: class_report.marks_data(results.students[position], self.lang)
            for position, changed in self._changed.items()
            if changed > revision
        }
        verdicts = {
            position: {
                question: class_report.verdict_data(question, verdict, results)
                for question, verdict in results.students[position].questions.items()
            }
            for position in self._overridden & students.keys()
        }
        return {"students": students, "verdicts": verdicts, "written": class_report.written_data(results)}

    def _read(self) -> None:
        status = (self.out / folder.MARKED).stat()
        stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
        if stamp != self._stamp:
            self._read_grading()
            self._stamp = stamp
            return
        texts = sheet_texts(self.out)
        if texts != self._texts:
            self._show(texts, corrected(self.marked, self.out, self._previous, texts))

    def _read_grading(self) -> None:
        stored = b"".join((self.out / name).read_bytes() for name in (folder.MARKED, folder.SETTINGS))
        marked, texts = read_marked(self.out), sheet_texts(self.out)
        previous = read_previous(self.out, marked.key.assignment)
        scored = corrected(marked, self.out, previous, texts)
        self.marked, self._previous = marked, previous
        grading = sha256(stored).hexdigest()
        if grading != self.grading:
            self.grading, self._scored = grading, scored
            self._changed: dict[int, int] = {}  # the revision that last changed each student, by position
            self._overridden: set[int] = set()  # those whose verdicts have changed
        self._show(texts, scored)

    def _show(self, texts: dict[str, str], scored: Scored) -> None:
        self.revision += 1
        for position, (before, now) in enumerate(zip(self._scored.students, scored.students, strict=True)):
            if before != now:
                self._changed[position] = self.revision
                if before.questions != now.questions:
                    self._overridden.add(position)
        self._texts: dict[str, str] = texts
        self._scored = scored
