import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

# As root without Landlock, only this folder's permissions keep students' code from the key and the class.
HOME = Path("lstmkit-grading").absolute()
UPLOADS = HOME / "uploads"
ON_COLAB = "google.colab" in sys.modules


def upload() -> None:
    HOME.mkdir(exist_ok=True)
    HOME.chmod(0o700)
    if ON_COLAB:
        from google.colab import files

        shutil.rmtree(UPLOADS, ignore_errors=True)  # or Colab would keep both versions of a file
        UPLOADS.mkdir()
        os.chdir(UPLOADS)
        try:
            files.upload()
        finally:
            os.chdir(HOME.parent)
    else:
        UPLOADS.mkdir(exist_ok=True)
        print(UPLOADS)


def grade(column: str) -> None:
    with tempfile.TemporaryDirectory(dir=HOME) as engine:
        _unpack_engine(engine)
        # Otter would replace some of Colab's own packages, and grading does not use it.
        needed = Path(engine, "requirements.txt").read_text().splitlines()
        _python(engine, "pip", "install", "--quiet", *(line for line in needed if "otter" not in line))
        results = HOME / "ASSIGNMENT-results.zip"
        _python(engine, "lstmkit.gradescope.uploaded", str(UPLOADS), str(results), column)
    print(f"\n{results}")
    if ON_COLAB:
        from google.colab import files

        files.download(str(results))


def _unpack_engine(engine: str) -> None:
    for path in filter(zipfile.is_zipfile, UPLOADS.iterdir()):
        # Its code runs unconfined, so a student's zip must not be able to pass for it.
        if sha256(path.read_bytes()).hexdigest() == "CHECKSUM":
            shutil.unpack_archive(path, engine, "zip")
            return
    raise SystemExit("Upload the autograder.zip that was built together with this notebook.")


def _python(engine: str, *arguments: str) -> None:
    environment = os.environ | {"PYTHONPATH": engine, "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(
        command,
        cwd=engine,
        env=environment,
        encoding="utf-8",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            print(line, end="")
    if process.returncode:
        raise SystemExit("Nothing was graded. The cause is above.")
