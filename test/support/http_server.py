"""A loopback file server that requires a token. It runs in a subprocess, since GDAL may hold the GIL while it waits."""

import re
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit


@contextmanager
def serve_directory(directory, token):
    """Yield the host and port of a server for `directory`. Requests without `token` in their query get status 403."""
    with subprocess.Popen([sys.executable, "-I", __file__, str(directory), token], stdout=subprocess.PIPE) as process:
        try:
            # No dots: GDAL derives sidecar names by cutting at each one, which would give other host names.
            yield f"localhost:{int(process.stdout.readline())}"
        finally:
            process.terminate()


class RangeRequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        path = self.server.directory / unquote(url.path).lstrip("/")
        # GDAL appends sidecar extensions to the query, which invalidates a signature.
        is_authorized = unquote(url.query).endswith(self.server.token)
        if not (is_authorized and path.is_file()):
            self.send_error(404 if is_authorized else 403)
            return
        content = path.read_bytes()
        byte_range = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        self.send_response(206 if byte_range else 200)
        if byte_range:
            start, end = int(byte_range[1]), min(int(byte_range[2]), len(content) - 1)
            self.send_header("Content-Range", f"bytes {start}-{end}/{len(content)}")
            content = content[start : end + 1]
        self.send_header("Accept-Ranges", "bytes")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), RangeRequestHandler)
    server.directory, server.token = Path(sys.argv[1]), sys.argv[2]
    print(server.server_port, flush=True)
    server.serve_forever()
