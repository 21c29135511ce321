import numpy as np
import pytest
import torch
from playwright.sync_api import expect
from torch import nn

from lstmkit.core.viewer import View, view
from lstmkit.core.viewer.recording import Prediction, Recording
from viewer.models import Classifier, Forecaster, NextToken

WORDS = ["not", "very", "good", "at", "all", "it", "was", "not", "very", "bad", "not", "very"]
HOSTILE = '</script><img src=x onerror="document.title=1">&amp;\ud800'


@pytest.fixture
def show(page, tmp_path):
    def opened(shown):
        page.goto(shown.save(tmp_path / "inside.html").as_uri())
        return page

    return opened


@pytest.fixture
def negation(show):
    """Units 1 and 3 are on over each "not very", unit 2 over the first "not", and unit 0 is off at -0.9."""
    h = np.zeros((len(WORDS), 4))
    h[np.ix_([0, 1, 7, 8, 10, 11], [1, 3])] = [0.8, 0.5]
    h[0, 2], h[:2, 0] = 0.9, -0.9
    predictions = [
        Prediction(4, "negative", 0.9, np.array([0, 0, 1, 0, 3.0])),
        Prediction(10, "positive", 0.75, np.array([0, 4, 0, 1, 0, 0.0])),
        Prediction(11, "neutral", 0.5, np.array([0.0])),
    ]
    return show(View(Recording("LSTM", WORDS, [0, 5, 11], None, [{"f": abs(h), "h": h}], predictions), "en"))


def point_at(page, row, number):
    # Found and measured in one step, since a redraw replaces the element.
    box = page.locator(row).evaluate("(row, number) => row.children[number].getBoundingClientRect()", number)
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_dragging_finds_the_units_that_stay_on_and_their_other_places(negation):
    page = negation
    point_at(page, "#tokens", 1)
    page.mouse.down()
    point_at(page, "#tokens", 0)
    page.mouse.up()
    expect(page.locator("#units .chip")).to_have_text(["1", "3"])
    # The last "not very" is split between two sequences.
    expect(page.locator(".place")).to_have_text(["it was not very bad not 2 of 2"])
    expect(page.locator(".place mark")).to_have_text("not very")
    for threshold, units in [("0.6", ["1"]), ("-0.5", ["0"]), ("0.95", [])]:
        page.get_by_role("slider").fill(threshold)
        expect(page.locator("#units .chip")).to_have_text(units)
    page.get_by_text("forget gate").click()
    expect(page.locator("#units .chip")).to_have_text(["0", "1"])


def test_hovering_over_a_prediction_shades_the_tokens_before_it(negation):
    expect(negation.locator("#strongest")).to_contain_text("not 75% good 25%")
    point_at(negation, "#predictions", 1)
    expect(negation.locator("#why h2")).to_have_text("What affected the prediction “positive” (75%)")
    expect(negation.locator("#strongest")).to_contain_text("bad 80% not 20%")
    shades = negation.locator("#tokens span").evaluate_all(
        "spans => spans.map(span => +span.style.getPropertyValue('--influence'))"
    )
    assert shades == pytest.approx([0] * 7 + [0.25, 0, 1, 0, 0], abs=0.01)


def test_the_keyboard_does_what_the_pointer_does(negation):
    for key in ["Tab", "Tab", "Shift+ArrowRight", "ArrowDown"]:
        negation.keyboard.press(key)
    expect(negation.locator("#units .chip")).to_have_text(["1", "3"])
    expect(negation.locator("#readout code")).to_have_text(["0.800", "0.800"])
    for key in ["Escape", "End"]:
        negation.keyboard.press(key)
    expect(negation.locator("#units .chip")).to_have_count(0)
    expect(negation.locator("#why h2")).to_contain_text("neutral")


def test_the_map_shows_each_unit_in_its_row(negation):
    def colour(unit):
        return negation.locator("#map").evaluate(
            "(map, unit) => [...map.getContext('2d').getImageData(5, (unit + 0.5) * "
            "map.height / 4, 1, 1).data]",
            unit,
        )

    (red, _, blue, _), *others = map(colour, range(4))
    assert blue > red
    assert [opacity / 255 for *_, opacity in others] == pytest.approx([0.8, 0.9, 0.5], abs=0.01)


def test_the_end_of_a_long_text_shows_its_own_values_and_only_what_is_in_sight(show):
    model = NextToken(units=16)
    model.rnn.bias_ih_l0.data[:48] = 8  # c then climbs into the hundreds
    shown = view(model, torch.arange(600)[None] % 12)
    page = show(shown)
    for key in ["End", "ArrowDown", "ArrowDown"]:
        page.locator("#timeline").press(key)
    expect(page.locator("#unit")).to_have_text("unit 2")
    expect(page.locator("#tokens span").last).to_have_text("599")
    assert page.locator("#tokens span").count() < 100
    values = [float(text) for text in page.locator("#readout code").all_inner_texts()]
    assert values == pytest.approx(
        [table[-1, 2] for table in shown.recording.layers[0].values()], abs=0.004, rel=1 / 50_000
    )


def test_tokens_and_classes_stay_text(show):
    page = show(
        view(NextToken(alphabet=2), torch.tensor([[0, 1]]), tokens=[[HOSTILE] * 2], classes=[HOSTILE] * 2)
    )
    page.locator("#timeline").press("Shift+ArrowRight")
    expect(page.locator("#units mark").first).to_contain_text(HOSTILE[:-1])
    assert (page.title(), page.locator("img").count()) == ("Inside the model", 0)


def test_views_in_one_notebook_do_not_disturb_each_other(page):
    ids, lengths = torch.tensor([[3, 4, 5]]), torch.tensor([3])
    views = [
        view(Classifier(nn.GRU, num_layers=2), ids, lengths, lang="id"),
        view(Forecaster(), torch.randn(3, 7, 2)),
    ]
    page.set_content("".join(shown._repr_html_() for shown in views))
    gru, lstm = page.frame_locator("iframe >> nth=0"), page.frame_locator("iframe >> nth=1")
    expect(gru.locator(".choice")).to_have_text(
        ["r gerbang reset", "z gerbang update", "n kandidat", "h hidden state"]
    )
    gru.get_by_role("combobox").select_option(index=0)
    gru.locator("#timeline").press("ArrowDown")
    expect(gru.locator("#unit")).to_have_text("unit 1")
    shown_h = float(gru.locator("#readout code").last.inner_text())
    assert shown_h == pytest.approx(views[0].recording.layers[0]["h"][0, 1], abs=0.004)
    expect(lstm.locator("#unit")).to_have_text("unit 0")
    expect(lstm.locator("#curves")).to_be_visible()
    expect(gru.locator("#curves")).to_be_hidden()


def test_every_value_on_show_is_right_to_the_documented_error(show):
    ramp = np.linspace(0, 1, 1999, dtype=np.float32)[None]
    layer = {
        "f": ramp,
        "g": 2 * ramp - 1,
        "c": 400 * ramp - 200,
        "h": 6 * ramp - 3,
    }  # a GRU's h0 may be large
    one = Prediction(0, "a", None, np.array([1.0]))
    page = show(View(Recording("LSTM", ["a"], [0], None, [layer], [one]), "en"))
    shown = page.evaluate(
        """async (units) => {
            for (const frame of [1, 2, 3]) await new Promise(requestAnimationFrame);  // until nothing is left to draw
            window.requestAnimationFrame = (draw) => (window.redraw = draw);
            return Array.from({ length: units }, () => {
                const values = [...document.querySelectorAll("#readout code")].map((code) => +code.textContent);
                document.getElementById("timeline").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
                window.redraw();
                return values;
            });
        }""",
        ramp.size,
    )
    assert np.abs(np.array(shown).T - np.concatenate(list(layer.values()))).max() <= 0.004 + 1e-9


def test_a_drag_that_rests_at_the_edge_scrolls_and_selects(show):
    page = show(view(NextToken(), torch.arange(120)[None] % 12))
    point_at(page, "#tokens", 2)
    page.mouse.down()
    page.mouse.move(page.viewport_size["width"] - 1, 100)
    expect(page.locator("#tokens span").last).to_have_text("119", timeout=60_000)
    page.mouse.up()
    selection, stage = (page.locator(name).bounding_box() for name in (".selection", ".stage"))
    assert selection["width"] > 0.9 * stage["width"]


@pytest.mark.parametrize("system", ["light", "dark"])
def test_a_view_takes_the_theme_of_its_notebook(page, system):
    page.emulate_media(color_scheme=system)
    page.set_content(view(Forecaster(), torch.randn(1, 7, 2))._repr_html_())
    body = page.frame_locator("iframe").locator("body")
    for text, ground in (("#eee", "rgb(20, 23, 28)"), ("#111", "rgb(246, 247, 249)")):
        page.evaluate("(text) => (document.body.style.color = text)", text)
        expect(body).to_have_css("background-color", ground, timeout=30_000)


def test_without_scripts_or_trust_a_line_says_what_to_do(browser, show, tmp_path):
    shown = view(Forecaster(), torch.randn(1, 7, 2))
    page = show(shown)
    expect(page.locator("body")).not_to_contain_text("Trust HTML", use_inner_text=True)
    scriptless = browser.new_page(java_script_enabled=False)
    scriptless.goto(page.url)
    expect(scriptless.get_by_text("Trust HTML")).to_be_visible()
    scriptless.close()

    page.set_content(shown._repr_html_())
    assert page.inner_text("body").strip() == ""
    page.evaluate(
        "document.querySelector('iframe').replaceWith(document.querySelector('iframe').textContent)"
    )
    assert "Trust Notebook" in page.inner_text("body")
