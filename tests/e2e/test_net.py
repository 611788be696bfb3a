"""The network layer, against servers and proxies on loopback."""
import base64
import email.utils
import gzip
import re
import socket
import subprocess
import time

import pytest

from harness import BUILD, DEADLINE
from mock_web import MockWeb

LOG_LINE = r"perch: net: service=mock route=(\w+) error=([a-z-]+) status=\d+ retry-after=\d+"


@pytest.fixture
def fetch(perch):
    """Whatever a test does, the log must hold nothing but the fixed fields."""
    # GCC 12's leak checker crashes on the thread-local data of a library that is loaded late.
    perch.env["ASAN_OPTIONS"] = perch.env.get("ASAN_OPTIONS", "") + ":intercept_tls_get_addr=0"

    def run(url, route="system", deadline=DEADLINE, cap=1000, **variables):
        result = subprocess.run(
            [BUILD / "tests/e2e/fetch", url + "/secret?key=1", str(int(deadline * 1000)), str(cap),
             route], env=perch.env | variables, capture_output=True, text=True, check=True,
            timeout=2 * DEADLINE)
        run.log = [re.fullmatch(LOG_LINE, line).groups() for line in result.stderr.splitlines()]
        return result.stdout
    return run


@pytest.fixture
def proxy():
    with MockWeb(lambda request: request.send("proxied")) as server:
        yield server


@pytest.fixture
def closed():
    """An address of ours at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def drip(request):
    request.send("x", Content_Length=1000)
    while not request.server.closing.wait(0.02):
        request.wfile.write(b"x")


def too_long_and_unfinished(request):
    request.send("x" * 1001, Content_Length=10**9)
    request.hang()


@pytest.mark.parametrize("answer, said", [
    (lambda r: r.send("x" * 1000), "0 " + "x" * 1000),
    (too_long_and_unfinished, "0 Mock sent more than Perch will read."),
    (lambda r: r.send(gzip.compress(b"x" * 9999), Content_Encoding="gzip"),
     "0 Mock sent more than Perch will read."),
    (lambda r: r.send("cut", Content_Length=9), "0 Mock cannot be reached."),
    (lambda r: r.send(status=429, Retry_After=90), "90 Mock is busy, and asks to be tried later."),
    (lambda r: r.send("here") if r.route == "/b" else r.send(status=302, Location="/b"), "0 here"),
    (lambda r: r.send(status=302, Location="/loop"), "0 Mock answered with error 302."),
], ids=["fits", "too long", "packed", "cut", "429", "redirect", "loop"])
def test_replies(fetch, answer, said):
    with MockWeb(answer) as server:
        assert fetch(server.url) == said


def test_retry_after_may_be_a_date(fetch):
    date = email.utils.formatdate(time.time() + 3600, usegmt=True)
    with MockWeb(lambda request: request.send(status=503, Retry_After=date)) as server:
        assert 3500 < int(fetch(server.url).split()[0]) <= 3600


def test_the_deadline_covers_the_body(fetch):
    with MockWeb(drip) as server:
        assert fetch(server.url, deadline=0.3) == "0 Mock took too long to answer."


@pytest.mark.parametrize("url", ["file:///nothing", "no scheme", ""])
def test_only_web_addresses_are_fetched(fetch, url):
    assert "not an http or https address" in fetch(url)


def test_a_certificate_must_verify(fetch, proxy, tmp_path):
    pem = tmp_path / "server.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=mock",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem],
                   check=True, capture_output=True)
    with MockWeb(lambda request: request.send("hello"), pem) as server:
        # That proxy is for the other scheme.
        assert "could not be trusted" in fetch(server.url, "direct-first", http_proxy=proxy.url)
        assert not server.requests and not proxy.requests


def test_the_systems_proxy_is_used_unless_the_host_is_exempt(fetch, proxy, closed):
    with MockWeb(lambda request: request.send("direct")) as server:
        assert fetch(server.url, HTTP_PROXY=proxy.url.removeprefix("http://")) == "0 proxied"
        assert fetch(server.url, all_proxy=proxy.url, no_proxy="a.test, 127.0.0.1") == "0 direct"
        assert "cannot be reached" in fetch(server.url, http_proxy=closed)
        assert fetch.log == [("proxy", "unreachable")] and len(server.requests) == 1


def test_the_desktops_proxy_is_used(fetch, perch, proxy, closed):
    keyfile = perch.home / "config/glib-2.0/settings/keyfile"
    keyfile.parent.mkdir(parents=True)
    keyfile.write_text("[system/proxy]\nmode='manual'\nignore-hosts=['a.test']\n"
                       f"[system/proxy/http]\nhost='127.0.0.1'\nport={proxy.server_port}\n")
    assert fetch(closed, GSETTINGS_BACKEND="keyfile", XDG_CURRENT_DESKTOP="GNOME",
                 GIO_USE_PROXY_RESOLVER="gnome") == "0 proxied"


def test_a_proxy_gets_its_password(fetch, proxy, closed):
    wanted = "Basic " + base64.b64encode(b"me:word").decode()
    proxy.answer = lambda r: (r.send("in") if r.headers["Proxy-Authorization"] == wanted
                              else r.send(status=407, Proxy_Authenticate='Basic realm="a"'))
    assert fetch(closed, http_proxy=proxy.url.replace("//", "//me:word@")) == "0 in"


@pytest.mark.parametrize("status, headers, tries", [
    (200, {}, 0), (404, {}, 0), (429, {}, 0), (503, {}, 0), (500, {}, 1), (502, {}, 1),
    (504, {}, 1), (502, {"Retry_After": 0}, 0)])
def test_direct_first_falls_back_only_on_some_statuses(fetch, proxy, status, headers, tries):
    proxy.answer = lambda request: request.send(status=502)
    with MockWeb(lambda request: request.send(status=status, **headers)) as server:
        fetch(server.url, "direct-first", http_proxy=proxy.url)
        assert (len(server.requests), len(proxy.requests)) == (1, tries)


def test_direct_first_falls_back_only_to_a_proxy_that_applies(fetch, proxy, closed):
    for variables in ({}, {"https_proxy": proxy.url}, {"http_proxy": proxy.url, "no_proxy": "*"},
                      {"http_proxy": proxy.url, "NO_PROXY": "127.0.0.0/8"}):
        fetch(closed, "direct-first", **variables)
        assert fetch.log == [("direct", "unreachable")]
    assert fetch(closed, "direct-first", http_proxy=proxy.url) == "0 proxied"


def test_both_routes_share_the_deadline(fetch, proxy):
    with MockWeb(lambda request: request.hang()) as server:
        assert fetch(server.url, "direct-first", 3, http_proxy=proxy.url) == "0 proxied"
        assert fetch.log == [("direct", "timed-out")]
