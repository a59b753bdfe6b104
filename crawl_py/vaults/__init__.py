"""The .des vault language: parsing, and rolling a vault into cells."""
