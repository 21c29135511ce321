"""What a folder or zip holds: a class, one student's work, or neither."""

from collections import Counter
from collections.abc import Sequence

from ..core.key import Key
from ..core.source.document import Unreadable
from ..core.source.identity import Identity, identity
from ..core.source.program import answers
from .contents import MAX_ZIP_DEPTH, Candidate, candidates_in
from .files import Entry, list_zip
from .layouts import Layout, Submission, is_export
from .names import ARCHIVE, is_note, is_report, is_zip, leftover, stem
from .rivals import own_and_strays, uses

ONE_STUDENTS_FILES = 4  # a lone folder with more notebooks and scripts than this is a class
ONE_PROJECTS_ENTRIES = 30
SAMPLE = 10  # students to look at, to learn what a folder holds
CONVINCING_LEAD = 5  # of this assignment's submissions over others', after which no more are read
OUTNUMBERED = 3  # short of this, the class is graded, and each stray file is left without a mark


def inside(entry: Entry) -> Sequence[Entry]:
    """The entries of a folder or a zip."""
    if not is_zip(entry) or entry.path.lower().count(".zip/") >= MAX_ZIP_DEPTH:
        return entry.children or ()
    try:
        return list_zip(entry, f"{entry.path}/")
    except Unreadable:
        return ()  # then it is one student's, and reading it gives the cause


def kept(entries: Sequence[Entry], key: Key) -> list[Entry]:
    return [entry for entry in entries if not leftover(entry, key)]


def holds_work(entry: Entry, key: Key) -> bool:
    """Whether a student could have meant this as their work, readable or not."""
    if entry.children is not None:
        return any(holds_work(child, key) for child in kept(entry.children, key))
    return not is_note(entry) or bool(candidates_in([entry], key))


def code_in(entries: Sequence[Entry], key: Key) -> list[Entry]:
    """The files, folders and zips that may hold answers."""
    return [entry for entry in kept(entries, key) if not is_report(entry) and holds_work(entry, key)]


def holds_class(entry: Entry, key: Key, layouts: Sequence[Layout], lone: bool) -> bool:
    """A lone folder or zip does, unless it looks like one student's. One of several needs proof."""
    entries = inside(entry)
    if is_export(entries, key, layouts):
        return True
    code = code_in(entries, key)
    if len(code) == 1:
        return holds_class(code[0], key, layouts, lone)
    if lone:
        return not _is_one_students(code, key)
    identities = [identity(found.document) for found in candidates_in(code[:SAMPLE], key)]
    return len({typed.numbers for typed in identities if typed.numbers}) > 1


def is_release(entries: Sequence[Entry], key: Key) -> bool:
    """Whether the top of a download is one student's copy of the release, or their Otter export."""
    has_its_tools = any(entry.name in ("lstmcheck", ".OTTER_LOG", "__zip_filename__") for entry in entries)
    stems = {stem(entry) for entry in kept(entries, key) if not is_note(entry)}
    has_its_names = stems == {key.assignment} and len(entries) > 1
    if not (has_its_tools or has_its_names):
        return False
    code = code_in(entries, key)
    return bool(code) and _is_one_students(code, key)


def is_project(entries: Sequence[Entry], key: Key, layouts: Sequence[Layout]) -> bool:
    """Whether the top of a download is one file of answers, with the modules that it imports or runs."""
    code = code_in(entries, key) if len(entries) <= ONE_PROJECTS_ENTRIES else []
    if not 1 < len(code) <= ONE_STUDENTS_FILES or is_export(entries, key, layouts):
        return False
    files = [entry for entry in code if not (entry.is_folder or is_zip(entry))]
    found = candidates_in(files, key)
    if len({identity(one.document) for one in found} - {Identity()}) > 1:
        return False

    def uses_the_rest(main: Candidate) -> bool:
        return all(uses(main.document, entry) for entry in code if entry is not main.file)

    return any(uses_the_rest(main) for main in found if main.mentions)


def _is_one_students(code: Sequence[Entry], key: Key) -> bool:
    if len(code) > ONE_STUDENTS_FILES or any(entry.is_folder or ARCHIVE.search(entry.name) for entry in code):
        return False
    found = candidates_in(code, key)
    authors = {identity(candidate.document) for candidate in found}
    stems = sorted(stem(entry).lower() for entry in code)
    copies = all(name.startswith(stems[0]) for name in stems)  # such as "hw" and "hw (1)"
    helpers = sum(not candidate.mentions for candidate in found)
    signed = len(found) == len(code) and Identity() not in authors
    related = key.assignment in stems or copies or signed or helpers == len(code) - 1
    return related and len(authors - {Identity()}) <= 1


def is_skeleton(entry: Entry, key: Key) -> bool:
    """Whether this is the release's own notebook, script or folder, with nothing filled in."""
    if entry.name not in (f"{key.assignment}.py", f"{key.assignment}.ipynb", "student"):
        return False
    documents = [found.document for found in candidates_in([entry], key) if found.mentions]
    return bool(documents) and not any(answers(one, key) or identity(one) != Identity() for one in documents)


def likely_assignment(submissions: Sequence[Submission], key: Key) -> str:
    """The other assignment that nearly all of a class has handed in, if there is one."""
    ours = 0
    others: Counter[str] = Counter()
    for submission in submissions:
        own, strays = own_and_strays(candidates_in(submission.entries, key), key)
        if any(candidate.mentions for candidate in own):
            ours += 1
        else:
            others.update({stray.other_assignment for stray in strays})
        if ours >= others.total() + CONVINCING_LEAD:
            return ""
    if not others:
        return ""
    name, count = others.most_common(1)[0]
    return name if count > OUTNUMBERED * ours else ""
