import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ranloom import InputError
from ranloom.server import guard
from tests.cli.test_commands import ranloom as command
from tests.server.test_rest import Client, served
from tests.upkeep.levels import until

TOKEN = "a-token-of-some-length"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def socket_status(url, **headers):
    """Open the console's socket, and return the status of its handshake."""
    address = url.replace("http", "ws") + "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    try:
        with connect(address, additional_headers=headers, proxy=None, open_timeout=120):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_only_requests_meant_for_this_server_and_from_no_other_site_pass():
    with served() as found, Client(found.url) as client:
        for headers, status in [
            ({"Host": "localhost:9000"}, 200),
            ({"Origin": found.url}, 200),
            ({"Host": "other.example"}, 403),
            ({"Host": "localhost.other.example"}, 403),
            ({"Host": "other.example@localhost"}, 403),
            ({"Origin": "http://other.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            assert client.get("/healthz", headers=headers).status_code == status, headers
        assert client.get("/models").headers["x-frame-options"] == "DENY"
        assert socket_status(found.url, Origin=found.url) == 101
        assert socket_status(found.url, Origin="http://other.example") == 403


@pytest.mark.parametrize("token", ["", "short"])
@pytest.mark.parametrize("exposure", [{"host": "0.0.0.0"}, {"names": ["ric.example"]}])
def test_beyond_loopback_it_does_not_start_without_a_token(monkeypatch, token, exposure):
    monkeypatch.setenv("RANLOOM_TOKEN", token)
    with pytest.raises(InputError, match="needs a token of 16"), served(**exposure):
        pass


@pytest.mark.parametrize("token", [f"{TOKEN}é", f"{TOKEN}\r"])
def test_a_token_that_no_client_could_send_is_refused(monkeypatch, token):
    monkeypatch.setenv("RANLOOM_TOKEN", token)
    with pytest.raises(InputError, match="printable ASCII"), served():
        pass


def test_with_a_token_every_route_page_and_socket_needs_it(monkeypatch):
    monkeypatch.setenv("RANLOOM_TOKEN", TOKEN)
    monkeypatch.setattr(guard, "STRANGERS_PER_S", 0.001)
    monkeypatch.setattr(guard, "BURST_S", 15_000)  # 15 requests, however slowly they come
    with served(names=["ric.example"]) as found, Client(found.url) as client:
        for path in ("/", "/healthz", "/metrics", "/openapi.json", "/A1-P/v2/policytypes"):
            assert client.get(path).status_code == 401, path
            assert client.get(path, headers=BEARER | {"Host": "ric.example"}).is_success, path
        assert client.get("/healthz", headers={"Authorization": "Bearer no"}).status_code == 401
        assert (socket_status(found.url), socket_status(found.url, **BEARER)) == (401, 101)
        passed = command("ask", "what is up?", "--server", found.url, code=2)
        assert "has no network" in passed.stderr

        assert "<form" in client.get("/", headers={"Accept": "text/html"}).text
        assert client.post("/login", data={"token": "nö"}).status_code == 401
        cookie = client.post("/login", data={"token": TOKEN}).headers["set-cookie"]
        assert ("httponly" in cookie.lower(), TOKEN in cookie) == (True, False)
        assert client.get("/healthz").is_success

        # Those without it use up only their own allowance.
        with Client(found.url) as stranger:
            until(lambda: stranger.get("/").status_code == 429)
        assert client.get("/healthz").is_success
