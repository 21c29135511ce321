"""What is particular to `sentiment`. `lstmkit verify` marks its samples and mutants."""

import hashlib
import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lstmkit.suites.sentiment import cases

from lstmkit.assignment import find_assignment
from lstmkit.core.judging.compare import credit, judge
from lstmkit.core.judging.measures import key_code, measured, reference_answers
from lstmkit.core.key.codec import plain
from suites.helpers import (
    checked,
    edited,
    garbage,
    hidden_differences,
    lesson_code,
    lost,
    named,
    question,
    samples_of,
)

ASSIGNMENT = find_assignment("sentiment")
SAMPLES = samples_of(ASSIGNMENT)
MADE_UP_CSV = 'id,text,label\r\n1,"Enak, kata ""Andi""\nkemarin \N{GRINNING FACE}",positive\r\n2,Biasa,neutral\r\n'.encode()
SHUFFLED_IDS = """
ordered = build_vocabulary
def build_vocabulary(token_lists, min_count):
    words = np.random.default_rng({seed}).permutation(list(ordered(token_lists, min_count))[2:]).tolist()
    return dict(zip(["<pad>", "<unk>", *words], range(999)))
"""


def loader(lang="en"):
    """The names of the lesson's own data code."""
    return lesson_code(ASSIGNMENT, "load_texts", lang)


@pytest.fixture
def nusax(tmp_path, monkeypatch):
    """The lesson's download, pointed at a made-up file on a loopback server."""
    (served := tmp_path / "served").mkdir()
    (served / "train.csv").write_bytes(MADE_UP_CSV)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def load(lang="en"):
            names = loader(lang)
            names["NUSAX_URL"] = f"http://127.0.0.1:{server.server_port}"
            names["NUSAX_SHA256"] = {"train": hashlib.sha256(MADE_UP_CSV).hexdigest()}
            return names["load_texts"]("nusax", "train")

        def stop():
            server.shutdown()
            server.server_close()

        yield SimpleNamespace(
            load=load, stop=stop, served=served / "train.csv", kept=tmp_path / "nusax-train.csv"
        )
        server.shutdown()


def test_no_tweet_is_empty_or_in_both_parts(key):
    load, tokenize = loader()["load_texts"], reference_answers(key.reference).tokenize
    (seen, labels), (new, _) = load("tweets", "train"), load("tweets", "test")
    assert (len(seen), len(new), set(labels)) == (1998, 513, {"negative", "positive"})
    tokens = {tuple(tokenize(text)) for text in seen + new}
    assert len(tokens) == 1998 + 513
    assert all(tokens)


def test_a_mistyped_dataset_lists_the_choices():
    with pytest.raises(ValueError, match='"tweets" or "nusax"'):
        loader()["load_texts"]("NusaX", "train")


def test_nusax_is_downloaded_once_and_then_works_offline(nusax):
    expected = ['Enak, kata "Andi"\nkemarin \N{GRINNING FACE}', "Biasa"], ["positive", "neutral"]
    assert nusax.load() == expected
    nusax.stop()
    assert nusax.load() == expected


@pytest.mark.parametrize(("lang", "words"), [("en", "Are you online"), ("id", "Apakah ada internet")])
def test_offline_the_error_names_both_ways_out(nusax, lang, words):
    nusax.stop()
    with pytest.raises(
        ConnectionError, match=rf'(?s){words}.*DATASET = "tweets".*/train.csv.*nusax-train.csv'
    ):
        nusax.load(lang)


def test_a_file_that_the_server_lacks_is_reported(nusax):
    nusax.served.unlink()
    with pytest.raises(ConnectionError, match="404"):
        nusax.load()


def test_a_download_with_another_checksum_is_not_kept(nusax):
    nusax.served.write_bytes(b"<html>Log in to the campus network</html>")
    with pytest.raises(ValueError, match="127.0.0.1.* has the wrong checksum"):
        nusax.load()
    assert not nusax.kept.exists()


def test_a_changed_copy_is_refused_and_left_as_it_is(nusax):
    nusax.kept.write_bytes(MADE_UP_CSV[:-9])
    with pytest.raises(ValueError, match="^nusax-train.csv has the wrong checksum"):
        nusax.load()
    assert nusax.kept.read_bytes() == MADE_UP_CSV[:-9]


@settings(max_examples=15)
@given(seed=st.integers(0, 999))
def test_any_order_of_ids_passes_and_hides_no_leak(key, seed):
    code = SHUFFLED_IDS.format(seed=seed)
    assert [checked(key, code, name).status for name in ("build_vocabulary", "prepare")] == ["passed"] * 2
    assert named(checked(key, code + SAMPLES["all the texts"], "prepare")) == ["vocabulary-sees-test"]


@settings(max_examples=15)
@given(seed=st.integers(0, 999))
def test_a_worker_is_sent_no_hidden_label_and_no_text_twice(seed):
    (case,) = cases.train(np.random.default_rng(seed), True)
    sent = case.args[0]
    assert set(sent) == {"ids", "lengths", "labels", "test_ids", "test_lengths"}
    texts = np.vstack([sent["ids"], sent["test_ids"]])
    assert len(np.unique(texts, axis=0)) == len(texts)
    labels = case.context["test_labels"]
    assert np.bincount(labels).tolist() == [100] * 3
    assert np.mean(labels == np.arange(300) % 3) < 0.5


def test_a_perfect_record_of_training_earns_nothing_without_good_predictions(key):
    asked = question(key, "train")
    case = asked.cases[-1]
    run = key_code(key.drivers)[case.driver]
    *record, logits = plain(run(reference_answers(key.reference), *plain(case.args)))
    forged = (logits, np.zeros_like(logits), logits[::-1], logits[:1], logits[:, :, None])
    earned = [credit(asked, judge(asked, case, measured(key, case, (*record, found)))) for found in forged]
    assert earned == [1, 0, 0, 0, 0]


@given(reply=garbage("vocabulary", "train_ids", "test_ids", "batches"))
def test_no_made_up_reply_passes_or_breaks_a_measure(key, reply):
    for name in ("build_vocabulary", "prepare", "Classifier", "train", "numpy_logits"):
        assert any(hidden_differences(key, name, reply)), name


def test_mistakes_all_along_the_pipeline_each_cost_their_own_question(key, launcher):
    titles = (
        "split",
        "more than",
        "0 by default",
        "lengths before the cut",
        "a colon for the rows",
        "never cleared",
    )
    verdicts = lost(key, launcher, "".join(SAMPLES[title] for title in titles))
    assert {name: (found.score, *named(found)) for name, found in verdicts.items()} == {
        "tokenize": (0, "split-at-spaces"),
        "build_vocabulary": (4.8, "min-count"),
        "to_ids": (3, "unknown-as-padding"),
        "pad_batch": (4.8, "wrong-lengths"),
        "Classifier": (9, "wrong-step"),
        "train": (8.4, "gradients-not-cleared"),
    }


def test_an_unseeded_shuffle_gives_the_same_accuracy_on_a_regrade(key, launcher):
    code = next(code for title, code in SAMPLES.items() if "NumPy's shuffle" in title)
    first, second = (
        lost(key, launcher, edited(code, ("parameters())", "parameters(), 2e-5)"))) for _ in range(2)
    )
    assert re.search(r"classifies \d\d% of new texts", first["train"].message)
    assert first == second


def test_a_loop_that_cannot_train_the_character_model_gets_advice_and_its_marks(key):
    verdict = checked(
        key, SAMPLES["plain SGD, a loss by hand, and the loss measured after each epoch"], "train"
    )
    assert (verdict.score, "language model" in verdict.message) == (14, True)
    assert checked(key, "", "train").message == "Right."


@pytest.mark.parametrize(("axis", "is_warned"), [(-1, True), (1, False)])
def test_a_softmax_that_would_train_the_character_model_on_nonsense_gets_advice(key, axis, is_warned):
    code = next(code for title, code in SAMPLES.items() if "NumPy's shuffle" in title)
    verdict = checked(key, edited(code, ("log_softmax(1)", f"log_softmax({axis})")), "train")
    assert (verdict.score, "language model" in verdict.message) == (14, is_warned)
