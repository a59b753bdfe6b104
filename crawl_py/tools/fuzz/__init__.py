"""The geometry fuzzer: generated casts, held to an oracle and to rules that every spell obeys."""
