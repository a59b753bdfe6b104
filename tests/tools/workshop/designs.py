"""Spells as a designer would write them."""

BOLT = '{ kind = "bolt", range = 7 }'
ALL_ROUND = '{ kind = "annulus", outer = 7 }'


def damage(dice):
    return f'{{ kind = "damage", dice = "{dice}", armour = "none" }}'


def entry(name, shape, effects, level=1, more=""):
    head = f'[{name}]\ndescription = "A trial."\nlevel = {level}\nschools = ["fire"]\n'
    return f"{head}shape = {shape}\neffects = [{effects}]\n{more}\n"


def folder_with(tmp_path, *entries):
    folder = tmp_path / "mine"
    folder.mkdir(exist_ok=True)
    (folder / "spells.toml").write_text("".join(entries))
    return folder
