"""`serve publish`: a static website of the server's finished games. Only this needs Jinja2."""
