"""A model on loopback that runs a list of shell commands, then says that it is done."""
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Steps that are no tool: a reply that does not come, and a refusal of the request.
THINK, FAIL = object(), object()


def named(kind, **fields):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def unnamed(value):
    return f"data: {json.dumps(value)}\n\n"


def tool_call(step, shell, **more):
    """A step is a shell command, or another tool's name and input."""
    return step if isinstance(step, tuple) else (shell, {"command": step, **more})


def anthropic(command, call):
    name, arguments = tool_call(command, "Bash")
    block = ({"type": "tool_use", "id": call, "name": name, "input": {}} if command
             else {"type": "text", "text": ""})
    delta = ({"type": "input_json_delta", "partial_json": json.dumps(arguments)}
             if command else {"type": "text_delta", "text": "Done."})
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m{call}", "role": "assistant", "model": "mock", "content": [],
               "usage": usage}
    return [named("message_start", message=message),
            named("content_block_start", index=0, content_block=block),
            named("content_block_delta", index=0, delta=delta),
            named("content_block_stop", index=0),
            named("message_delta", delta={"stop_reason": "tool_use" if command else "end_turn"},
                  usage=usage),
            named("message_stop")]


def responses(command, call):
    script = f"text(await tools.exec_command({json.dumps({'cmd': command})}))"
    item = ({"type": "custom_tool_call", "call_id": call, "name": "exec", "input": script}
            if command else {"type": "message", "role": "assistant",
                             "content": [{"type": "output_text", "text": "Done."}]})
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    return [named("response.created", response={"id": call}),
            named("response.output_item.done", item=item),
            named("response.completed", response={"id": call, "usage": usage})]


def gemini(command, call):
    name, arguments = tool_call(command, "run_shell_command")
    part = {"functionCall": {"name": name, "args": arguments}} if command else {"text": "Done."}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [unnamed({"candidates": [candidate], "usageMetadata": {"totalTokenCount": 2}})]


def chat(command, call):
    name, arguments = tool_call(command, "bash", description="Run it")
    tool = {"index": 0, "id": call, "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)}}
    last = {"delta": {}, "finish_reason": "tool_calls" if command else "stop"}
    return [unnamed({"choices": [{"delta": {"tool_calls": [tool]} if command
                                  else {"content": "Done."}}]}),
            unnamed({"choices": [last], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}),
            "data: [DONE]\n\n"]


DIALECTS = {"/messages": anthropic, "/responses": responses, "GenerateContent": gemini,
            "/chat/completions": chat}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        dialect = next((speak for mark, speak in DIALECTS.items() if mark in self.path), None)
        if not dialect:
            self.send_error(400)
            return
        wants_title = "format" in (request.get("text") or {})
        offers_tools = request.get("tools") or dialect is responses
        is_step = offers_tools and not wants_title and model.commands
        command = model.commands.pop(0) if is_step else ""
        model.calls += 1
        if command is FAIL:
            self.send_error(400)
            return
        if command is THINK:
            self.rfile.read()  # Until the client hangs up.
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(dialect(command, f"call_{model.calls}")).encode())

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commands = []
        self.calls = 0
        threading.Thread(target=self.serve_forever, daemon=True).start()
