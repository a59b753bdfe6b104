"""Tools for the authors of vaults: check, draw, try and survey."""
