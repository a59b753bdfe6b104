"""The world, and the rules that every mode shares."""
