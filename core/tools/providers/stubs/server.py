"""Serves a stub on loopback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread

# Given a method, a URL and a body. None stands for "not found".
Answer = Callable[[str, str, bytes], bytes | None]
NOT_FOUND = b'{"kind": "Status", "reason": "NotFound", "code": 404, "error": {"code": 404}}'


@contextmanager
def serve(answer: Answer) -> Iterator[str]:
    """Yields the address. As a proxy, it refuses everything."""
    one_at_a_time = Lock()

    class Handler(BaseHTTPRequestHandler):
        def respond(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with one_at_a_time:
                found = answer(self.command, self.path, sent)
            body = found or NOT_FOUND
            kind = "json" if body.startswith(b"{") else "vnd.kubernetes.protobuf"
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", f"application/{kind}")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PUT = do_PATCH = respond

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
