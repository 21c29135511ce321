import shutil

import pytest
from click.testing import CliRunner

from lstmkit.cli import Commands

ROSTER = "NIM;Nama\n13522001;Ani Wijaya\n13522002;Siobhán O'Brien\n013522003;=José #[*Ñ*] $x$ {y}\n"


@pytest.fixture(scope="session")
def run():
    return lambda *words: CliRunner().invoke(Commands(), list(map(str, words)))


@pytest.fixture(scope="session")
def made(tmp_path_factory, run):
    """A default quiz, which no test may change. Its seed is fixed."""
    folder = tmp_path_factory.mktemp("made")
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lstmkit.quiz.record.secrets.token_hex", lambda _: "made-up")
        options = ("--spares", 1, "--variants", 3)
        result = run("quiz", "--roster", folder / "roster.csv", "--out", folder / "quiz", *options)
    assert result.exit_code == 0, result.output
    return folder / "quiz"


@pytest.fixture
def folder(made, tmp_path):
    """A copy of that quiz, for a test to change."""
    return shutil.copytree(made, tmp_path / "quiz")
