"""Whom the desk answers, and with what. Every request goes to the server that the test has started."""

import http.client
import json
import signal
from hashlib import sha256
from urllib.parse import urlsplit

import psutil
from click.testing import CliRunner

from lstmkit.cli import main

SEEN = {"grading": "", "revision": 0, "settled": 0}
TOTAL = {"action": "override", "question": "total", "score": 9, "reason": "By hand", "was": None}
EDIT = json.dumps(
    {"seen": SEEN, "edit": {**TOTAL, "student": {"id": "eko", "digest": sha256(b"Eko").hexdigest()}}}
)


def status(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST" if body else "GET", path, body, headers)
    try:
        return connection.getresponse().status
    finally:
        connection.close()


def test_it_answers_only_its_own_page_and_serves_only_the_folder(marks):
    (marks.out.parent / "private.html").write_text("made up")
    address = marks.serve()
    (marks.out / "plots").mkdir()
    (marks.out / "plots/link.png").symlink_to(marks.out.parent / "private.html")
    top, port = urlsplit(address).path, urlsplit(address).port
    listening = [
        c.laddr.ip for c in psutil.Process(marks.servers[0].pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert [status(address, top + name) for name in ("", "katex/katex.min.js", "desk.css")] == [200] * 3
    assert [status(address, path) for path in ("/", "/wrong/", f"{top[:-2]}/", "/x/feedback/ani.html")] == [
        403
    ] * 4
    assert status(address, top, Host=f"other.example:{port}") == 403
    assert [
        status(address, f"{top}news", EDIT, Origin=origin) for origin in ("null", "http://127.0.0.1")
    ] == [403] * 2
    hidden = (
        "written.csv",
        ".remembered/marked",
        "feedback/..%2F..%2Fprivate.html",
        "plots/link.png",
        "katex/../page.js",
    )
    assert [status(address, top + name) for name in hidden] == [404] * 5
    assert [status(address, f"{top}news", body) for body in ("[", "[]", '{"edit": {"action": "tick"}}')] == [
        400
    ] * 3
    assert marks.rows("overrides.csv") == []


def test_stopping_it_brings_the_folder_up_to_date(marks):
    address = marks.serve()
    assert status(address, f"{urlsplit(address).path}news", EDIT) == 200
    marks.servers[0].send_signal(signal.SIGTERM)
    assert marks.servers[0].wait() == 0
    assert marks.scores()["eko"] == 9


def test_a_folder_without_results_is_refused_and_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    result = CliRunner().invoke(main, ["review", str(tmp_path), "--no-browser"])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "not a results folder" in result.output
