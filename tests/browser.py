"""Browsers for tests, a loopback server, and the checks that every page must pass.

Import the `browser` fixture, then:

    with serve(folder) as site, visit(browser, site + "report.html") as tab:
        assert tab.problems() == []
"""

import os
import re
import shutil
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from autograder.book import vendor

PATIENCE = 90_000  # ms to wait for a page or a condition, which a busy machine can need
expect.set_options(timeout=PATIENCE)

SUB_PATH = "/courses/linear-regression/"
PHONE_WIDTH = 375
RAW_TEX = re.compile(r"\\[a-zA-Z]{2,}|\\[(\[|]|\$\$|\$[^$\s][^$\n]*[_^=][^$\n]*\$|[_^]\{")
PROSE = """() => {
  const body = document.body.cloneNode(true);
  body.querySelectorAll("script, style, pre, code, textarea").forEach((node) => node.remove());
  return body.textContent;
}"""


@contextmanager
def chromium():
    program = shutil.which("chromium")
    if not program:
        pytest.skip("needs Chromium: install it so that `chromium` is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def _driver_for_firefox():
    with pytest.MonkeyPatch.context() as patch:
        adapter = Path(__file__).with_name("firefox_esr.cjs").as_posix()
        patch.setenv("NODE_OPTIONS", f'--require "{adapter}"', prepend=" ")
        with sync_playwright() as playwright:
            patch.undo()  # the driver has started, and no other Node.js needs it
            yield playwright


@contextmanager
def firefox():
    """The stock browser, which Playwright drives by WebDriver BiDi on its "moz-firefox" channel."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("needs Firefox: on Debian, `sudo apt install firefox-esr`")
    # Firefox calls its maker's services by itself. Its proxy for all but loopback is a port that
    # we hold and never listen on, so those calls are refused without leaving this machine.
    with socket.socket() as closed, _driver_for_firefox() as playwright:
        closed.bind(("127.0.0.1", 0))
        host, port = closed.getsockname()
        offline = {
            "network.proxy.type": 1,
            "network.proxy.http": host,
            "network.proxy.http_port": port,
            "network.proxy.ssl": host,
            "network.proxy.ssl_port": port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
        }
        yield playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            # Playwright misses the load of a page that Back takes from the cache.
            firefox_user_prefs={**offline, "browser.sessionhistory.max_total_viewers": 0},
            env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
        )


@pytest.fixture(scope="module")
def browser():
    """One for each file: while Playwright runs, its event loop keeps Jupyter's from starting."""
    with chromium() as launched:
        yield launched


class _SubPathHandler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    """Yields the address, ending in a slash, at which `folder` is served below a sub-path."""
    handler = partial(_SubPathHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@dataclass
class Tab:
    page: Page
    errors: list[str] = field(default_factory=list)  # of scripts, and files that are not there
    other_hosts: list[str] = field(default_factory=list)  # asked for, and never contacted

    def problems(self):
        found = [*self.raw_tex(), *self.axe_findings(), *self.sideways_scroll()]
        return [*self.other_hosts, *self.errors, *found]

    def raw_tex(self):
        text = self.page.evaluate(PROSE)
        return [f"raw TeX: {text[m.start() : m.end() + 30]!r}" for m in RAW_TEX.finditer(text)]

    def sideways_scroll(self):
        size = self.page.viewport_size
        self.page.set_viewport_size({**size, "width": PHONE_WIDTH})
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        width = self.page.evaluate("document.documentElement.scrollWidth")
        self.page.set_viewport_size(size)
        return [f"{width} px wide on a {PHONE_WIDTH} px screen"] if width > PHONE_WIDTH else []

    def axe_findings(self, rules=None):
        """The serious and critical ones, under all of axe's rules or just those named."""
        axe = vendor.installed() / "node_modules/axe-core/axe.min.js"
        self.page.evaluate(axe.read_text("utf-8"))
        options = {"resultTypes": ["violations"], "preload": False}
        if rules:
            options["runOnly"] = rules
        run = "async (options) => (await axe.run(document, options)).violations"
        return [
            f"axe {violation['id']}: {node['html'][:120]} {node['failureSummary']}"
            for violation in self.page.evaluate(run, options)
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]


@contextmanager
def visit(browser, address, *, theme="light", width=1280, **context_options):
    """Opens an http:// or file:// address in a fresh profile, noting what goes wrong there."""
    viewport = {"width": width, "height": 900}
    with browser.new_context(color_scheme=theme, viewport=viewport, **context_options) as context:
        context.set_default_timeout(PATIENCE)
        tab = Tab(context.new_page())

        def refuse(route):
            tab.other_hosts.append(f"request to another host: {route.request.url}")
            route.abort()

        def note(message):
            # Chromium asks every host for an icon, whether or not the page names one.
            if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
                tab.errors.append(f"console: {message.text} {message.location['url']}")

        def note_exception(error):
            # Firefox says this of a sound formula if it lays out a page that has partly arrived.
            if not error.message.startswith("Incorrect number of children for <m"):
                tab.errors.append(f"script error: {error}")

        own_host = re.escape(urlsplit(address).netloc)
        context.route(re.compile(f"^https?://(?!{own_host}/)"), refuse)
        tab.page.on("pageerror", note_exception)
        tab.page.on("console", note)
        tab.page.goto(address)
        yield tab
