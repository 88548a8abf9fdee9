"""Real Caddy and nginx, set up as docs/hosting.md says, with only addresses, ports and certificates changed."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

import pytest
from werkzeug import Client, Request, Response

from tests.support.server import ROOT, free_port, wait_for

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
NAME = "games.example"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def swapped(text, old, new):
    assert text.count(old) == 1, f"{old!r} should be in this once:\n{text}"
    return text.replace(old, new)


def program(name):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    return found or pytest.skip(f"The proxy tests did not run: {name} is not installed")


def caddy(folder, port, app_port, path):
    whole, under_a_path = blocks("caddyfile")
    options, site = whole.removeprefix("{\n").split("\n\n")
    # With these, Caddy contacts nobody, opens no other port and leaves the trust store alone.
    alone = "admin off\nauto_https off\nocsp_stapling off\nskip_install_trust\n"
    local = f"https://{NAME}:{port} {{\nbind 127.0.0.1\ntls {folder}/cert.pem {folder}/key.pem"
    site = swapped(swapped(under_a_path if path else site, f"{NAME} {{", local), ":8000", f":{app_port}")
    (folder / "Caddyfile").write_text(f"{{\n{alone}{options}\n\n{site}")
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


def nginx(folder, port, app_port, path):
    (location,) = blocks("nginx")
    if path:
        for line in re.findall("`(.*?)`", re.search(r"three lines change:(.*?)\n\n", MANUAL, re.DOTALL)[1]):
            location = swapped(
                location, re.search(f"{line.rpartition(' /')[0] or line.split()[0]} .*", location)[0], line
            )
    temporary = (f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
        events {{}}
        http {{
            access_log {folder}/proxy.log; {" ".join(temporary)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
                {swapped(location, ":8000", f":{app_port}")}
            }}
        }}""")
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


class Proxy:
    """Stands in for the app in a `Visitor`, whose requests then go over HTTPS to the real proxy."""

    def __init__(self, folder):
        self.port, self.log = free_port(), folder / "proxy.log"
        self.origin = f"https://{NAME}:{self.port}"
        self.trust = ssl.create_default_context(cafile=folder / "cert.pem")
        self.forged, self.cookies = {}, []

    def test_client(self):
        client = Client(Request.application(self._pass_on))
        client.get, client.post = (partial(send, base_url=self.origin) for send in (client.get, client.post))
        return client

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _pass_on(self, request):
        as_a_browser = {"Referer": self.origin + request.path}
        if request.method == "POST":
            as_a_browser["Origin"] = self.origin
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.connect()
            connection.sock = self.trust.wrap_socket(connection.sock, server_hostname=NAME)
            headers = dict(request.headers) | as_a_browser | self.forged
            connection.request(request.method, request.full_path.rstrip("?"), request.get_data() or None, headers)
            answer = connection.getresponse()
            self.cookies += answer.headers.get_all("Set-Cookie", [])
            return Response(answer.read(), answer.status, answer.getheaders())


@contextmanager
def running(kind, folder, app_port, path):
    certificate = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME} -keyout key.pem"
    command = [program("openssl"), *certificate.split(), "-addext", f"subjectAltName=DNS:{NAME}", "-out", "cert.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    proxy = Proxy(folder)
    command = kind(folder, proxy.port, app_port, path)
    with proxy.log.open("ab") as log:
        # With this as its whole environment, Caddy keeps its data in the folder.
        process = subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}, stdout=log, stderr=log)
    try:
        wait_for(lambda: process.poll() is not None or proxy.is_listening())
        assert proxy.is_listening(), proxy.log.read_text()
        yield proxy
    finally:
        process.kill()
        process.wait()
