"""Writing, fighting, sharing and scoring in Firefox and WebKitGTK, through WebDriver and on a private display."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait
from tab import SHOTS, SITE, verdict

PATIENCE = 60


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"these tests need {names[0]} on the PATH"
    return found


def firefox(variables: dict[str, str]) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("webgl.force-enabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=variables))


def webkit(variables: dict[str, str]) -> WebDriver:
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver"), env=variables))


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path) -> Iterator[WebDriver]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        try:
            variables = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path)}
            with request.param(variables) as started:
                started.set_window_size(1100, 850)
                yield started
        finally:
            display.terminate()


def says(driver: WebDriver, element: str, pattern: str) -> str:
    def text() -> str:
        return driver.find_element(By.ID, element).get_property("textContent")

    WebDriverWait(driver, PATIENCE).until(lambda _: re.search(pattern, text()), f"#{element} never says {pattern}")
    return text()


def control(driver: WebDriver, key: str) -> None:
    ActionChains(driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()


def score(driver: WebDriver) -> str:
    keys = ActionChains(driver).key_down(Keys.CONTROL).key_down(Keys.SHIFT).send_keys(Keys.RETURN)
    keys.key_up(Keys.SHIFT).key_up(Keys.CONTROL).perform()
    return says(driver, "result", "Losses|Cannot")


def test_write_fight_reload_share_and_score(site, driver):
    driver.get(f"{site}#editor")
    says(driver, "screen", "Editing First")
    control(driver, "u")
    control(driver, "a")
    ActionChains(driver).send_keys(".name Mine", Keys.RETURN, "nop -> E | nop -> E | data").perform()
    says(driver, "screen", "Editing Mine. (?!Line 2: error)")
    control(driver, Keys.RETURN)
    result = says(driver, "result", "Dwarf wins at tick 3 .*Mine lost its last thread")

    driver.refresh()
    assert says(driver, "result", "wins") == result
    control(driver, "k")
    says(driver, "screen", "Copied a link")
    SHOTS.mkdir(parents=True, exist_ok=True)
    driver.save_screenshot(SHOTS / f"{driver.name}.png")
    driver.execute_script("addEventListener('paste', (event) => (window.pasted = event.clipboardData.getData('text')))")
    control(driver, "v")
    link = WebDriverWait(driver, PATIENCE).until(lambda _: driver.execute_script("return window.pasted"))
    assert link == driver.current_url and verdict(link) == result

    ActionChains(driver).send_keys(Keys.F2).perform()
    says(driver, "screen", "Editing Mine")
    assert "Losses: its own doing 2" in score(driver)

    # Its workers come from data addresses, which each browser treats in its own way.
    driver.get(f"{(SITE / 'standalone.html').as_uri()}#{link.split('#')[1]}")
    says(driver, "result", "wins")
    ActionChains(driver).send_keys(Keys.F2).perform()
    says(driver, "screen", "Editing Mine")
    assert "Losses: its own doing 2" in score(driver)
