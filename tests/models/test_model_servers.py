"""Chat against a real llama-server and a real Ollama, on loopback."""
import contextlib
import os
import socket
import subprocess
import tempfile

import pytest

import tiny_model
from harness import Perch, end, until
from test_chat import ask, saved

KEY = "sk-real-server"


@pytest.fixture
def perch():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        yield Perch(home)


@pytest.fixture
def port(perch):
    perch.run("module", "enable", "chat")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(perch, port, *command):
    def is_up():
        assert server.poll() is None, (perch.home / "server.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with open(perch.home / "server.log", "w") as log:
        server = subprocess.Popen(list(map(str, command)), env=perch.env,
                                  stdout=log, stderr=log)
    try:
        until(is_up, "the server", deadline=120)
        yield server
    finally:
        server.kill()
        end(server)


def llama_server(perch, port, model, *options):
    return serving(perch, port, "llama-server", "--offline", "--port", port, "-m", model, "-t", 1,
                   "--chat-template", "chatml", *options)


def failure(perch, *arguments):
    return perch.run("chat", *arguments, status=1).stderr


def await_model(port):
    def is_loaded():
        with socket.create_connection(("127.0.0.1", port)) as probe:
            probe.sendall(b"GET /health HTTP/1.0\r\n\r\n")
            return b" 200 " in probe.recv(64)

    until(is_loaded, "the model", deadline=120)


@pytest.mark.parametrize("provider", ["llama.cpp", "anthropic"])
def test_llama_server_answers_in_both_apis_and_refuses_readably(perch, port, provider):
    perch.run("chat", "use", provider, "--address", f"127.0.0.1:{port}", "--key-variable", "KEY")
    perch.env["KEY"] = "wrong"
    assert "Is the server running?" in failure(perch, "test")
    with llama_server(perch, port, tiny_model.write(perch.home / "tiny.gguf"), "--api-key", KEY):
        await_model(port)
        assert "did not accept the key" in failure(perch, "test")
        perch.env["KEY"] = KEY
        assert perch.run("chat", "models").stdout == "tiny.gguf\n"
        assert "It works: tiny.gguf" in perch.run("chat", "test").stdout
        for question in "Hello", "And again":
            assert ask(perch, question).stdout == f"{tiny_model.REPLY}\n"
        assert "too long for the model" in ask(perch, "word " * 9000, status=1).stderr
        perch.run("config", "set", "chat.address", f"127.0.0.1:{port}/elsewhere")
        assert "nothing at that address" in failure(perch, "models")


def test_llama_server_that_is_loading_says_so(perch, port):
    os.mkfifo(perch.home / "slow.gguf")
    perch.run("chat", "use", "llama.cpp", "--address", f"127.0.0.1:{port}", "--model", "slow")
    with llama_server(perch, port, perch.home / "slow.gguf"):
        assert "still loading" in failure(perch, "test")


def test_llama_server_that_runs_out_of_tokens_keeps_what_came(perch, port):
    perch.run("chat", "use", "llama.cpp", "--address", f"127.0.0.1:{port}")
    with llama_server(perch, port, tiny_model.write(perch.home / "tiny.gguf"), "-n", 2):
        await_model(port)
        assert "limit on length" in ask(perch, "Hello", status=1).stderr
    assert [each["text"] for each in saved(perch)] == ["Hello", "OK"]


def test_ollama_with_no_model_a_wrong_one_and_a_real_one(perch, port):
    perch.env["OLLAMA_NO_CLOUD"] = "1"
    host = perch.env["OLLAMA_HOST"] = f"127.0.0.1:{port}"
    perch.run("chat", "use", "ollama", "--address", host)
    with serving(perch, port, "ollama", "serve"):
        assert "ollama pull" in failure(perch, "test")
        recipe = perch.home / "Modelfile"
        recipe.write_text(f"FROM {tiny_model.write(perch.home / 'tiny.gguf')}\n")
        subprocess.run(["ollama", "create", "tiny", "-f", recipe], env=perch.env, check=True,
                       capture_output=True)
        assert perch.run("chat", "models").stdout == "tiny:latest\n"
        assert "It works: tiny:latest" in perch.run("chat", "test").stdout
        assert ask(perch, "Hello").stdout == f"{tiny_model.REPLY}\n"
        perch.run("config", "set", "chat.model", "absent")
        assert "does not have that model" in failure(perch, "test")
