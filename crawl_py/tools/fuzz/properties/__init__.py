"""The rules that every spell obeys. Each raises a Violation that names itself."""
