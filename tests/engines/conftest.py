"""WebKit and Firefox, as the system has them. `make test-engines` runs these tests."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver


def program(name):
    return shutil.which(name) or pytest.fail(
        f"{name} is not on the PATH. See docs/contributing.md."
    )


@pytest.fixture(scope="module")
def on_a_screen():
    """Gives the environment for a browser with a window, in which a tab can really be hidden."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
        screen.terminate()


def webkit(environment):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    return webdriver.Firefox(
        options, webdriver.FirefoxService(program("geckodriver"), env=environment)
    )


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def driver(request, on_a_screen):
    with {"webkit": webkit, "firefox": firefox}[request.param](on_a_screen) as driver:
        yield driver
