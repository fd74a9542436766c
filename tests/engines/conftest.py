"""WebKit and Firefox, as the system has them. `make test-engines` runs these tests."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver


def program(name):
    return shutil.which(name) or pytest.fail(
        f"{name} is not on the PATH. See docs/contributing.md."
    )


@contextmanager
def webkit():
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="module", params=[webkit, firefox])
def driver(request):
    with request.param() as driver:
        yield driver
