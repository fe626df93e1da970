"""A loopback proxy that delays, swallows and cuts its connections, as a phone's network does."""

import random
import socket
import threading
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class FlakyProxy(ThreadingTCPServer):
    """Only WebSockets are troubled, and only while `risk` is above zero.

    `risk` is the chance that a read is its connection's last. One direction then goes dead at once,
    and the other a little later, so that either end may believe that it was heard.
    """

    daemon_threads = True

    def __init__(self, port, seed=0):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.rng = random.Random(seed)
        self.risk = 0
        self.cuts = 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        self.troubled = False
        with socket.create_connection(self.server.upstream) as self.far:
            back = threading.Thread(target=self._pump, args=(self.far, self.request), daemon=True)
            back.start()
            self._pump(self.request, self.far)
            back.join()

    def _pump(self, source, sink):
        proxy = self.server
        with suppress(OSError):
            while data := source.recv(65536):
                if self.troubled and proxy.risk:
                    time.sleep(proxy.rng.uniform(0, 0.02))
                    if proxy.rng.random() < proxy.risk:
                        proxy.cuts += 1
                        sink.sendall(data[: proxy.rng.randrange(len(data))])
                        time.sleep(proxy.rng.uniform(0, 0.15))
                        break
                self.troubled |= data.startswith(b"HTTP/1.1 101")
                sink.sendall(data)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
