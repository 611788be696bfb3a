"""A web server on loopback. It is also a proxy that answers for itself."""
import contextlib
import http.server
import json
import ssl
import threading
import urllib.parse


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        address = urllib.parse.urlsplit(self.path)
        self.route, self.query = address.path, dict(urllib.parse.parse_qsl(address.query))
        self.server.requests.append(self)
        with contextlib.suppress(OSError):
            self.server.answer(self)

    do_CONNECT = do_GET

    def do_POST(self):
        self.json = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET()

    def send(self, body="", status=200, **headers):
        """The body is bytes, text or JSON."""
        body = body if isinstance(body, (str, bytes)) else json.dumps(body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def hang(self):
        self.server.closing.wait()

    def log_message(self, *_):
        pass


class MockWeb(http.server.ThreadingHTTPServer):
    def __init__(self, answer, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.requests, self.closing = answer, [], threading.Event()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
