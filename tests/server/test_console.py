import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import ranloom
from tests.intents.conftest import LAB
from tests.server.test_jobs import site_log
from tests.server.test_network import command
from tests.server.test_rest import Client
from tests.upkeep.levels import until
from tests.upkeep.shares import share

WAIT_MS = 120_000
MARKUP = "<img src=x onerror=alert(1)>"
# Plotly resizes after a delay, and says this if the figure has been replaced meanwhile.
REMOVED_PLOT = "Resize must be passed a displayed plot div element."

expect.set_options(timeout=WAIT_MS)


@pytest.fixture
def console(browser):
    """Serve, and open a page. The test fails on a script error, or a request to anywhere else."""

    @contextmanager
    def opened(path, *arguments, width_px=1280):
        faults, viewport = [], {"width": width_px, "height": 900}
        with command(*arguments) as url, browser.new_context(viewport=viewport) as context:
            page = context.new_page()
            page.set_default_timeout(WAIT_MS)
            own = url, "data:", "blob:"
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("dialog", lambda dialog: faults.append(dialog.message))
            page.goto(url + path)
            connected(page)
            with Client(url) as client:
                yield page, client
            assert [fault for fault in faults if fault != REMOVED_PLOT] == []

    return opened


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "lab.yaml").write_text(f"{LAB}description: '{MARKUP} `${{alert(2)}}`'\n")
    return tmp_path / "lab.yaml"


def connected(page):
    page.wait_for_function("window.did_handshake")


def visit(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    expect(page).to_have_title(f"{name} · ranloom")
    connected(page)


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say(page, text):
    page.get_by_label("In plain words").fill(text)
    press(page, "Rehearse or ask")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_operator_watches_the_network_and_switches_an_app_in_a_narrow_window(console, lab):
    with console("/", lab, "--apps", "none", width_px=390) as (page, client):
        expect(page.get_by_text(MARKUP)).to_be_visible()
        expect(card(page, "Cells and UEs")).to_contain_text("gnb-2")
        expect(card(page, "Slices")).to_contain_text("urllc")
        press(page, "20×")
        drawn = card(page, "Throughput").locator(".plot")
        until(lambda: "embb ahead" in drawn.evaluate("plot => plot.data?.map(t => t.name) ?? []"))
        assert fits(page)
        press(page, "Pause")
        expect(page.locator(".state .badge")).to_have_text("paused")
        press(page, "1×")
        press(page, "Resume")
        until(lambda: not client.read("/api/network")["paused"])

        visit(page, "Apps")
        expect(card(page, "Decisions")).to_contain_text("No decision yet")
        page.locator("[data-app=sleep]").get_by_role("button", name="Shadow").click()
        expect(card(page, "Decisions")).to_contain_text("sleep (shadow)")
        expect(card(page, "Requests")).to_contain_text("127.0.0.1 (console)")
        assert fits(page)


def test_a_goal_is_rehearsed_applied_followed_and_withdrawn(console, lab):
    with console("/intents", lab, "--apps", "none") as (page, client):
        say(page, "open port 22 on the firewall")
        expect(card(page, "Understood as")).to_contain_text("unsupported")
        say(page, "what is the power?")
        expect(card(page, "Understood as")).to_contain_text(" W")
        say(page, "cut power by 20%")
        expect(card(page, "Understood as")).to_contain_text("power down by 20%")
        expect(card(page, "Verdict")).to_contain_text("accepted")
        expect(card(page, "Power")).to_contain_text("without it")
        assert client.read("/api/intents") == []
        press(page, "Apply")
        expect(card(page, "Applied intents").locator(".badge").first).to_have_text("met")
        press(page, "Withdraw")
        expect(card(page, "Applied intents").locator(".badge").first).to_have_text("withdrawn")
        until(lambda: not client.read("/api/network")["apps"])


def test_with_no_network_models_and_data_still_work(console, tmp_path):
    for percent in (20, 60):
        ranloom.Registry().add("capped", share(percent))
    for apps in ("none", "slicing"):
        ranloom.run("testbed", apps, seconds=0.2, baseline=False)
    (log := tmp_path / "site.csv").write_text(site_log().replace("load", MARKUP))
    with console("/", "none") as (page, client):
        expect(page.get_by_text("Start it as")).to_be_visible()

        visit(page, "Models")
        page.get_by_label("Version").click()
        page.get_by_role("option", name="2", exact=True).click()
        press(page, "Promote this version")
        expect(page.get_by_text("Version 2 of capped is active")).to_be_visible()
        press(page, "Roll back")
        until(lambda: client.read("/api/models/capped")["version"] == 1)

        visit(page, "Data")
        expect(card(page, "Compare two runs")).to_contain_text("Mean delay")
        page.set_input_files("input[type=file]", log)
        expect(card(page, "What it holds")).to_contain_text(MARKUP)
        press(page, "Look for drift")
        expect(card(page, "Forecast and drift")).to_contain_text("the level rose")
        press(page, "Forecast")
        expect(card(page, "Forecast and drift")).to_contain_text("90% of the values")
        page.get_by_label("Seeds").fill("100")  # so that it cannot end before it is cancelled
        page.get_by_label("Seconds each").fill("600")
        press(page, "Compare")
        press(page, "Cancel")
        expect(card(page, "Compare apps")).to_contain_text("It was cancelled")


OVERTAKEN = """
import asyncio
from nicegui import Client, core, ui
from ranloom.server.console.apps import _Switch

state = {"name": "sleep", "mode": "off", "asked": "off", "why": "", "for_intent": False}
state |= {"does": "", "writes": [], "period_s": 1, "version": None}

class Api:
    async def send(self, method, path, json):
        print("sent", json["mode"])
        return state | {"mode": json["mode"], "asked": json["mode"]}

async def click():
    core.loop = asyncio.get_running_loop()
    with Client(ui.page("/")):
        switch = _Switch(Api(), state)
        switch._toggle.value = "shadow"
        for refreshed in (state, state | {"asked": "on"}):
            switch.show(refreshed)
            for _ in range(10):
                await asyncio.sleep(0)
            print("shown", switch._toggle.value)

asyncio.run(click())
"""


def test_a_click_on_a_switch_outlasts_a_refresh_that_overtakes_its_handler():
    # NiceGUI's state belongs to the whole process.
    done = subprocess.run([sys.executable, "-c", OVERTAKEN], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["sent shadow", "shown shadow", "shown on"], done.stderr
