"""The context's embedder, before an endpoint that hangs up after each answer without notice."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import recallcheck


class Lengths(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        self.server.asked.append(text)
        body = json.dumps({"data": [{"embedding": [len(text)]}]}).encode()
        self.send_response(200 if text else 400)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = True


@pytest.fixture
def endpoint():
    with HTTPServer(("127.0.0.1", 0), Lengths) as server:
        server.asked = []
        server.embed = recallcheck.Embedder(f"http://127.0.0.1:{server.server_port}", "m", 1).embed
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_each_call_is_a_request_that_the_gate_can_hold(endpoint):
    assert [endpoint.embed("twice"), endpoint.embed("twice")] == [[5], [5]]
    assert endpoint.asked == ["twice", "twice"]


def test_a_connection_that_the_endpoint_has_closed_is_replaced(endpoint):
    assert [endpoint.embed(text) for text in ["a", "bb", "ccc"]] == [[1], [2], [3]]


def test_a_refusal_is_an_error_and_no_rejection(endpoint):
    with pytest.raises(OSError, match="the embedder answered 400"):
        endpoint.embed("")
