"""Points, sight, rays, shapes and paths: pure, and in integers."""
