"""The game as people install and host it."""

import os
import re
import resource
import shutil
import socket
import ssl
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, contextmanager

import aiohttp
from playwright.sync_api import expect

from tests.e2e.player import invite, seat_both
from tests.matches import GIN_READY
from tests.programs import find
from tests.servers import ROOT, accepts, free_port, run, wait_for
from tests.wire import WireTable
from ui.cli import options


def call(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def nginx(folder, upstream, prefix):
    """The shipped configuration, with only its ports, certificate and sub-path filled in."""
    port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "privkey.pem")
    call(find("openssl"), "req", "-x509", *key, "-out", "fullchain.pem", "-subj", "/CN=localhost", cwd=folder)
    for shipped, here in {
        "127.0.0.1:8080": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]": "# listen [::]",
        "/etc/letsencrypt/live/example.org": str(folder),
        'set $gin_prefix "";\n    location / {': f'set $gin_prefix "{prefix}";\n    location {prefix}/ {{',
    }.items():
        assert shipped in site
        site = site.replace(shipped, here)
    temporary = "".join(
        f"{name}_temp_path {folder};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    [raising] = re.findall(
        r"sed -i '(.*)' /etc/nginx/nginx.conf", (ROOT / "docs" / "operators" / "hosting.md").read_text()
    )
    events = call("sed", raising, input="events {\n\tworker_connections 768;\n}\n")  # as Debian ships it
    main = f"daemon off; master_process off; pid {folder}/pid; {events} http {{ {temporary}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen(
        [find("nginx"), "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    ) as process:
        try:
            wait_for(lambda: accepts(port), "nginx")
            yield f"https://localhost:{port}{prefix}"
        finally:
            process.terminate()


async def play_on_the_wire(url):
    """Gives the headers of the start page."""
    connector = aiohttp.TCPConnector(ssl=False)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as http:
        table = await WireTable(http, url).create()
        await table.step()
        await table.close()
        assert (await http.get(url + "/metrics")).status == 404
        return (await http.get(url)).headers


def test_friends_play_through_nginx_with_tls_at_the_root_and_under_a_path(visit, own_server, tmp_path):
    server = own_server("--trusted-proxy", "127.0.0.1", "--metrics")
    with nginx(tmp_path, server.port, "") as url:
        assert "max-age" in run(play_on_the_wire(url))["Strict-Transport-Security"]
    with nginx(tmp_path, server.port, "/gin") as url:
        host, guest = (visit(url, ignore_https_errors=True, outages=True).listening() for _ in range(2))
        sockets = []
        guest.page.on("websocket", lambda socket: sockets.append(socket.url))
        assert invite(host) == host.page.locator(".share .link").input_value()
        assert host.page.url.startswith(f"{url}/room/")
        guest.open(host.page.url).press("Join")
        host.play("pass")
        guest.play("pass")
        host.play("draw")
        guest.sees("Player 1 drew from the stock")
        guest.page.wait_for_function("socket.io.engine.transport.name === 'websocket'")
        assert guest.frames and all(address.startswith(f"wss{url[5:]}/") for address in sockets)
        assert "max-age" in host.page.request.get(url + "/").headers["strict-transport-security"]
        assert host.page.request.get(url + "/metrics").status == 404
        assert host.page.request.get(url, max_redirects=0).headers["location"] == "/gin/"
        host.press("Start page")
        host.press("Easy")
        expect(host.cards).to_have_count(10)


def test_one_nginx_worker_carries_300_tables(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    tls = ssl.create_default_context()
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with ExitStack() as held:
        game = held.enter_context(socket.create_server(("127.0.0.1", 0)))
        game.settimeout(30)
        url = held.enter_context(nginx(tmp_path, game.getsockname()[1], ""))
        for _ in range(600):
            player = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), 30)
            player.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            held.enter_context(tls.wrap_socket(player)).sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert held.enter_context(game.accept()[0]).recv(5) == b"GET /"


@contextmanager
def caddy(folder, upstream, file):
    port = free_port()
    (folder / "Caddyfile").write_text(
        f"{{\nadmin off\ndefault_bind 127.0.0.1\n}}\n{(ROOT / 'deploy' / file).read_text()}"
    )
    site = {"GIN_DOMAIN": f"http://127.0.0.1:{port}", "GIN_UPSTREAM": f"127.0.0.1:{upstream}"}
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with subprocess.Popen([find("caddy"), "run"], cwd=folder, env=os.environ | site | folders) as process:
        try:
            wait_for(lambda: accepts(port), "Caddy")
            yield site["GIN_DOMAIN"]
        finally:
            process.kill()


def test_friends_meet_through_caddy_at_the_root_and_at_a_path_without_its_slash(visit, own_server, tmp_path):
    server = own_server("--trusted-proxy", "127.0.0.1", "--metrics")
    with caddy(tmp_path, server.port, "Caddyfile") as url:
        run(play_on_the_wire(url))
    with caddy(tmp_path, server.port, "Caddyfile.subpath") as root:
        url = f"{root}/gin"
        host, guest = (visit(url, outages=True) for _ in range(2))
        assert "Gin Rummy" in host.page.request.get(url).text()
        assert seat_both(host, guest).startswith(f"{url}/room/")
        assert host.page.request.get(url + "/metrics").status == 404


def test_the_server_understands_the_systemd_unit_and_keeps_its_data_where_it_may_write(monkeypatch):
    unit = dict(re.findall(r"^(\w+)=(.*)", (ROOT / "deploy" / "gin-rummy.service").read_text(), re.M))
    for assignment in unit["Environment"].split():
        monkeypatch.setenv(*assignment.split("="))
    for name in ("HOME", "XDG_DATA_HOME"):  # systemd gives its user no home
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("os.getuid", lambda: 61_234)
    settings, given = options.parse(unit["ExecStart"].split()[1:])
    assert (
        str(options.data_folder(given)) == f"/var/lib/{unit['StateDirectory']}" and not settings.open_browser
    )
    assert [str(proxy) for proxy in settings.trusted_proxies] == [f"{settings.host}/32"]


def test_the_installed_command_runs_in_any_folder_with_all_its_assets(visit, own_server, tmp_path):
    copy, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(
        ROOT,
        copy,
        ignore=shutil.ignore_patterns(".git", ".venv*", "*_cache", "__pycache__", "tests", "node_modules"),
    )
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), (*who, "commit", "-m", "Copy")):
        call("git", *step, cwd=copy)
    # pip installs from a git URL by way of this wheel, so one build stands for both.
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{copy.as_uri()}")
    [package] = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        environment / "bin" / "python",
        "install",
        "--no-deps",
        package,
    )
    shutil.rmtree(copy)
    # The libraries come from this environment. Its .pth files are not read, so the checkout is out of reach.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    server = own_server(command=[environment / "bin" / "gin-rummy"])
    player = visit(server.url, locale="de").sit("/computer/expert", GIN_READY)
    player.press("Tipp")
    player.sees("Klopfe mit K♣")
    assert sorted(path.name for path in server.folder.iterdir()) == ["data", "server.log"]
