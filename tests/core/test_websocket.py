"""The client behind `server=` and `cdp_url=`, over TLS."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

import gui_gym
from gui_gym.core.websocket import WebSocket
from support.processes import python, wait_until
from support.proxies import ProxyServer
from support.tls import tls_before

USERS = [
    ("GUI/Captcha-v0", "server", "gui_gym.serving.remote.servers._OPENING_SECONDS"),
    ("GUI/Web-v0", "cdp_url", "gui_gym.envs.shared.browser.remote._CONNECT_SECONDS"),
]


@pytest.fixture
def echo(trusted):
    """A server, whose `url` sends every message back."""

    async def repeat(connection):
        async for message in connection:
            await connection.send(message)

    async def start():
        return await serve(repeat, "127.0.0.1", 0, ssl=trusted.context, max_size=None)

    with closing(asyncio.new_event_loop()) as loop:
        server = loop.run_until_complete(start())
        server.host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        server.url = f"wss://{server.host}"
        thread = threading.Thread(target=lambda: loop.run_until_complete(server.wait_closed()))
        thread.start()
        yield server
        loop.call_soon_threadsafe(server.close)
        thread.join()


def opened(url):
    return closing(WebSocket(url, 60, proxy=None, max_size=None))


def test_connections_from_many_threads_get_their_own_replies(echo):
    def ask(text):
        with opened(echo.url) as connection:
            connection.send(text)
            return connection.receive(60)

    texts = [str(number) * (1 + number**3) for number in range(60)]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(ask, texts)) == texts
    wait_until(lambda: not echo.connections)


def test_one_thread_reads_while_another_writes_and_closing_wakes_the_reader(echo):
    texts = [f"{number:>20000}" for number in range(300)]
    with ThreadPoolExecutor(1) as reader, opened(echo.url) as connection:
        heard = reader.submit(lambda: [connection.receive() for _ in texts])
        for text in texts:
            connection.send(text)
        assert heard.result(60) == texts
        waiting = reader.submit(connection.receive)
    assert isinstance(waiting.exception(), ConnectionClosed)


def test_a_connection_that_is_held_up_delays_no_other(echo):
    is_over = threading.Event()
    with opened(echo.url) as held, opened(echo.url) as other:
        held._loop.call_soon_threadsafe(is_over.wait)
        try:
            other.send("hello", 30)
            assert other.receive(30) == "hello"
        finally:
            is_over.set()


def test_no_thread_outlives_a_connection_that_was_closed_or_never_opened(echo):
    before = set(threading.enumerate())
    with opened(echo.url) as connection:
        connection.send("unread")
    with pytest.raises(ConnectionClosed):
        connection.send("late")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for scheme in ("ws", "wss"):
            with pytest.raises(TimeoutError):
                WebSocket(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}", 0.1, proxy=None)
        wait_until(lambda: set(threading.enumerate()) <= before)


def test_it_goes_through_a_proxy(echo):
    with (
        closing(ProxyServer(echo)) as proxy,
        closing(WebSocket("wss://hosted.test", 60, proxy=f"http://{proxy.host}")) as connection,
    ):
        connection.send("hello")
        assert (connection.receive(60), proxy.asked) == ("hello", [("CONNECT", "hosted.test:443")])


def test_a_reply_that_never_comes_is_a_timeout(echo):
    with opened(echo.url) as connection, pytest.raises(TimeoutError):
        connection.receive(0.05)


def test_a_program_ends_quietly_with_a_connection_open(echo):
    printed = python(f"""
        import os, threading
        from gui_gym.core.websocket import WebSocket
        os.dup2(1, 2)
        connection = WebSocket("{echo.url}", 60, proxy=None)
        connection.send("hello")
        print(connection.receive(60))
        threading.Thread(target=connection.receive, daemon=True).start()
    """)
    assert printed.strip() == "hello"


def start(make, env_id, argument, host):
    page = {"url": "http://a.test"} if argument == "cdp_url" else {}
    make(env_id, **{argument: f"wss://{host}"}, **page).reset()


@pytest.mark.parametrize(("env_id", "argument", "limit"), USERS)
def test_a_server_that_falls_silent_after_tls_is_given_up(
    make, trusted, monkeypatch, env_id, argument, limit
):
    monkeypatch.setattr(limit, 1)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        tls_before(silent.getsockname()[1], trusted) as host,
        pytest.raises(gui_gym.SetupError, match="timed out"),
    ):
        start(make, env_id, argument, host)


@pytest.mark.parametrize(("env_id", "argument"), [user[:2] for user in USERS])
def test_a_refused_connection_is_named(make, env_id, argument):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(gui_gym.SetupError, match="Connection refused"):
            start(make, env_id, argument, f"127.0.0.1:{unused.getsockname()[1]}")
