"""Play over SSH. A gateway speaks the protocol, and worker processes run the logins."""
