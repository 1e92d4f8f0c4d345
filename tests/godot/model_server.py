"""An OpenAI-compatible server on loopback. The first part of the path says how it misbehaves."""

import json
import socket
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.serving import in_background

ANSWER = "Ahoy, [b]señor[/b] %s 🌸"
READINGS = {
    "salir": {"activity": "ask_on_date", "flirting": True},
    "gato": {"facts": [{"text": "Tiene un gato, Nube", "key": "cat"}], "sentiment": 7},
    "berries": {"gift": "berries"},
}


def event(content=None, finish=None, **delta):
    choice = {"delta": {"content": content, **delta}, "finish_reason": finish}
    return f"data: {json.dumps({'choices': [choice]}, ensure_ascii=False)}\r\n\r\n".encode()


def stream(text):
    parts = [event(text[at : at + 3]) for at in range(0, len(text), 3)]
    return b"".join([b": hello\n\n", *parts, event(finish="stop"), b"data: [DONE]\n\n"])


def whole(content):
    return json.dumps({"choices": [{"message": {"content": content}}]}, indent=1).encode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_OPTIONS(self):
        self.answer(200, [])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        with suppress(OSError):  # The game hangs up on a slow server.
            self.behave(self.path.split("/")[1], body)

    def behave(self, how, body):
        last = body["messages"][-1]["content"]
        is_reading = body["messages"][0]["content"].startswith("You read")
        reading = next((each for word, each in READINGS.items() if word in last), {"sentiment": 0})
        text = json.dumps(reading) if is_reading else f"[Happy]\n[smiles] {ANSWER}"
        good, tries = stream(text), sum(path == self.path for path, _, _ in self.server.requests)
        error = json.dumps({"error": {"message": f"No: {self.headers['Authorization']}"}}).encode()
        inside_a_letter = good.find("ñ".encode()) + 1 or 40
        match how:
            case "split":
                self.answer(200, [good[:inside_a_letter], good[inside_a_letter:]], pause=0.1)
            case "thinking":
                thought = event(reasoning_content="Hm.")
                self.answer(200, [thought, stream(f"<think>[sad] {{}} Hm.</think>\n\n{text}")])
            case "whole":
                self.answer(200, [whole(text)])
            case "busy" if tries == 1:
                self.answer(429, [error], {"Retry-After": "0"})
            case "strict" if "max_tokens" in body or "response_format" in body:
                self.answer(400, [error])
            case "chatty" if is_reading:
                self.answer(200, [stream("Sure! That is a nice message.")])
            case "slow":
                self.answer(200, [good[:150], good[150:]], pause=0.5)
            case "cut":
                self.answer(200, [good[:inside_a_letter]], ends=False)
            case "limited":
                self.answer(429, [error], {"Retry-After": "3600"})
            case "error" | "refused":
                self.answer(500 if how == "error" else 401, [error])
            case "error_event":
                self.answer(200, [event("Ah"), b"data: " + error + b"\n\n"])
            case "html":
                self.answer(200, [b"<html>"])
            case "null":
                self.answer(200, [whole(None)])
            case "only_thinks":
                self.answer(200, [stream("<think>Let me see")])
            case "silent":
                time.sleep(5)
            case "stalls":
                self.answer(200, [event("Ah"), b"\n"], pause=5)
            case "endless":
                self.answer(200, [event(reasoning_content="Hm.")] * 200, pause=0.05)
            case "rambles":
                self.answer(200, [event("la " * 50)] * 200, pause=0.02)
            case _:
                self.answer(200, [good])

    def answer(self, status, chunks, headers=(), pause=0.0, ends=True):
        self.send_response(status)
        for name, value in {
            "Transfer-Encoding": "chunked",
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Allow-Headers": "authorization, content-type",
            "Access-Control-Expose-Headers": "retry-after",
            **dict(headers),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        for number, chunk in enumerate([*chunks, b""] if ends else chunks):
            time.sleep(pause * bool(number and chunk))
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.close_connection = not ends

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server():
    """A server with its `url`, the `requests` so far, and a `dead_url` that nothing listens on."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests = []
    with in_background(server) as server.url, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        server.dead_url = f"http://127.0.0.1:{dead.getsockname()[1]}"
        yield server
