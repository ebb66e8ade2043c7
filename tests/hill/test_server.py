"""The server under a crowd, slow clients, a TLS proxy and generated requests."""

import contextlib
import http.client
import json
import select
import socket
import socketserver
import sqlite3
import ssl
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def runner(number):
    return f".name Runner {number}\nmove ^(0,0) ^(0,1) -> S | data ({number},0)\n"


def test_twenty_entrants_at_once_are_each_fought_once_through_kills(served):
    hill = served("imp dwarf paper --places 30 --rounds 8 --ticks 1000", "--rate", "1000")
    keys = [hill.output("invite", "club.hill", f"Author {number}").strip() for number in range(20)]
    start, first_accepted = threading.Barrier(20), threading.Event()

    def enter(number):
        """Return the id, or nothing if a kill fell between accepting the challenge and saying so."""
        start.wait()
        for _ in range(1200):
            with contextlib.suppress(OSError, http.client.HTTPException, json.JSONDecodeError):
                challenge = {"source": runner(number), "author": f"Author {number}"}
                status, answer = hill.api("challenges", challenge, keys[number])
                assert status in (202, 409, 503), answer
                if status != 503:
                    first_accepted.set()
                    return answer.get("id")
            time.sleep(0.05)
        raise AssertionError("the server never came back")

    def restart():
        hill.kill()
        hill.start("--rate", "1000")

    with ThreadPoolExecutor(21) as pool:
        entrants = [pool.submit(enter, number) for number in range(20)]
        by_file = pool.submit(hill.output, "challenge", "club.hill", "gardener", "glider")
        assert first_accepted.wait(60)
        restart()
        ids = [entrant.result() for entrant in entrants]
        for challenge in (3, 9, 15):
            hill.verdict(challenge)
            restart()
        by_file.result()

    names = [hill.verdict(challenge)["name"] for challenge in range(1, 21)]
    assert hill.api("challenges/21")[0] == 404
    assert all(names[challenge - 1] == f"Runner {number}" for number, challenge in enumerate(ids) if challenge)
    expected = ["Imp", "Dwarf", "Paper", "Gardener", "Glider", *(f"Runner {number}" for number in range(20))]
    assert sorted(entry["name"] for entry in hill.api("hill")[1]["history"]) == sorted(expected)
    assert json.loads(hill.output("verify", hill.url, "--json")) == {"warriors": 25, "pairs": 300, "differences": []}
    with contextlib.closing(sqlite3.connect(hill.folder / "club.hill")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_slow_and_surplus_connections_are_turned_away(served):
    hill = served("imp --rounds 2")
    with contextlib.ExitStack() as stack:

        def connect(sent):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", hill.port), timeout=40))
            connection.sendall(sent)
            return connection

        slow_body = connect(b"POST /api/v1/challenges HTTP/1.1\r\nHost: hill\r\nContent-Length: 99\r\n\r\n{")
        slow_head = connect(b"GET / HTTP/1.1\r\nHo")
        silent = [connect(b"") for _ in range(254)]
        assert connect(b"GET / HTTP/1.1\r\nHost: hill\r\n\r\n").recv(100).startswith(b"HTTP/1.1 503")
        assert slow_body.recv(100).startswith(b"HTTP/1.1 408")
        assert all(connection.recv(100) == b"" for connection in [slow_head, *silent])
        assert hill.api("hill")[0] == 200


def test_the_command_challenges_through_a_tls_proxy_that_it_trusts(served, tmp_path):
    hill = served("imp --rounds 2")
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    for arguments in [
        "-subj /CN=Other -keyout other.key -out other.pem",
        "-subj /CN=Club -keyout ca.key -out ca.pem",
        "-subj /CN=hill -keyout hill.key -out hill.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ]:
        subprocess.run(f"openssl {make} {arguments}".split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "hill.pem", tmp_path / "hill.key")

    class Proxy(socketserver.BaseRequestHandler):
        def handle(self):
            with (
                contextlib.suppress(OSError),
                tls.wrap_socket(self.request, server_side=True) as outer,
                socket.create_connection(("127.0.0.1", hill.port)) as inner,
            ):
                while data := (ready := select.select([outer, inner], [], [])[0][0]).recv(1 << 16):
                    (inner if ready is outer else outer).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        challenge = ["challenge", f"https://127.0.0.1:{proxy.server_address[1]}", "dwarf", "--author", "Ann"]
        refused = hill.run(*challenge, SSL_CERT_FILE="other.pem")
        assert refused.returncode == 1 and "certificate" in refused.stderr
        assert "Dwarf enters at rank" in hill.output(*challenge, SSL_CERT_FILE="ca.pem")
        proxy.shutdown()


def test_the_api_keeps_to_its_description(served):
    hill = served("imp dwarf --places 3 --rounds 2 --ticks 50", "--rate", "100000")
    hill.verdict(hill.api("challenges", {"source": runner(1), "author": "Bo"})[1]["id"])
    hill.output("remove", "club.hill", "Imp")
    # No schema can say which strings assemble, so a request that fits it may rightly be refused.
    flags = "--checks all --exclude-checks positive_data_acceptance --max-examples 40 --seed 1 --request-timeout 30"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{hill.url}/api/v1/openapi.json", *flags.split()]
    command += ["--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=hill.folder, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stdout + done.stderr
