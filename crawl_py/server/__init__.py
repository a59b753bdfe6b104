"""Play over SSH. A gateway speaks the protocol, and each login has a worker process."""
