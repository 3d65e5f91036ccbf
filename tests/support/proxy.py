"""A loopback proxy in front of the test wiki, which records requests and injects faults."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import requests


@dataclass
class Fault:
    """What happens to the next `times` requests whose parameters include `when`."""

    when: dict
    status: int | None = None  # None closes the connection with no reply
    headers: dict = field(default_factory=dict)
    body: bytes = b"<html>Something is wrong</html>"
    reaches_wiki: bool = False
    times: int = 1


def api_error(when, code, info="", headers=None, **options):
    """A refusal in MediaWiki's own form, such as maxlag, which cannot be provoked on SQLite."""
    headers = {"Content-Type": "application/json", "MediaWiki-API-Error": code} | (headers or {})
    return Fault(when, 200, headers, json.dumps({"error": {"code": code, "info": info}}).encode(), **options)


@dataclass
class Proxy:
    api_url: str = ""
    faults: list = field(default_factory=list)
    requests: list = field(default_factory=list)
    user_agents: set = field(default_factory=set)
    before: Callable = lambda parameters: None
    after: Callable = lambda parameters: None  # once the wiki has dealt with it, before the reply goes out
    # May change the request's headers, or return the `Fault` that it deserves.
    gate: Callable = lambda method, url, body, headers: None

    def matching(self, **parameters):
        return [request for request in self.requests if parameters.items() <= request.items()]

    def take_fault(self, parameters):
        for fault in self.faults:
            if fault.times and fault.when.items() <= parameters.items():
                fault.times -= 1
                return fault
        return None


@contextmanager
def running_proxy(wiki):
    proxy = Proxy()

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            parameters = dict(parse_qsl(body.decode() or urlsplit(self.path).query, keep_blank_values=True))
            proxy.requests.append(parameters)
            proxy.user_agents.add(self.headers["User-Agent"])
            proxy.before(parameters)
            headers = dict(self.headers)
            url = f"http://{self.headers['Host']}{self.path}"
            fault = proxy.gate(self.command, url, body, headers) or proxy.take_fault(parameters)
            if fault is None or fault.reaches_wiki:
                reply = requests.request(
                    self.command, wiki.url + self.path, data=body, headers=headers, timeout=60
                )
                proxy.after(parameters)
            if fault is None:
                kept = {"content-type", "set-cookie", "mediawiki-api-error", "retry-after"}
                headers = [header for header in reply.raw.headers.items() if header[0].lower() in kept]
                self.answer(reply.status_code, headers, reply.content)
            elif fault.status:
                self.answer(fault.status, fault.headers.items(), fault.body)

        do_GET = do_POST = relay

        def answer(self, status, headers, body):
            self.send_response(status)
            for name, value in headers:
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            with suppress(ConnectionError):  # the client may have been killed
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        proxy.api_url = f"http://127.0.0.1:{server.server_port}/api.php"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        server.shutdown()
