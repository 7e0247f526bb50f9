import json
import os
import shutil
import subprocess
import sys

import pytest
from projects import Project


class Browser:
    """Chromium, which can look up no name and so reaches this machine alone."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, address, width=1300, dark=False):
        size = {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        self.driver.get(address)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, 30, 0.05, [WebDriverException])
        return wait.until(lambda _: self.value(expression), expression)

    def requests(self):
        events = (json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance"))
        return [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]


@pytest.fixture(scope="session")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in ("headless", "disable-dev-shm-usage", "disable-background-networking"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's own does not start as root
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield Browser(started)


@pytest.fixture
def course(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def serve():
    """Starts `worked serve` on a free port, and gives its address."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "generator", "serve", "--port", "0", *map(str, arguments)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return next(word for word in started[-1].stdout.readline().split() if word.startswith("http"))

    yield start
    for process in started:
        with process:
            process.terminate()
        assert process.returncode == 0
