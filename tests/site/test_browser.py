"""The site as a reader meets it. The `page` fixture fails on a console error or an outside request."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from unpublished import leaks

PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1366, "height": 800}


def addresses(folder):
    return sorted(path.parent.relative_to(folder).as_posix() for path in folder.rglob("index.html"))


def check_page(page, site, address):
    page.goto(f"{site}/{address}/")
    # A font is requested only once its text is on show.
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    found = page.evaluate(
        """async () => {
            const count = (selector) => document.querySelectorAll(selector).length;
            const spills = (node) => node.scrollWidth > node.clientWidth + 1;
            const wide = () => [...document.querySelectorAll("html, div.arithmatex")].filter(spills).length;
            wide();
            await document.fonts.ready;
            return {
                lang: document.documentElement.lang,
                undrawn: count(".arithmatex:not(:has(.katex)), [data-widget]:empty"),
                wide: wide(),
            };
        }"""
    )
    assert found == {"lang": "id" if address.startswith("id") else "en", "undrawn": 0, "wide": 0}, address


def test_every_page_is_whole_and_fits_a_phone(page, site, built):
    page.set_viewport_size(PHONE)
    for address in addresses(built):
        check_page(page, site, address)


def test_the_switcher_keeps_the_page_and_the_section(page, site):
    page.goto(f"{site}/en/lessons/gates/#forget")
    page.locator(".switcher").press("Enter")
    expect(page).to_have_url(f"{site}/id/lessons/gates/#forget")
    expect(page.locator("h2#forget")).to_be_in_viewport()
    expect(page.get_by_placeholder("Cari")).to_be_attached()
    page.locator(".switcher").click()
    expect(page).to_have_url(f"{site}/en/lessons/gates/#forget")

    page.goto(f"{site}/en/staff/publishing/")
    page.locator(".switcher").click()
    expect(page.locator("h1")).to_contain_text("Belajar LSTM")


def test_the_keyboard_reaches_every_control_and_answer(page, site):
    page.set_viewport_size(DESKTOP)
    page.goto(f"{site}/en/lessons/trace/")
    page.locator("[name=t]").focus()
    reached = []
    for _ in range(10):
        reached.append(page.evaluate("document.activeElement.name"))
        page.keyboard.press("Tab")
    assert reached == ["t", "unit", "x0", "x1", "i", "f", "g", "o", "mistake", ""]

    answer = page.locator("details.question p").first
    expect(answer).to_be_hidden()
    page.locator("details.question summary").first.press("Enter")
    expect(answer).to_be_visible()


def test_the_keyboard_opens_the_menu_on_a_narrow_screen(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/id/lessons/gru/")
    link = page.locator(".md-nav--primary").get_by_role("link", name="Membaca teks")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu").press("Enter")
    expect(link).to_be_in_viewport()
    link.press("Enter")
    expect(page).to_have_url(f"{site}/id/lessons/text/")


def test_from_disk_links_lead_to_pages_and_a_drill_works(browser, built):
    page = browser.new_page(viewport=DESKTOP)  # search needs a server, and says so in the console
    page.goto((built / "index.html").as_uri())
    page.get_by_role("link", name="Learn the LSTM").click()
    page.locator(".md-nav--primary").get_by_role("link", name="The gates").click()
    page.locator(".switcher").click()
    expect(page).to_have_url((built / "id/lessons/gates/index.html").as_uri())
    page.locator("#drill-hold_or_forget > summary").click()
    expect(page.locator("#drill-hold_or_forget [name=c3]")).to_be_visible()
    page.locator(".md-header .md-logo").click()
    expect(page.locator("h1")).to_contain_text("lstmkit")
    page.close()


def luminance(colour):
    channels = [float(value) / 255 for value in colour[colour.index("(") + 1 : -1].split(",")[:3]]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_diagram_has_enough_contrast(page, site, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}/en/")
    ground = luminance(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert (ground > 0.5) == (scheme == "light")
    inks = page.locator(".diagram text").evaluate_all(
        "texts => texts.map((text) => getComputedStyle(text).color)"
    )
    assert len(set(inks)) >= 6
    for ink in map(luminance, inks):
        assert (max(ink, ground) + 0.05) / (min(ink, ground) + 0.05) >= 4.5


def test_zensical_builds_the_same_pages_without_the_hooks(page, built, serve, tmp_path, pytestconfig):
    shutil.copytree(pytestconfig.rootpath / "docs", tmp_path / "docs")
    shutil.copy(pytestconfig.rootpath / "mkdocs.yml", tmp_path)
    subprocess.run([sys.executable, "-m", "zensical", "build", "--strict"], cwd=tmp_path, check=True)
    assert addresses(tmp_path / "site") == addresses(built)
    assert list((tmp_path / "site").rglob("*.py")) == []
    assert leaks(tmp_path / "site") == []

    site = serve(tmp_path / "site")
    check_page(page, site, "id/lessons/trace")
    page.locator(".switcher").click()
    expect(page).to_have_url(f"{site}/en/lessons/trace/")
