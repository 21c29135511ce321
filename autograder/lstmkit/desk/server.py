"""The desk's web server. It answers one browser, on this machine, that knows the token in its address."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tornado import httpserver, netutil, web

from ..core.errors import InputError
from ..grading import folder, settle_again
from ..report import class_report
from .apart import run_apart
from .edits import REGRADED, Refused
from .entry import EntryPage
from .settler import Settler
from .state import Desk

HOST = "127.0.0.1"
ENTRY = "entry/"
MAX_REQUEST_BYTES = 2**20
PAGE = Path(__file__).with_name("page")
SCRIPTS = [
    PAGE / name
    for name in ("saving.js", "controls.js", "review.js", "rubric.js", "marking.js", "oral.js", "desk.js")
]
# A wheel has the site's copy inside the package.
KATEX = Path(__file__).parents[1] / "katex"
if not KATEX.exists():
    KATEX = Path(__file__).parents[3] / "docs/assets/katex"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".png": "image/png",
    ".css": "text/css",
    ".js": "text/javascript",
    ".woff2": "font/woff2",
}
NO_SCRIPTS = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
)
OWN_SCRIPTS = f"{NO_SCRIPTS}; script-src 'self' 'unsafe-inline'; font-src 'self'; connect-src 'self'"


@dataclass(frozen=True)
class Site:
    desk: Desk
    settler: Settler
    port: int
    token: str  # in the path: a cookie would go to every other port of this machine

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}/{self.token}/"

    def news(self, grading: str, revision: int, settled: int) -> dict[str, Any]:
        """For a page that has seen these."""
        desk, settler, entry = self.desk, self.settler, self.settler.entry
        news = {
            "grading": desk.grading,
            "revision": desk.revision,
            "settled": -1 if entry and entry.is_behind else settler.revision,
            "problem": desk.problem or settler.problem or (entry.problem if entry else ""),
        }
        if grading == desk.grading and revision != desk.revision:
            news["changes"] = desk.changes_since(revision)
        if grading == desk.grading and settled != news["settled"]:
            news["overview"] = settler.overview
        return news


class Private(web.RequestHandler):
    def initialize(self, site: Site) -> None:
        self.site = site

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", NO_SCRIPTS)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        """Host and Origin are checked too: another site can point its name at this machine, or post to it."""
        host, headers = self.request.host, self.request.headers
        is_ours = host in (f"{HOST}:{self.site.port}", f"localhost:{self.site.port}")
        token = self.request.path.removeprefix("/").partition("/")[0]
        has_token = secrets.compare_digest(token.encode(errors="replace"), self.site.token.encode())
        if not (is_ours and has_token and headers.get("Origin") in (None, f"http://{host}")):
            self.set_status(403)
            self.set_header("Content-Type", "text/plain")
            raise web.Finish("Open the whole address that `lstmkit review` printed.")

    def compute_etag(self) -> None:
        return None


class Page(Private):
    def get(self) -> None:
        desk, settler = self.site.desk, self.site.settler
        desk.refresh()
        desk_data = {
            "desk": self.site.news(grading="", revision=0, settled=0),
            "notices": settler.overview["notices"],
            "entry": ENTRY if settler.entry else None,
        }
        self.set_header("Content-Security-Policy", OWN_SCRIPTS)
        for piece in class_report.report_html(desk.results, desk.marked.leads or {}, desk_data, SCRIPTS):
            self.write(piece)
        self.write(
            '<link rel="stylesheet" href="desk.css"><link rel="stylesheet" href="katex/katex.min.css">'
        )
        self.write('<script src="katex/katex.min.js"></script>')


class Entry(Private):
    def initialize(self, site: Site, entry: EntryPage) -> None:  # type: ignore[override]
        self.site, self.entry = site, entry

    def get(self) -> None:
        self.entry.refresh()
        self.set_header("Content-Security-Policy", OWN_SCRIPTS)
        self.write("".join(self.entry.html()))


class News(Private):
    def initialize(self, site: Site, state: Desk | EntryPage, news: Callable[..., dict[str, Any]]) -> None:  # type: ignore[override]
        self.site, self.state, self.news = site, state, news

    def post(self) -> None:
        """Saves the edit, if there is one, and tells the page what it has missed."""
        try:
            request = json.loads(self.request.body)
            refusal = self._apply(request)
            self.write(self.news(**request["seen"]) | {"refusal": refusal})
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise web.HTTPError(400) from None

    def _apply(self, request: dict[str, Any]) -> str:
        """Gives the reason why an edit was not saved, if it was not."""
        try:
            if "edit" in request:
                self.state.edit(request["edit"])
            else:
                self.state.refresh()
        except Refused as refused:
            return refused.why(self.site.desk.lang)
        except (InputError, OSError) as error:
            return str(error)
        return ""


class Oral(Private):
    one_at_a_time = asyncio.Lock()  # each starts workers, which take their share of the memory

    async def post(self) -> None:
        desk = self.site.desk
        try:
            student = json.loads(self.request.body)
            id, digest = str(student["id"]), str(student["digest"])
        except (ValueError, TypeError, KeyError, RecursionError):
            raise web.HTTPError(400) from None
        desk.refresh()
        if not any((one.id, one.digest) == (id, digest) for one in desk.results.students):
            self.write({"problem": REGRADED(desk.lang)})
            return
        async with self.one_at_a_time:
            check = await asyncio.to_thread(run_apart, f"{__package__}.oral", desk.out, id, digest, desk.lang)
        self.write(check)


class File(Private):
    def initialize(self, site: Site, root: Path) -> None:  # type: ignore[override]
        self.site, self.root = site, root.resolve()

    def get(self, name: str) -> None:
        with suppress(OSError, ValueError):
            path = (self.root / name).resolve()
            if path.is_relative_to(self.root) and path.suffix in TYPES:
                self.write(path.read_bytes())
                self.set_header("Content-Type", TYPES[path.suffix])
                return
        raise web.HTTPError(404)


class Missing(Private):
    def get(self) -> None:
        raise web.HTTPError(404)


def serve(out: Path, port: int, announce: Callable[[str, str], None], entry: EntryPage | None = None) -> None:
    """Until Ctrl-C. `announce` gets the address and the language."""
    overview = class_report.overview_data(settle_again(out))
    desk = Desk(out)
    settler = Settler(desk, overview, entry)
    logging.getLogger("tornado.access").disabled = True  # each line would hold the token
    with suppress(KeyboardInterrupt):
        asyncio.run(_listen(desk, settler, port, announce))
    if entry:
        entry.refresh()
        if entry.is_behind:
            entry.catch_up()
        if entry.problem:
            raise InputError(f"The marks in {out} are not up to date. {entry.problem}")
    desk.refresh()
    if settler.is_behind or desk.problem:
        settle_again(out)


async def _listen(desk: Desk, settler: Settler, port: int, announce: Callable[[str, str], None]) -> None:
    sockets = netutil.bind_sockets(port, HOST)
    site = Site(desk, settler, sockets[0].getsockname()[1], secrets.token_urlsafe(24))
    routes: list[Any] = [
        (r"/[^/]+/", Page, {"site": site}),
        (r"/[^/]+/news", News, {"site": site, "state": desk, "news": site.news}),
        (r"/[^/]+/oral", Oral, {"site": site}),
        (r"/[^/]+/(desk\.css)", File, {"site": site, "root": PAGE}),
        (r"/[^/]+/katex/(.+)", File, {"site": site, "root": KATEX}),
        (
            rf"/[^/]+/({folder.FEEDBACK}/[^/]+\.html|{folder.PLOTS}/[^/]+\.png)",
            File,
            {"site": site, "root": desk.out},
        ),
    ]
    if entry := settler.entry:
        routes.append((rf"/[^/]+/{ENTRY}", Entry, {"site": site, "entry": entry}))
        routes.append((rf"/[^/]+/{ENTRY}news", News, {"site": site, "state": entry, "news": entry.news}))
    routes.append((r".*", Missing, {"site": site}))
    httpserver.HTTPServer(web.Application(routes), max_body_size=MAX_REQUEST_BYTES).add_sockets(sockets)
    announce(site.address, desk.lang)
    await settler.follow()
