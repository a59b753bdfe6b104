"""Giving another process one end of a new socket, over a socket that it holds already."""

import socket


def send_socket(control: socket.socket) -> socket.socket:
    """Returns our end. Raises OSError if the other process has gone."""
    ours, theirs = socket.socketpair()
    with theirs:
        try:
            socket.send_fds(control, [b"s"], [theirs.fileno()])
        except OSError:
            ours.close()
            raise
    return ours


def receive_socket(control: socket.socket) -> socket.socket | None:
    """None once the sender has closed `control`, or if this process can open no more files."""
    try:
        _, descriptors, _, _ = socket.recv_fds(control, 1, 1)
    except ConnectionError:
        return None
    return socket.socket(fileno=descriptors[0]) if descriptors else None
