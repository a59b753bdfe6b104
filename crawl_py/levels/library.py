"""Finding the vault files, and choosing which vaults a game will have."""

from functools import cache
from importlib import resources
from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError
from crawl_py.core.rng import Rng
from crawl_py.core.textfile import read_text
from crawl_py.engine.features import Place
from crawl_py.levels.legend import check_names
from crawl_py.levels.route import Route
from crawl_py.vaults.model import Vault
from crawl_py.vaults.parser import parse_des

_MOST_AT_RANDOM = 2


def built_in_files() -> list[Path]:
    """A wheel holds the two folders inside the package, and a checkout beside it."""
    package = Path(str(resources.files("crawl_py")))
    root = package / "maps" if (package / "maps").is_dir() else package.parent
    return sorted(file for folder in ("des", "vaults") for file in (root / folder).glob("*.des"))


@cache
def load_vaults(content: Content, *extra: Path) -> tuple[Vault, ...]:
    vaults: dict[str, Vault] = {}
    added = (path for folder in content.folders for path in sorted(folder.rglob("*.des")))
    for path in (*built_in_files(), *added, *extra):
        for vault in parse_des(str(path), read_text(path)):
            if first := vaults.get(vault.name):
                cause = (
                    f"{vault.name} is already the name of the vault at {first.file}:{first.line}"
                )
                raise FileError(vault.file, vault.line, cause)
            check_names(content, vault)
            vaults[vault.name] = vault
    return tuple(vaults[name] for name in sorted(vaults))


def vaults_for(content: Content, seed: int, route: Route, wanted: Place) -> list[Vault]:
    """Deal vaults to every level in order, so that none repeats, whichever are visited."""
    rng, used = Rng(seed, "vaults"), set[str]()
    library = [vault for vault in load_vaults(content) if vault.weight]
    for place in route.places:
        required = [vault for vault in library if route.within(content, place, vault.places)]
        chosen = [rng.weighted((vault, vault.weight) for vault in required)] if required else []
        for _ in range(rng.between(1, _MOST_AT_RANDOM)):
            options = [
                (vault, vault.weight)
                for vault in library
                if vault.name not in used and not vault.places
                if route.within(content, place, vault.depths)
            ]
            if options:
                chosen.append(vault := rng.weighted(options))
                used.update(() if "allow_dup" in vault.tags else [vault.name])
        if place == wanted:
            return chosen
    raise ValueError(f"{wanted} is not on the route")
