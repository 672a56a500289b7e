"""The game as people install and host it."""

import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.e2e.player import invite, play_online_match
from tests.matches import GIN_READY
from tests.programs import find
from tests.servers import ROOT, accepts, free_port, wait_for


def call(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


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
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {temporary}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen(
        [find("nginx"), "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    ) as process:
        try:
            wait_for(lambda: accepts(port), "nginx")
            yield f"https://localhost:{port}{prefix}"
        finally:
            process.terminate()


@pytest.mark.parametrize("prefix", ["", "/gin"])
def test_a_match_through_nginx_with_tls(visit, own_server, tmp_path, prefix):
    server = own_server("--trusted-proxy", "127.0.0.1", "--metrics")
    with nginx(tmp_path, server.port, prefix) as url:
        host, guest = (visit(url, ignore_https_errors=True, outages=True) for _ in range(2))
        sockets = []
        guest.page.on("websocket", lambda socket: sockets.append(socket.url))
        assert invite(host) == host.page.locator(".share .link").input_value()
        assert host.page.url.startswith(f"{url}/room/")
        guest.open(host.page.url).press("Join")
        play_online_match(host, guest)
        assert host.scores() == guest.scores()[::-1] and max(host.scores()) >= 100
        assert guest.frames and all(address.startswith(f"wss{url[5:]}/") for address in sockets)
        assert "max-age" in host.page.request.get(url + "/").headers["strict-transport-security"]
        assert host.page.request.get(url + "/metrics").status == 404
        host.press("Start page")
        host.press("Easy")
        expect(host.cards).to_have_count(10)


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_the_installed_command_runs_in_any_folder_with_all_its_assets(visit, own_server, tmp_path, source):
    copy, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv*", "*_cache", "__pycache__", "tests")
    )
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, copy)
        [package] = tmp_path.glob("*.whl")
    else:
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        for step in (("init",), ("add", "."), (*who, "commit", "-m", "Copy")):
            call("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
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
    player.sees("Klopfe mit Kreuz-König")
    assert sorted(path.name for path in server.folder.iterdir()) == ["data", "server.log"]
