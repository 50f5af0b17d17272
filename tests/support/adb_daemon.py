"""The device's end of adb's protocol, on loopback. It proves transport and parsing, not Android's behaviour."""

import contextlib
import os
import queue
import socket
import struct
import threading

PAYLOAD = 256 * 1024
BANNER = b"device::ro.product.name=p;ro.product.model=Test_Phone;ro.product.device=d;features=shell_v2,cmd"


class Closed(Exception):
    pass


class Stream:
    """One `shell,v2` command."""

    def __init__(self, session, own, peer):
        self.session, self.own, self.peer = session, own, peer
        self.acknowledged, self.received = threading.Semaphore(0), queue.SimpleQueue()
        self.closed = threading.Event()

    def close(self):
        self.closed.set()
        self.acknowledged.release()
        self.received.put(b"")

    def write(self, kind, data):
        packet = struct.pack("<BI", kind, len(data)) + data
        for start in range(0, len(packet), PAYLOAD):
            self.session.send(b"WRTE", self.own, self.peer, packet[start : start + PAYLOAD])
            self.acknowledged.acquire()
            if self.closed.is_set():
                raise Closed

    def stdin(self):
        pending = b""
        while data := self.received.get():
            pending += data
            while len(pending) >= 5 and len(pending) >= 5 + (
                length := struct.unpack_from("<I", pending, 1)[0]
            ):
                if pending[0] == 4:
                    return
                yield pending[5 : 5 + length]
                pending = pending[5 + length :]


class Session:
    def __init__(self, daemon, connection):
        self.daemon, self.connection, self.streams = daemon, connection, {}
        self._sending = threading.Lock()

    def send(self, command, first, second, payload=b""):
        word = struct.unpack("<I", command)[0]
        with self._sending:
            self.connection.sendall(
                struct.pack("<6I", word, first, second, len(payload), 0, word ^ 0xFFFFFFFF) + payload
            )

    def serve(self):
        with contextlib.suppress(OSError), self.connection, self.connection.makefile("rb") as incoming:
            while len(header := incoming.read(24)) == 24:
                _, first, second, length, _, _ = struct.unpack("<6I", header)
                self._handle(header[:4], first, second, incoming.read(length))
        for stream in list(self.streams.values()):
            stream.close()

    def _handle(self, command, first, second, payload):
        fault, stream = self.daemon.fault, self.streams.get(second)
        if command == b"CNXN" or (command == b"AUTH" and first == 2):
            if fault == "unauthorised":
                self.send(b"AUTH", 1, 0, os.urandom(20))
            elif fault != "offline":
                self.send(b"CNXN", 0x01000001, PAYLOAD, BANNER)
        elif command == b"OPEN":
            service, _, line = payload.rstrip(b"\0").decode().partition(":")
            if not service.startswith("shell,v2"):
                return self.send(b"CLSE", 0, first)
            stream = self.streams[first] = Stream(self, first, first)
            self.send(b"OKAY", stream.own, first)
            threading.Thread(target=self._run, args=(stream, line), daemon=True).start()
        elif stream and command == b"OKAY":
            stream.acknowledged.release()
        elif stream and command == b"WRTE":
            stream.received.put(payload)
            self.send(b"OKAY", stream.own, first)
        elif stream and command == b"CLSE":
            stream.close()
        return None

    def _run(self, stream, line):
        with contextlib.suppress(Closed, OSError):
            if self.daemon.fault == "hang":
                stream.closed.wait()
            else:
                stream.write(3, bytes([self.daemon.run(line, stream)]))
                self.send(b"CLSE", stream.own, stream.peer)
        self.streams.pop(stream.own, None)


class Daemon:
    """`run(line, stream)` writes a command's output and returns its status.

    `fault` is "offline" or "unauthorised", from the next connection on, or "hang".
    """

    def __init__(self, run):
        self.run, self.fault, self._sessions = run, "", []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.serial = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        """As if the cable were pulled. The server dials again by itself."""
        while self._sessions:
            with contextlib.suppress(OSError):
                self._sessions.pop().connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.drop()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sessions.append(session := Session(self, connection))
                threading.Thread(target=session.serve, daemon=True).start()
