"""A plain static server on this machine, which serves a folder under a sub-path and sends no special headers."""

import mimetypes
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SITE = Path(__file__).parents[1] / "site"
SUB_PATH = "/some/where/"


class Host(ThreadingHTTPServer):
    def __init__(self, folder=SITE, knows_wasm=True):
        assert (folder / "index.html").exists(), "run web/build first"
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.knows_wasm, self.is_up, self.requests = folder, knows_wasm, True, []
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A browser may hang up."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        self.server.requests.append(f"{self.command} {self.path}")
        if not self.server.is_up:
            self.close_connection = True
            return None
        return super().send_head()

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/nothing")

    def guess_type(self, path):
        if path.endswith(".wasm"):
            return "application/wasm" if self.server.knows_wasm else "application/octet-stream"
        return mimetypes.guess_type(path)[0] or "application/octet-stream"

    def log_message(self, *_):
        pass
