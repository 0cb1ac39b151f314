import json
import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest

from s3tui.cli import main, serve
from s3tui.storage.saves import latest
from s3tui.storage.settings import Settings, save_settings
from tests.storage.playing import duel

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
SECOND_LOOPBACK = pytest.param(
    "127.0.0.2", marks=pytest.mark.skipif(sys.platform == "darwin", reason="macOS lacks it")
)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --window-size=900,700"
)
# The terminal is drawn on a canvas, so the test reads what the page is sent.
LISTEN = """
window.seen = "";
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({data}) => {
      if (typeof data != "string") window.seen += new TextDecoder().decode(data);
    });
  }
  send(data) {
    if (data.includes('"resize"')) window.cells = JSON.parse(data)[1];
    super.send(data);
  }
};
"""
CELL = """
const box = document.querySelector(".xterm-screen").getBoundingClientRect();
return [box.width / cells.width, box.height / cells.height];
"""
BACKDROP = "return getComputedStyle(document.querySelector('.xterm-viewport')).backgroundColor"


@pytest.fixture
def host():
    return "127.0.0.1"


@pytest.fixture
def server(tmp_path, host):
    pytest.importorskip("textual_serve")
    (tmp_path / "random.py").write_text("raise SystemExit", encoding="utf-8")
    command = [sys.executable, "-P", "-m", "s3tui", "serve", "--port", "0", "--json"]
    command += ["--host", host]
    with (
        (tmp_path / "errors.txt").open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, cwd=tmp_path
        ) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def url(server):
    return json.loads("".join(server.stdout.readline() for _ in range(4)))["url"]


@pytest.fixture
def browser(tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (CHROMIUM and DRIVER):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in (*FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        saving = {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
        yield driver


def test_without_the_extra(monkeypatch, capsys):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert main(["serve"]) == 2
    assert 'pip install ".[serve]"' in capsys.readouterr().err


def test_a_port_in_use(capsys):
    pytest.importorskip("textual_serve")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "try another `--port`" in capsys.readouterr().err


def test_it_serves_loopback_and_its_own_page_only(url):
    fetch = build_opener(ProxyHandler({})).open
    assert url.startswith("http://127.0.0.1:")
    with fetch(url) as page:
        assert b"https://" not in page.read()
    for headers in ({"Origin": "http://elsewhere.example"}, {"Host": "elsewhere.example"}):
        with pytest.raises(HTTPError, match="403"):
            fetch(Request(f"{url}/ws", headers=headers))


def status(opener, url, **headers):
    try:
        with opener.open(Request(url, headers=headers)) as response:
            return response.status
    except HTTPError as refusal:
        return refusal.code


@pytest.mark.parametrize("host", [SECOND_LOOPBACK])
def test_another_address_needs_the_token(url):
    origin, token = url.split("/?token=")
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    paths = ("/", "/static/js/textual.js", "/ws", "/download/none")
    for query in ("", "?token=", f"?token={token[:-1]}", "?token=%C3%A9"):
        assert [status(opener, origin + path + query) for path in paths] == [403] * 4
    assert status(opener, url, Host="elsewhere.example") == 403
    assert status(opener, url, Origin="http://elsewhere.example") == 403
    assert status(opener, url) == 200
    # From here on, the cookie carries the token.
    assert [status(opener, origin + path) for path in paths] == [200, 200, 400, 404]


def test_a_server_on_every_address_goes_by_the_machines_name(monkeypatch):
    pytest.importorskip("textual_serve")
    from s3tui.ui.web.access import Access

    monkeypatch.setattr(socket, "gethostname", lambda: "teahouse")
    first, second = (Access("0.0.0.0", "0.0.0.0", 8000) for _ in range(2))
    assert first.url == f"http://teahouse:8000/?token={first.token}" != second.url


def test_a_malformed_request_is_refused_without_a_traceback(url, tmp_path):
    opener = build_opener(ProxyHandler({}))
    assert status(opener, f"{url}/ws") == 400
    assert status(opener, url, Host="localhost:port") in (400, 403)
    assert (tmp_path / "errors.txt").read_text() == ""


class Tab:
    def __init__(self, browser, url):
        from selenium.webdriver.support.wait import WebDriverWait

        self.browser, self.run = browser, browser.execute_script
        self.until = WebDriverWait(browser, 60, poll_frequency=0.1).until
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": LISTEN})
        browser.get(url)

    def find(self, text):
        """The column and row where the text was last drawn."""
        self.until(lambda _: text in self.run("return seen"))
        seen = re.sub(r"\x1b\[[\d;]*m", "", self.run("return seen"))
        row, column, before = re.findall(
            r"\x1b\[(\d+);(\d+)H([^\x1b]*)", seen[: seen.rindex(text)]
        )[-1]
        return int(column) - 1 + len(before.split("\n")[-1]), int(row) - 1 + before.count("\n")

    def click(self, text):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        (column, row), (width, height) = self.find(text), self.run(CELL)
        mouse = ActionBuilder(self.browser, duration=0)
        mouse.pointer_action.move_to_location((column + 0.5) * width, (row + 0.5) * height).click()
        self.run("seen = ''")
        mouse.perform()


@pytest.mark.parametrize("host", [SECOND_LOOPBACK])
def test_playing_in_chromium(browser, server, url, tmp_path):
    from selenium.webdriver import ActionChains, Keys

    save_settings(Settings(animation=False, theme="light"))
    duel(10_000, seed=2).finish()
    duel(0, opponent="steady").autosave()
    tab = Tab(browser, url)
    tab.click("Continue")
    tab.click(" Throw ")
    tab.until(lambda _: latest().game.decisions)
    assert tab.run(BACKDROP) == "rgb(246, 238, 219)"
    browser.save_screenshot(tmp_path / "page.png")
    fetched = tab.run("return performance.getEntriesByType('resource')")
    assert fetched and all(entry["name"].startswith(url.partition("?")[0]) for entry in fetched)

    browser.refresh()
    tab.click("Continue")
    tab.find("Mirror match")
    tab.find("Round ")
    tab.find("Enter")
    made = latest().game.decisions
    enter = ActionChains(browser)
    tab.until(lambda _: latest().game.decisions > made or enter.send_keys(Keys.ENTER).perform())

    browser.switch_to.new_window("tab")
    tab = Tab(browser, url)
    tab.click("Records")
    tab.find("Mirror match")
    tab.click("Enter")
    tab.click(" export")
    (story,) = tab.until(lambda _: list(tmp_path.glob("downloads/*.md")))
    assert "Mirror match" in story.read_text(encoding="utf-8")

    # Each tab's process ends with the server, however that ends.
    games = psutil.Process(server.pid).children(recursive=True)
    assert len(games) >= 2
    server.kill()
    tab.until(lambda _: all(map(gone, games)))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
