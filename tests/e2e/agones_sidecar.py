"""A stand-in for the Agones sidecar's REST interface, on loopback, that can also fail and hang."""
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Optional

Reply = tuple[int, Any]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: "Sidecar"

    def serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = f"{self.command} {self.path}"
        if self.headers.get("Content-Type") != "application/json":
            self.server.breaches.append(f"{call} is not marked as JSON")
        reply = self.server.answer(call, json.loads(body) if body else None)
        if reply is None:
            self.server.closing.wait()
            self.close_connection = True
            return
        text = json.dumps(reply[1]).encode()
        self.send_response(reply[0])
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PATCH = do_PUT = serve

    def log_message(self, *args: object) -> None:
        pass


class Sidecar(ThreadingHTTPServer):
    """`faults` gives, for each call, what its next turns do: "fail" and "hang" have no effect,
    "lose" takes effect and then hangs, and "garble" answers with nonsense."""

    def __init__(self, port: int, state: str, faults: dict[str, list[str]]) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.state, self.faults = state, faults
        self.queued_state: Optional[str] = None
        self.players: dict[str, Any] = {"name": "players", "capacity": "16", "values": []}
        self.fleet_capacity = 16
        self.in_default_namespace = False
        self.calls: list[str] = []
        self.breaches: list[str] = []
        self.lock = threading.Lock()
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def close(self) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, call: str, body: Any) -> Optional[Reply]:
        with self.lock:
            self.calls.append(call)
            fault = self.faults[call].pop(0) if self.faults.get(call) else None
            if fault in ("fail", "garble"):
                return (500, {"message": "failed"}) if fault == "fail" else (200, ["?"])
            reply = None if fault == "hang" else self.act(call, body)
            return None if fault else reply

    def act(self, call: str, body: Any) -> Reply:
        if call == "GET /gameserver":
            self.state, self.queued_state = self.queued_state or self.state, None
            return 200, {"object_meta": {"name": "test"}, "status": {"state": self.state}}
        if "/v1beta1/lists/players" in call:
            return self.act_on_list(call.replace("/v1beta1/lists/players", ""), body)
        if call in ("POST /health", "POST /ready", "POST /shutdown") and body == {}:
            if call == "POST /ready" and self.state == "Allocated":
                self.breaches.append("an allocated server went back to the pool")
            changes = {"POST /ready": "Ready", "POST /shutdown": "Shutdown"}
            self.queued_state = changes.get(call, self.queued_state)
            return 200, {}
        self.breaches.append(f"{call} {body}")
        return 400, {"message": "wrong call"}

    def act_on_list(self, call: str, body: Any) -> Reply:
        values, capacity = self.players["values"], int(self.players["capacity"])
        if call == "PATCH " and self.in_default_namespace:
            return 500, {"message": 'fleets.agones.dev "fleet-example" not found'}
        if call == "PATCH " and int(body["capacity"]) <= self.fleet_capacity:
            self.players.update(capacity=str(body["capacity"]), values=body["values"])
        elif call == "POST :addValue" and body["value"] not in values and len(values) < capacity:
            values.append(body["value"])
        elif call == "POST :removeValue" and body["value"] in values:
            values.remove(body["value"])
        elif call != "GET ":
            self.breaches.append(f"{call} {body}")
            return 400, {"message": "out of range"}
        return 200, self.players
