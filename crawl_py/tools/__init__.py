"""The commands beside the game: scenes, replays, bot runs, the fuzzer, vaults, the benchmark."""
