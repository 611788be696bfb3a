"""A language model's server on loopback, which speaks both OpenAI's API and Anthropic's.

Each chat request takes the next of `scripts`, or else GREETING. A script is a list of steps: text
to stream, Reasoning, raw bytes, a threading.Event to wait for, Error, CUT or STALL. In its place
may stand a function, which gets the request and answers it."""
import json
import threading

from mock_web import MockWeb

GREETING = ["Hello ", "from the mock."]
CUT = object()
STALL = object()


class Reasoning(str):
    pass


class Error(str):
    """One that comes after the 200."""


def refusal(status, message, **headers):
    return lambda request: request.send({"error": {"message": message}}, status, **headers)


def record(data, event=None):
    named = f"event: {event}\n" if event else ""
    return f"{named}data: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


class OpenAI:
    opening = b": keep-alive\n\n"
    closing = (record({"choices": [{"delta": {}, "finish_reason": "stop"}]})
               + record({"choices": [], "usage": {}}) + b"data: [DONE]\n\n")

    @staticmethod
    def encode(step):
        if isinstance(step, Error):
            return record({"error": {"message": step, "code": 500}})
        field = "reasoning_content" if isinstance(step, Reasoning) else "content"
        return record({"choices": [{"delta": {"content": None, field: step}}]})


def named(kind, **fields):
    return record({"type": kind, **fields}, kind)


class Anthropic:
    opening = named("message_start", message={}) + named("ping") + named("content_block_start")
    closing = (named("content_block_stop")
               + named("message_delta", delta={"stop_reason": "end_turn"}) + named("message_stop"))

    @staticmethod
    def encode(step):
        if isinstance(step, Error):
            return named("error", error={"type": "overloaded_error", "message": step})
        field = "thinking" if isinstance(step, Reasoning) else "text"
        return named("content_block_delta", delta={"type": f"{field}_delta", field: step})


DIALECTS = {"/v1/chat/completions": OpenAI, "/v1/messages": Anthropic}


class MockLlm(MockWeb):
    def __init__(self):
        super().__init__(self._answer)
        self.scripts, self.key, self.models = [], None, ["mock-large", "mock-small"]
        self.balance = {"is_available": True, "balance_infos": [
            {"currency": "USD", "total_balance": "0.00"},
            {"currency": "CNY", "total_balance": "12.30"}]}

    def serve(self, perch, provider="custom", purpose="chat"):
        """Makes it the server of a Perch whose chat module is on."""
        settings = {"provider": provider, "address": f"{self.url}/v1", "model": "mock-small"}
        for name, value in settings.items():
            perch.run("config", "set", f"{purpose}.{name}", value)

    @property
    def chats(self):
        """The bodies of the chat requests so far."""
        return [request.json for request in self.requests if request.route in DIALECTS]

    def _answer(self, request):
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        given = request.headers.get("x-api-key", bearer)
        if self.key and given != self.key:
            refusal(401, f"Incorrect API key provided: {given}")(request)
        elif request.route == "/v1/models":
            request.send({"data": [{"id": name} for name in self.models]})
        elif request.route == "/user/balance":
            request.send(self.balance)
        elif request.route not in DIALECTS:
            request.send("<h1>Not Found</h1>", 404)
        else:
            script = self.scripts.pop(0) if self.scripts else GREETING
            script(request) if callable(script) else self.stream(request, script)

    def stream(self, request, script):
        dialect = DIALECTS[request.route]
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()
        request.wfile.write(dialect.opening)
        for step in script:
            if step is CUT or step is STALL:
                return request.hang() if step is STALL else None
            if isinstance(step, threading.Event):
                while not step.wait(0.01) and not self.closing.is_set():
                    pass
            else:
                request.wfile.write(step if isinstance(step, bytes) else dialect.encode(step))
        request.wfile.write(dialect.closing)
