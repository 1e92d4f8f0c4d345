"""An OpenAI-compatible server on loopback. The first part of the path says how it misbehaves."""

import json
import socket
import ssl
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.serving import in_background

ANSWER = "Ahoy, [b]señor[/b] %s 🌸"
READINGS = {
    "salir": {"activity": "ask_on_date", "flirting": True},
    "gato": {"facts": [{"text": "Tiene un gato, Nube", "key": "cat"}], "sentiment": 7},
    "whole bottle": {"sentiment": 0, "crisis": False},
    "perro": {"facts": [{"text": "Tiene un perro, Sol", "key": "dog"}]},
    "despedida": {"crisis": True},
    "berries": {"gift": "berries"},
}


def event(content=None, finish=None, **delta):
    return choice({"delta": {"content": content, **delta}, "finish_reason": finish})


def choice(fields):
    return f"data: {json.dumps({'choices': [fields]}, ensure_ascii=False)}\r\n\r\n".encode()


def complaint(message):
    return json.dumps({"error": {"message": message}}).encode()


def stream(text):
    parts = [event(text[at : at + 3]) for at in range(0, len(text), 3)]
    return b"".join([b": hello\n\n", *parts, event(finish="stop"), b"data: [DONE]\n\n"])


def whole(content):
    return json.dumps({"choices": [{"message": {"content": content}}]}, indent=1).encode()


def shapes_of(text):
    """The chunks in which each of several servers gives one whole answer."""
    so_far = [text[:at] for at in range(1, len(text) + 1)]
    parts = [{"type": "thinking", "text": "Hm."}, *({"type": "text", "text": c} for c in text)]
    return {
        "whole": [whole(text)],
        "thinking": [
            event(reasoning_content="Hm."),
            stream(f"<think>[sad] {{}} Hm.</think>\n\n{text}"),
        ],
        "delta_and_message": [
            *(choice({"delta": {"content": s[-1]}, "message": {"content": s}}) for s in so_far),
            event(finish="stop"),
        ],
        "parts": [event(parts), event(finish="stop")],
        "whole_parts": [whole(parts)],
        "noisy": [
            b'id: 1\nretry: 5\ndata: {}\n\ndata: {"choices": [], "error": null}\n\n',
            stream(text),
        ],
    }


FAILURES = {
    "array": (400, [b"[%s]" % complaint("API key not valid. Please pass a valid API key.")]),
    "array_event": (200, [b"data: [%s]\n\n" % complaint("It broke")]),
    "in_choice": (200, [event("Ah"), choice({"error": {"message": "It broke"}, "delta": {}})]),
    "filtered": (200, [event("Well,"), event(finish="content_filter")]),
    "thought_too_long": (200, [event(reasoning="Hm."), event(finish="length")]),
    "no_credit": (402, [complaint("Insufficient credits")]),
    "too_long": (400, [complaint("the request exceeds the available context size")]),
    "not_found": (404, [b"<html>Not found</html>"]),
    "moved": (302, []),
    "junk": (200, [b'data: {"choices": [7]}\n\ndata: {"choices": [{"delta": 7}]}\n\ndata: 7\n\n']),
    "html": (200, [b"<html>"]),
    "null": (200, [whole(None)]),
    "only_thinks": (200, [stream("<think>Let me see")]),
}
MODELS = {"one": ["tiny"], "empty": [], "picky": ["tiny", "[b]big[/b]"]}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_OPTIONS(self):
        self.answer(200, [])

    def do_GET(self):
        how = self.path.split("/")[1]
        self.server.requests.append((self.path, self.headers["Authorization"], None))
        if how in MODELS:
            models = [{"id": each} for each in MODELS[how]] or None
            self.answer(200, [json.dumps({"object": "list", "data": models}).encode()])
        else:
            self.answer(*FAILURES["not_found"])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        try:
            self.behave(self.path.split("/")[1], body)
        except OSError:
            self.server.hung_up.append(self.path)

    def behave(self, how, body):
        last = body["messages"][-1]["content"]
        is_reading = body["messages"][0]["content"].startswith("You read")
        reading = next((each for word, each in READINGS.items() if word in last), {"sentiment": 0})
        text = json.dumps(reading) if is_reading else f"[Happy]\n[smiles] {ANSWER}"
        good, tries = stream(text), sum(path == self.path for path, _, _ in self.server.requests)
        error, shapes = complaint(f"No: {self.headers['Authorization']}"), shapes_of(text)
        inside_a_letter = good.find("ñ".encode()) + 1 or 40
        match how:
            case "split":
                self.answer(200, [good[:inside_a_letter], good[inside_a_letter:]], pause=0.1)
            case _ if how in shapes:
                self.answer(200, shapes[how])
            case _ if how in FAILURES:
                self.answer(*FAILURES[how])
            case _ if not body["stream"]:
                self.answer(200, [whole(text)])
            case "busy" | "overloaded" if tries == 1:
                self.answer(429 if how == "busy" else 529, [error], {"Retry-After": "0"})
            case "strict" | "fussy" if "max_tokens" in body or "response_format" in body:
                self.answer(400, [error])
            case "grammar" if "response_format" in body:
                self.answer(500, [complaint("Failed to parse grammar")])
            case "old_ollama" if "reasoning_effort" in body:
                self.answer(400, [complaint('invalid think value: "none"')])
            case "picky" if self.headers["Authorization"] != "Bearer test-key":
                self.answer(401, [error])
            case "picky" if body["model"] not in MODELS[how]:
                self.answer(404, [complaint(f"model '{body['model']}' not found")])
            case "reasoned" if is_reading:
                self.answer(200, [event(reasoning_content=text), event(finish="stop")])
            case "length":
                kept = f'{text[:-1]}, "topics": ["pe' if is_reading else "[happy] Hello! I was just"
                self.answer(200, [event(kept), event(finish="length")])
            case "closes":
                self.answer(
                    200, [*[event("la ")] * 150, event(finish="stop")], {"Connection": "close"}
                )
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
            case "silent":
                time.sleep(5)
            case "stalls":
                self.answer(200, [event("Ah"), b"\n"], pause=5)
            case "endless":
                self.answer(200, [event(reasoning_content="Hm.")] * 200, pause=0.05)
            case "rambles" | "abandoned":
                self.answer(200, [event("la " * 50)] * 200, pause=0.02)
            case _:
                self.answer(200, [good])

    def answer(self, status, chunks, headers=(), pause=0.0, ends=True):
        self.send_response(status)
        for name, value in {
            "Transfer-Encoding": "chunked",
            "Access-Control-Allow-Origin": "null" if self.path.startswith("/cors") else "*",
            "Access-Control-Allow-Headers": "authorization, content-type",
            "Access-Control-Expose-Headers": "retry-after",
            **dict(headers),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        framed = [b"%x\r\n%s\r\n" % (len(each), each) for each in chunks]
        ending = b"0\r\n\r\n" if ends else b""
        # In one write, a secure server's whole answer is one record, which the game reads in parts.
        parts = [*framed[:-1], framed[-1] + ending] if pause else [b"".join(framed) + ending]
        for number, part in enumerate(parts):
            time.sleep(pause * bool(number))
            self.wfile.write(part)
        self.close_connection = not ends or "Connection" in headers

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *arguments):
        pass


@contextmanager
def model_server(certificate=None):
    """A server with its `url`, and a `dead_url` that nothing listens on.

    It keeps the `requests` so far, and the paths on which the game `hung_up`. With a `certificate`,
    and its .key file beside it, it speaks TLS.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.hung_up = [], []
    if certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, certificate.with_suffix(".key"))
        server.socket = context.wrap_socket(server.socket, server_side=True)
    with in_background(server) as server.url, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        server.dead_url = f"http://127.0.0.1:{dead.getsockname()[1]}"
        yield server
