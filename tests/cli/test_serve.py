import json
import os
import shutil
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from s3tui.cli import main, serve
from s3tui.storage.records import load_records
from s3tui.storage.settings import Settings, save_settings
from tests.storage.playing import duel

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --window-size=1200,900"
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
};
"""


@pytest.fixture
def url():
    pytest.importorskip("textual_serve")
    command = [sys.executable, "-m", "s3tui", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads("".join(server.stdout.readline() for _ in range(3)))["url"]
        finally:
            server.terminate()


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
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": LISTEN})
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


def test_playing_in_chromium(browser, url, tmp_path):
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def press_enter(_):
        ActionChains(browser).send_keys(Keys.ENTER).perform()
        return load_records()

    save_settings(Settings(animation=False))
    duel(0, opponent="steady").autosave()
    browser.get(url)
    wait = WebDriverWait(browser, 60, poll_frequency=0.2)
    wait.until(lambda _: "Continue" in browser.execute_script("return seen"))
    assert wait.until(press_enter)[0].name == "Mirror match"
    assert "Guard" in browser.execute_script("return seen")
    browser.save_screenshot(tmp_path / "page.png")
    fetched = browser.execute_script("return performance.getEntriesByType('resource')")
    assert fetched and all(entry["name"].startswith(url) for entry in fetched)
