import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

ANSWER = "[b]Ahoy[/b], señor %s"


def completion(content):
    return json.dumps({"id": "1", "choices": [{"index": 0, "message": {"content": content}}]})


# By the first part of the path: seconds of delay, status and body.
REPLIES = {
    "good": (0, 200, completion(f" {ANSWER}\n")),
    "slow": (0.4, 200, completion(ANSWER)),
    "silent": (3, 200, completion(ANSWER)),
    "error": (0, 500, completion(ANSWER)),
    "redirect": (0, 302, ""),
    "html": (0, 200, "<html>"),
    "no_choices": (0, 200, '{"choices": []}'),
    "null": (0, 200, completion(None)),
    "blank": (0, 200, completion(" ")),
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        delay, status, text = REPLIES[self.path.split("/")[1]]
        time.sleep(delay)
        with suppress(OSError):  # The game hangs up on a slow server.
            self.send_response(status)
            self.send_header("Location", "/good/followed")
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def requests(demo, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))  # Ours, but not listening.
        server.requests = []
        monkeypatch.setitem(demo.env, "TEST_SERVER", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(
            demo.env, "TEST_DEAD_SERVER", f"http://127.0.0.1:{dead.getsockname()[1]}"
        )
        monkeypatch.setitem(demo.env, "HEARTSTRINGS_DEMO_API_KEY", "test-key")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.requests
        server.shutdown()


def test_wren_answers_through_a_server_and_falls_back_without_one(run_suite, requests):
    run_suite("server.gd")

    first, (path, authorization, body) = (each for each in requests if "/good" in each[0])
    assert path == "/good/v1/chat/completions"
    assert authorization == "Bearer test-key"
    assert body["model"] == "tiny"
    system, *talk = body["messages"]
    assert system["role"] == "system"
    assert "be polite, reserved and helpful" in system["content"]  # Tier 1, from prompt_context.
    assert talk == [
        {"role": "user", "content": 'Hello "Wren"'},
        {"role": "assistant", "content": ANSWER},
        {"role": "user", "content": "Again"},
    ]
    assert first[2]["messages"][1:] == talk[:1]
