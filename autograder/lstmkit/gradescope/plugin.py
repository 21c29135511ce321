"""The Otter plugin. The engine marks the submission, and Otter's kernel is left a blank one."""

import shutil
from pathlib import Path

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.run import AutograderConfig
from otter.test_files import GradingResults
from otter.test_files.abstract_test import TestCaseResult
from otter.test_files.ok_test import OKTestFile

from ..core.errors import InputError
from ..exit import UnusableInput
from .grade import NotGraded, Test, grade


class MarkedTest(OKTestFile):
    """One of Otter's tests, with the engine's mark and words."""

    def __init__(self, blank: OKTestFile, test: Test) -> None:
        super().__init__(blank.name, blank.path, blank.test_cases)
        (case,) = self.test_cases
        case.hidden = test.withheld
        self.test_case_results = [TestCaseResult(case, test.feedback, test.passed)]
        self.update_score(test.verdict.score)

    def summary(self, public_only: bool = False) -> str:
        (result,) = self.test_case_results
        return f"{self.name}: ?" if public_only and result.test_case.hidden else result.message


class Plugin(AbstractOtterPlugin):
    def before_grading(self, config: AutograderConfig) -> None:
        """Any later hook is too late: Otter has unpickled the student's .OTTER_LOG by then."""
        submission = Path(self.submission_path)
        folder = submission.parent
        for added_by_otter in ("tests", "__init__.py"):
            _remove(folder / added_by_otter)
        try:
            self._graded = grade(folder.parent)
        except (NotGraded, InputError) as error:
            raise UnusableInput(str(error)) from error

        for entry in list(folder.iterdir()):
            _remove(entry)
        shutil.copytree(folder.parent / "source" / "tests", folder / "tests")
        submission.write_text(
            "" if submission.suffix == ".py" else nbformat.writes(nbformat.v4.new_notebook())
        )

    def after_grading(self, results: GradingResults) -> None:
        if results.catastrophic_error:
            raise UnusableInput(f"Otter's kernel gave no results: {results.catastrophic_error}")
        marked = [MarkedTest(results.get_result(test.question.id), test) for test in self._graded.tests]
        results.results = {test.name: test for test in marked}
        results.set_output(self._graded.summary)

    def generate_report(self) -> str | None:
        return self._graded.review or None


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
