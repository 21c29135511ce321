"""What the desk's edits do to the sheets, without a server."""

import errno
import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lstmkit.core.errors import InputError
from lstmkit.desk.edits import Refused
from lstmkit.desk.state import Desk
from lstmkit.grading import settle_again


def edit(desk, action, id=None, **details):
    who = {"student": {"id": id, "digest": one(desk, id).digest}} if id else {}
    about = {} if action == "stand" else {"question": "essay"}
    desk.edit({"action": action, **who, **about, **details})


def one(desk, id):
    return next(student for student in desk.results.students if student.id == id)


def sheets(marks):
    return {path.name: path.read_bytes() for path in marks.out.glob("*.csv")}


def test_an_item_changes_everybody_who_has_it_and_follows_the_points(marks):
    desk = Desk(marks.out)
    for id, item in [("ani", "plot"), ("ani", "why"), ("dewi", "plot"), ("fajar", "why")]:
        edit(desk, "tick", id, item=item, on=True)
    edit(desk, "change_item", item="plot", words="=Reads <it>.", percent=30, was=["Reads the plot.", 0.6])
    settle_again(marks.out)
    assert marks.scores() == {"ani": 7.5, "budi": 8, "citra": 9.5, "dewi": 9.5, "eko": None, "fajar": 10}
    page = (marks.out / "feedback/citra.html").read_text("utf-8")
    assert "=Reads &lt;it&gt;. <b>(+1.5)" in page
    assert "Says why" not in page and "fades" not in page
    assert marks.rows("rubric.csv")[0]["words"].startswith("'=")
    marks.grade(points=10)
    assert marks.scores()["ani"] == 11


def test_a_typed_mark_outranks_the_items_and_a_sum_stays_in_range(marks):
    desk = Desk(marks.out)
    edit(desk, "add_item", words="Copies the handout.", percent=-80)
    edit(desk, "tick", "budi", item="item1", on=True)
    assert one(desk, "budi").written_scores == {"essay": 0}
    edit(desk, "score", "budi", score=2.5, was=0)
    assert (one(desk, "budi").score, one(desk, "budi").written_items) == (10.5, {"essay": ("item1",)})
    with pytest.raises(Refused):
        edit(desk, "remove_item", item="item1", was=["Copies the handout.", -0.8])
    edit(desk, "clear", "budi", was=2.5)
    edit(desk, "remove_item", item="item1", was=["Copies the handout.", -0.8])
    assert one(desk, "budi").unmarked == ("essay",)
    assert [row["item"] for row in marks.rows("rubric.csv")] == ["plot", "why"]


def test_blanks_get_0_only_in_the_section_and_only_if_unmarked(marks):
    desk = Desk(marks.out)
    edit(desk, "zero_blanks", section="K1")
    assert [s.id for s in desk.results.students if s.written_scores] == ["budi"]
    edit(desk, "score", "fajar", score=3, was=None)
    edit(desk, "zero_blanks", section=None)
    assert {s.id: s.written_scores["essay"] for s in desk.results.students if s.written_scores} == {
        "budi": 0,
        "fajar": 3,
    }


def test_a_ta_s_own_sheet_keeps_its_form_and_an_outside_edit_is_not_undone(marks):
    desk = Desk(marks.out)
    (marks.out / "written.csv").write_text(
        "Week 3\nscore;id;mine;question\n1,5;ani;a,b;essay\n;budi;;essay\n"
    )
    with pytest.raises(Refused):
        edit(desk, "score", "ani", score=4, was=None)
    edit(desk, "score", "budi", score=2.5, was=None)
    assert (marks.out / "written.csv").read_text() == (
        f"Week 3\nscore;id;mine;question;confirmed\n1,5;ani;a,b;essay;\n2,5;budi;;essay;v{one(desk, 'budi').digest[:8]}\n"
    )


@pytest.mark.parametrize(
    ("action", "details"),
    [
        ("score", {"score": 6, "was": None}),
        ("override", {"question": "first", "score": 1, "reason": " ", "was": None}),
        ("override", {"question": "nothing", "score": 1, "reason": "Why not", "was": None}),
        ("_draft", {}),
    ],
)
def test_an_edit_that_a_run_would_refuse_is_not_saved(marks, action, details):
    before = sheets(marks)
    with pytest.raises(InputError):
        edit(Desk(marks.out), action, "ani", **details)
    assert sheets(marks) == before


def test_a_full_disk_leaves_the_sheet_and_the_marks_as_they_were(marks, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    desk, before = Desk(marks.out), sheets(marks)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        edit(desk, "score", "ani", score=4, was=None)
    assert (sheets(marks), one(desk, "ani").written_scores) == (before, {})


def test_a_new_file_refuses_an_old_page_s_edit_and_puts_earlier_marks_in_doubt(marks):
    desk = Desk(marks.out)
    edit(desk, "tick", "budi", item="plot", on=True)
    marks.students["budi"] = replace(marks.students["budi"], digest="0123abcd")
    marks.grade()
    with pytest.raises(Refused):
        edit(desk, "tick", "budi", item="why", on=True)
    edit(desk, "change_item", item="plot", words="Reads it.", percent=20, was=["Reads the plot.", 0.6])
    assert (one(desk, "budi").status, one(desk, "budi").score) == ("needs_review", 9)
    edit(desk, "stand", "budi")
    assert settle_again(marks.out).students[1].status == "graded"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("written.csv", "id,question,score,rubric_items\nani,essay,,plto\n", 'no item "plto"'),
        ("rubric.csv", "question,item,percent,words\nessay,a,150,Much\n", "from -100 to 100"),
        ("rubric.csv", "question,item,percent,words\nessay,a,5,One\nessay,A,5,Two\n", "line 3"),
        ("overrides.csv", "id,question,score,reason\nani,reviewed,4,\n", "takes no score"),
    ],
)
def test_a_fault_made_by_hand_is_named_and_stops_edits(marks, name, text, cause):
    desk = Desk(marks.out)
    (marks.out / name).write_text(text)
    desk.refresh()
    assert cause in desk.problem
    with pytest.raises(InputError, match=cause):
        edit(desk, "stand", "ani")


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('ab 1,;"\n=-é', max_size=12))
def test_a_comment_is_read_back_as_typed_or_refused(marks, words):
    desk = Desk(marks.out)
    before = one(desk, "ani").written_comments.get("essay", "")
    try:
        edit(desk, "comment", "ani", words=words.strip(), was=before)
    except InputError:
        words = before
    assert one(Desk(marks.out), "ani").written_comments.get("essay", "") == words.strip()
