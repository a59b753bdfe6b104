"""Rule sets. Each assembles the shared parts into a game; none imports another."""
