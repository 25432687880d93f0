"""A stub on loopback that stands for every cloud: it lets anyone log in, and has nothing in it."""

import base64
import json
import ssl
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PORT = 4566
ADDRESS = f"127.0.0.1:{PORT}"
URL = f"http://{ADDRESS}"
NOBODY = "00000000-0000-4000-8000-000000000000"
# Providers reach these through the stub as their proxy, and trust its certificate for them.
HOSTS = ("login.microsoftonline.com", "management.azure.com", "graph.microsoft.com", "*.googleapis.com")


def environment(scratch: str) -> dict[str, str]:
    """Variables that send a provider's requests to the stub."""
    return {
        "HTTP_PROXY": URL,
        "HTTPS_PROXY": URL,
        "SSL_CERT_FILE": f"{scratch}/stub.crt",
        "AWS_ENDPOINT_URL": URL,
        "AWS_EC2_METADATA_DISABLED": "true",
        "GCE_METADATA_HOST": ADDRESS,
        "ARM_PROVIDER_ENHANCED_VALIDATION": "false",  # it would ask Azure for the list of regions
    }


def serve(scratch: str) -> None:
    key, certificate = f"{scratch}/stub.key", f"{scratch}/stub.crt"
    names = "subjectAltName=" + ",".join(f"DNS:{host}" for host in HOSTS)
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=probe"
    files = ["-addext", names, "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    EmptyCloud.tls.load_cert_chain(certificate, key)
    Thread(target=QuietServer(("127.0.0.1", PORT), EmptyCloud).serve_forever, daemon=True).start()


class QuietServer(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """Providers hang up at will, for one when the certificate lacks their host."""


class EmptyCloud(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)

    def do_CONNECT(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.request = self.tls.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self._answer()
        text = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text if self.command != "HEAD" else b"")

    do_GET = do_HEAD = do_PUT = do_POST

    def _answer(self) -> tuple[int, object]:
        if "/oauth2/" in self.path:
            claims = json.dumps({"oid": NOBODY, "tid": NOBODY, "appid": NOBODY}).encode()
            token = f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.e30"
            return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 86400}
        if "/serverFarms/" in self.path:  # a function app asks for the tier of its service plan
            return 200, {"kind": "linux", "sku": {"name": "P1v3", "tier": "PremiumV3"}, "properties": {}}
        if target := self.headers.get("X-Amz-Target"):
            if ".Validate" in target:  # a state machine's definition is sent for checking
                return 200, {"result": "OK", "diagnostics": []}
            return 400, {"__type": "ResourceNotFoundException"}
        return 404, {"error": {"message": "not found"}}

    def log_message(self, *_: object) -> None:
        pass
