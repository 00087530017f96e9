import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from browsing import LAPTOP, expect, reviewing
from helpers import free_port
from joserfc import jwt
from joserfc.jwk import RSAKey

from typed_metadata import InputError
from ui.review import team, workspace

SETTINGS = """allowed = ["Member@example.org"]
[auth]
redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
cookie_secret = "a secret that is for these tests and for nothing else"
client_id = "limner"
client_secret = "secret"
server_metadata_url = "{provider}/metadata"
"""


class Provider(BaseHTTPRequestHandler):
    """An OpenID Connect provider that signs in whoever its server's `email` is."""

    key = RSAKey.generate_key(2048, {"kid": "1"})

    def do_GET(self):
        here, address = f"http://127.0.0.1:{self.server.server_port}", urlsplit(self.path)
        query, now = dict(parse_qsl(address.query)), int(time.time())
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(302 if address.path == "/authorize" else 200)
        answer = {"issuer": here, "authorization_endpoint": f"{here}/authorize", "token_endpoint": f"{here}/token"}
        answer |= {"jwks_uri": f"{here}/keys", "keys": [self.key.as_dict(private=False)]}
        if address.path == "/authorize":
            self.server.nonce = query["nonce"]
            self.send_header("Location", f"{query['redirect_uri']}?{urlencode({'code': '1', 'state': query['state']})}")
        elif address.path == "/token":
            claims = {
                "iss": here,
                "aud": "limner",
                "sub": "1",
                "iat": now,
                "exp": now + 600,
                "nonce": self.server.nonce,
            }
            token = jwt.encode({"alg": "RS256", "kid": "1"}, claims | {"email": self.server.email}, self.key)
            answer = {"access_token": "a", "token_type": "Bearer", "id_token": token}
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


def test_only_those_on_the_list_get_in_and_only_to_this_project(browser, demo, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        port, settings = free_port(), tmp_path / "team.toml"
        settings.write_text(SETTINGS.format(port=port, provider=f"http://127.0.0.1:{provider.server_port}"))
        with reviewing(demo.folder, options=["--team", settings], port=port) as (address, _):
            for provider.email, seen in (
                ("stranger@example.org", "is not on this project's list"),
                ("member@example.org", "The Milkmaid"),
            ):
                page = browser.new_page(viewport=LAPTOP)
                page.goto(address)
                page.get_by_role("button", name="Sign in").click()
                expect(page.get_by_text(seen).first).to_be_visible()
                assert page.locator("#app").count() == provider.email.startswith("member")
            page.evaluate("localStorage.setItem('limner reviewer', 'Someone else')")
            page.keyboard.type("a")
            expect(page.locator("#message")).to_have_text("Saved")
            assert demo.work("S01").decisions[0].reviewer == "member@example.org"
            page.goto(f"{address}?project=other")
            expect(page.locator("#page")).to_contain_text("one project only")
        provider.shutdown()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["Member@example.org"]', "[]", "who may enter"),
        ("a secret that is for these tests and", "", "could be guessed"),
        ("client_id", "id", "lacks client_id"),
    ],
)
def test_settings_that_would_leave_the_door_open_are_refused(tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(SETTINGS.replace(old, new))
    with pytest.raises(InputError, match=message):
        team.load(tmp_path / "a.toml")


def test_an_address_that_is_not_verified_is_not_trusted():
    assert not team.Team({"a@example.org"}, "").member({"email": "a@example.org", "email_verified": False})


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "..\\..\\x", "C:\\x", "a/../../x"])
def test_the_name_of_a_file_or_project_cannot_lead_elsewhere(project, name):
    assert workspace.uploaded(project, name).resolve().is_relative_to(project.folder / "files")
    assert workspace.exported(project, name).resolve().is_relative_to(project.folder / "exports")
    with pytest.raises(InputError):
        workspace.Workspace(project.folder, is_shared=False).project(name)
