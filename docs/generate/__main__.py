from lstmkit.core.feedback.entry import PUBLISHED

from .files import FOLDER, generated_files
from .mistakes import published

files = generated_files()
for old in FOLDER.iterdir():
    old.unlink()
for name, text in files.items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
PUBLISHED.write_text(published(), encoding="utf-8", newline="\n")
print(f"Wrote {len(files)} files to {FOLDER}, and {PUBLISHED}")
