"""A real JupyterLab on loopback, and what a student does in it with mouse and keyboard."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.commands import BIN, environment

PATIENCE_MS = 240_000  # only a hang takes this long
OPTIONS = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--ServerApp.port=0"),
    # Each of these would ask another host for something.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell can be found
}


@contextmanager
def jupyterlab(folder, home):
    """Yields the address of a JupyterLab that serves `folder`. Its own files go in `home`."""
    for name, settings in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "RUNTIME")}
    with (home / "log").open("w") as log:
        command = [BIN / "jupyter-lab", *OPTIONS]
        server = subprocess.Popen(command, cwd=folder, env=environment(**folders), stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (home / f"runtime/jpserver-{server.pid}-open.html").exists():
            assert server.poll() is None and time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.2)
        info = json.loads((home / f"runtime/jpserver-{server.pid}.json").read_bytes())
        yield f"{info['url']}lab?token={info['token']}"
    finally:
        server.terminate()
        server.wait()


class Lab:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)

    def open(self, name):
        self.page.locator(".jp-DirListing-item", has_text=name).dblclick()
        self.sees(self.page.locator("#jp-main-statusbar"), "| Idle")

    def cell(self, text):
        """The first cell that shows this text."""
        return self.page.locator(".jp-Notebook .jp-Cell", has_text=text).first

    def sees(self, place, text):
        expect(place).to_contain_text(text, timeout=PATIENCE_MS)

    def write(self, cell, text):
        """Replaces a cell's text, and runs it. The next cell is then selected."""
        cell.locator(".jp-InputPrompt").click()
        self.page.keyboard.press("Enter")
        expect(cell.locator(".cm-content")).to_be_focused(timeout=PATIENCE_MS)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Shift+Enter")

    def run(self, cell):
        cell.locator(".jp-InputPrompt").click()
        self.page.keyboard.press("Shift+Enter")

    def menu(self, title, item):
        self.page.locator(".lm-MenuBar-item", has_text=title).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            self.page.keyboard.press("Control+S")

    def look(self, name, cell):
        """Saves a screenshot, if LINREG_SCREENSHOTS names a folder."""
        if folder := os.environ.get("LINREG_SCREENSHOTS"):
            cell.evaluate("(node) => node.scrollIntoView({block: 'center'})")
            self.page.screenshot(path=f"{folder}/{name}.png")
