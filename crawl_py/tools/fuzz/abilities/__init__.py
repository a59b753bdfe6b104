"""Fuzzing the abilities of Expedition's heroes, on the arenas that spells are fuzzed on."""
