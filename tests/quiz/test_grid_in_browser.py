"""Papers are entered in a real browser, with the keys of a number pad."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from lstmkit.quiz.record import read_quiz
from quiz.test_grid import ANI, SIOBHAN, rows, scores

PATIENT = {"timeout": 90_000}


@pytest.fixture
def serve():
    def serve(folder):
        command = [sys.executable, "-m", "lstmkit", "review", folder, "--no-browser"]
        serve.servers.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        server.stdout.readline()
        return server.stdout.readline().strip()

    serve.servers = []
    yield serve
    for server in serve.servers:
        server.kill()
        server.communicate()


def keys_for(paper, **slips):
    values = [(slips.get(item.kind.id) or item.answers)[box.id] for item in paper.items for box in item.boxes]
    return "".join(f"{round(value, 3):g}\n".replace(".", ",") for value in values)


def saved(page):
    expect(page.locator("#save-status")).to_contain_text("Saved", **PATIENT)


def test_a_pile_of_papers_from_the_quizs_own_folder(folder, serve, page):
    quiz = read_quiz(folder)
    item = quiz.students[1].items[0]
    (slip,) = (mistake for mistake in item.kind.mistakes if mistake.id == "candidate-sigmoid")
    page.goto(serve(folder))
    page.keyboard.type("1352\n")
    expect(page.locator(".match")).to_have_count(3)
    expect(page.locator("#sheet")).to_be_hidden()
    page.keyboard.type("2001\n" + keys_for(quiz.students[0]))
    page.keyboard.type("siobhan\n" + keys_for(quiz.students[1], lstm_steps=item.with_mistake(slip)))
    expect(page.locator("#total")).to_have_text("97.5 / 100", **PATIENT)
    expect(page.locator("[name='lstm_steps.g2']")).to_have_attribute("data-outcome", "repeats")
    expect(page.locator(".box .label").first).to_have_text("f1")

    page.keyboard.type(f"{quiz.spares[0].code.lower()}\n9")
    page.keyboard.press("Tab")
    page.keyboard.type("Budi\n")
    expect(page.locator("#owner")).to_contain_text("Budi 9", **PATIENT)
    page.keyboard.type("0,2,5\n")
    expect(page.locator("#sheet .warn").last).to_contain_text('"0,2,5" is not one number', **PATIENT)
    page.keyboard.type("+-*")
    expect(page.locator("#finder")).to_be_focused()
    expect(page.locator("#progress")).to_contain_text("3 of 4", **PATIENT)
    expect(page.locator("#save-status")).to_contain_text("are up to date", **PATIENT)
    assert scores(folder / "marks") == {ANI: 100, SIOBHAN: 97.5, "9": 0}
    page.get_by_text("Marks and review").click()
    expect(page.locator("#summary")).to_contain_text("3 students · 3 submissions · 0 to review")
    page.keyboard.press("p")
    expect(page.locator("#finder")).to_be_focused()


def test_a_killed_server_loses_nothing_that_was_saved(folder, serve, browser):
    page = browser.new_page()  # not `page`, since a dead server is an error in the console
    page.goto(serve(folder))
    page.keyboard.type("001\n-\n0.25\n")
    saved(page)
    serve.servers[0].kill()
    serve.servers[0].wait()
    page.keyboard.type("0.75\n")
    expect(page.locator("#save-trouble")).to_contain_text("Not saved: Ani Wijaya, lstm_steps.g1: 0.75")
    page.close()

    page = browser.new_page()
    page.goto(serve(folder))
    page.keyboard.type("001\n")
    expect(page.locator("[name='lstm_steps.i1']")).to_have_value("0.25", **PATIENT)
    page.keyboard.type("\n\n0.5\n")
    saved(page)
    page.close()
    serve.servers[1].terminate()
    assert serve.servers[1].wait() == 0
    assert [rows(folder / "answers.csv")[ANI][f"lstm_steps.{k}1"] for k in "fig"] == ["-", "0.25", "0.5"]
    assert list(scores(folder / "marks")) == [ANI]
