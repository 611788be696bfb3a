"""The weather and the update check, against mocks of their services."""
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from atspi import FIELDS
from harness import BUILD, DEADLINE, until
from mock_web import MockWeb
from test_menu import open_menu
from test_panel import panel  # noqa: F401

NOON = 1781524800  # On Monday 15 June 2026, in UTC.
HOUR = 3600
CREDIT = "Weather data by Open-Meteo.com"
PLACES = [
    {"id": 1, "name": "Paris", "admin1": "Île-de-France", "country": "France"},
    {"id": 2, "name": "Paris", "admin1": "Texas", "country": "United States"},
    {"id": 3, "name": "Oslo", "admin1": "Oslo", "country": "Norway"},
    *({"id": 100 + n, "name": f"Town {n:02}"} for n in range(13)),
]


class OpenMeteo(MockWeb):
    def __init__(self):
        super().__init__(self.as_specified)
        self.current = {"temperature_2m": 12.4, "apparent_temperature": 10, "weather_code": 61,
                        "relative_humidity_2m": None, "wind_speed_10m": 16.1, "is_day": 1}

    def as_specified(self, request):
        if request.route == "/v1/search":
            found = [{**place, "latitude": 48.85, "longitude": -place["id"]} for place in PLACES
                     if place["name"].lower().startswith(request.query["name"].lower())]
            return request.send({"generationtime_ms": 0.1} | ({"results": found} if found else {}))
        daily = {"time": ["2026-06-15", "2026-06-16"], "weather_code": [63, 0],
                 "temperature_2m_max": [15, 21], "temperature_2m_min": [-0.2, None],
                 "precipitation_probability_max": [80, 0]}
        request.send({
            "utc_offset_seconds": 7200,
            "current": {name: self.current[name] for name in request.query["current"].split(",")},
            "daily": {name: daily[name] for name in ["time", *request.query["daily"].split(",")]}})

    def forecasts(self):
        return [request for request in self.requests if request.route == "/v1/forecast"]


@pytest.fixture
def service(perch):
    with OpenMeteo() as server:
        perch.config.mkdir(parents=True, exist_ok=True)
        (perch.config / "config.json").write_text(json.dumps({
            "feature_activation": {"version": 1, "enabled": ["weather"]},
            "weather.forecast_address": server.url, "weather.search_address": server.url + "/"}))
        perch.env.update(PERCH_FAKE_TIME=str(NOON), TZ="UTC")
        yield server
        perch.stop()


def start(perch):
    return perch.start("--backend", "headless", "--fake-clock")


def settled(perch, at=None):
    """The status, once what is due at that time has been fetched."""
    if at is not None:
        perch.ask("set_clock", unix=NOON + at)
    perch.advance(0.1)
    until(lambda: not perch.status()["weather"]["fetching"], "the forecast")
    return perch.ask("advance", ms=100)


@pytest.fixture
def oslo(perch, service):
    start(perch).run("weather", "add", "oslo")
    settled(perch)
    return perch


def cities(perch):
    return [(city["id"], city["main"]) for city in perch.ask("weather", action="list")["cities"]]


def test_a_city_is_never_guessed(perch, service):
    assert "no city yet" in start(perch).run("weather", status=1).stderr
    assert "No city called “Atlantis”" in perch.run("weather", "add", "Atlantis", status=1).stderr
    assert "Oslo, Norway" in perch.run("weather", "add", "Osl", status=1).stdout
    listed = perch.run("weather", "add", "Paris", status=1).stdout
    assert "Paris, Texas, United States" in listed and "France" in listed and CREDIT in listed
    assert cities(perch) == [] and not service.forecasts()
    for number in 2, 1, 1:
        perch.run("weather", "add", "Paris", "--id", number)
    assert "several" in perch.run("weather", "main", "paris", status=1).stderr
    perch.run("weather", "main", "Paris,", "France")
    perch.run("restart")
    assert cities(perch) == [(2, False), (1, True)]
    perch.run("weather", "remove", 1)
    assert cities(perch) == [(2, True)]


def test_there_is_room_for_twelve_and_the_file_keeps_what_it_has(perch, service):
    file = perch.config / "weather.json"
    towns = [{**place, "latitude": 1, "longitude": 2, "note": "mine"} for place in PLACES[3:14]]
    file.write_text("\ufeff" + json.dumps({"version": 1, "later": 1, "cities": towns}) + "\r\n")
    start(perch).run("weather", "add", "Town", "11")
    assert "room for 12" in perch.run("weather", "add", "Oslo", status=1).stderr
    saved = json.loads(file.read_text("utf-8-sig"))
    assert saved["later"] == 1 and saved["cities"][:-1] == towns


def test_the_forecast_is_told_in_either_units_with_its_credit(oslo, service):
    assert oslo.run("weather").stdout.splitlines() == [
        "Oslo, Norway",
        "12°C, light rain",
        "Feels like 10°C, humidity --, wind 16 km/h",
        "  Today      0°C to 15°C     rain, 80% chance of rain or snow",
        "  Tuesday    -- to 21°C      clear sky",
        f"{CREDIT} <https://open-meteo.com/>"]
    oslo.run("config", "set", "weather.units", "imperial")
    until(lambda: "50°F, humidity --, wind 10 mph" in oslo.run("weather").stdout, "the units")
    oslo.advance(3)
    open_menu(oslo, "everyday", "weather")
    assert oslo.ask("advance", ms=300)["bubble"] == f"Oslo: 54°F, light rain. {CREDIT}"
    assert [request.query["longitude"] for request in service.forecasts()] == ["-3.00"]


def test_the_pet_dresses_for_it_and_shivers_for_a_moment(oslo, service):
    assert oslo.status()["gear"] == "umbrella"
    for hours, (change, gear) in enumerate([
            ({"weather_code": 0}, "sunglasses"), ({"is_day": 0}, None),
            ({"apparent_temperature": -3}, "woolly_hat")], 1):
        service.current.update(change)
        oslo.advance(5)
        assert settled(oslo, hours * (HOUR + 60))["gear"] == gear
    assert oslo.advance(1)["mood"] == "shivering"
    assert oslo.advance(5)["mood"] != "shivering" and oslo.status()["gear"] == "woolly_hat"


def test_the_cache_outlives_a_restart_and_then_goes_stale(oslo, service):
    oslo.stop()
    service.answer = lambda request: request.send(status=500)
    assert settled(start(oslo), HOUR - 60)["gear"] == "umbrella" and len(service.forecasts()) == 1
    status = settled(oslo, 11 * HOUR)
    assert status["weather"]["stale"] and status["gear"] is None
    settled(oslo, 11 * HOUR + 60)
    assert len(service.forecasts()) == 2
    told = oslo.run("weather").stdout
    assert "Out of date: this is from 2026-06-15 12:00." in told and "error 500" in told
    assert re.findall(r"^  (\w+) +(\S+)", told, re.M) == [("Today", "--")]
    service.answer = service.as_specified
    assert settled(oslo, 12 * HOUR)["gear"] == "umbrella"


def test_retry_after_is_honoured_across_a_restart(oslo, service):
    service.answer = lambda request: request.send({"error": True}, 429, Retry_After=5 * HOUR)
    settled(oslo, 2 * HOUR)
    oslo.stop()
    service.answer = service.as_specified
    settled(start(oslo), 6 * HOUR)
    assert "is busy" in oslo.run("weather").stdout and len(service.forecasts()) == 2
    assert not settled(oslo, 7 * HOUR + 60)["weather"]["stale"]
    assert "127.0.0.1" not in oslo.log.read_text()


def test_nonsense_is_one_sentence_and_a_slow_service_stalls_nothing(oslo, service):
    oslo.ask("set_clock", unix=NOON + HOUR // 2)
    for body in "<html>", b"\xff", [], {"current": {"temperature_2m": "warm"}}:
        service.answer = lambda request: request.send(body)
        for words in ["search", "Oslo"], ["show"]:
            reply = json.loads(oslo.run("weather", *words, "--json", status=len(words) - 1).stdout)
            assert reply["failure"] == "Open-Meteo sent an answer that makes no sense."
    service.answer = lambda request: request.hang()
    oslo.ask("set_clock", unix=NOON + 2 * HOUR)
    assert oslo.ask("advance", ms=1000)["weather"]["fetching"]


def test_a_city_may_be_removed_while_its_forecast_is_on_the_way(oslo, service):
    service.answer = lambda request: (service.closing.wait(), service.as_specified(request))
    oslo.ask("set_clock", unix=NOON + HOUR // 2)
    open_menu(oslo, "everyday", "weather")
    until(lambda: len(service.forecasts()) == 2, "the question")
    oslo.run("weather", "remove", "Oslo")
    service.closing.set()
    assert settled(oslo)["bubble"].startswith("Oslo: 12°C")


def test_the_settings_page_finds_a_city_and_shows_its_forecast(perch, service, panel):  # noqa: F811
    start(perch)
    panel.open("weather")
    panel.find("Find a city", FIELDS).set_text("Paris")
    panel.press("Search for the city")
    panel.press("Add Paris, Texas, United States")
    for words in "12°C, light rain", "0°C to 15°C", CREDIT:
        panel.sees(words)
    panel.press("Remove Paris, Texas, United States")
    panel.sees("Find your city below.")
    panel.close()


def libraries(perch):
    return Path(f"/proc/{perch.process.pid}/maps").read_text()


def network_sockets(perch):
    process = Path(f"/proc/{perch.process.pid}")
    held = {os.path.basename(os.path.realpath(link)) for link in (process / "fd").iterdir()}
    tables = [process / "net" / name for name in ("tcp", "tcp6", "udp", "udp6", "raw", "raw6")]
    return [line for table in tables if table.exists() for line in table.read_text().splitlines()
            if f"socket:[{line.split()[9]}]" in held]


def test_nothing_of_the_network_is_there_before_it_is_needed(perch, service):
    perch.run("module", "disable", "weather")
    start(perch).advance(5)
    assert not re.search("src/modules/|net-transport|libsoup|libgnutls", libraries(perch))
    assert not network_sockets(perch)
    perch.run("module", "enable", "weather")
    perch.advance(5)
    assert "src/modules/" in libraries(perch) and "libsoup" not in libraries(perch)
    service.answer = lambda request: request.hang()
    with perch.connect() as connection:
        connection.socket.sendall(b'{"command":"weather","action":"search","name":"Oslo"}\n')
        until(lambda: service.requests, "the search")
        assert network_sockets(perch) and "libsoup" in libraries(perch)


OPTIONS = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
without_address = pytest.mark.skipif(
    any(option["name"] == "release_address" and option["value"] for option in OPTIONS),
    reason="this build would ask its real release address")


@without_address
def test_with_no_release_address_there_is_no_update_check(perch):
    perch.run("update", status=2)
    assert "no module" in perch.run("module", "enable", "update", status=1).stderr


@without_address
def test_the_update_check_only_tells_and_only_when_asked(perch):
    def run(*words):
        result = subprocess.run([BUILD / "tests/e2e/perch-released", *words], env=perch.env,
                                capture_output=True, text=True, timeout=DEADLINE)
        return result.stdout + result.stderr

    ours = perch.run("--version").stdout.split()[1]
    with MockWeb(None) as server:
        perch.env["http_proxy"] = server.url
        run("module", "enable", "update")
        perch.process = subprocess.Popen([BUILD / "tests/e2e/perch-desktop-released", "headless",
                                          "any", "fake-clock"], env=perch.env)
        until(perch.answers, "the pet")
        perch.advance(5)
        assert not server.requests
        for release, said in [
            ({"version": "soon"},
             "perch: Perch’s release server sent an answer that makes no sense.\n"),
            ({"version": ours}, f"Perch {ours} is up to date.\n"),
            ({"version": "10.0.0", "url": "https://perch.invalid/10"},
             f"Perch 10.0.0 is out. You have {ours}.\nhttps://perch.invalid/10\n"),
        ]:
            server.answer = lambda request: request.send(release)
            assert run("update") == said
        open_menu(perch, "everyday", "update")
        until(lambda: "10.0.0 is out" in (perch.ask("advance", ms=10)["bubble"] or ""), "the news")
