"""Finding and reading vault files, and sorting the playable vaults from the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from pathlib import Path

from attrs import field

from crawl_py.content.catalogue import Content
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.errors import FileError, unknown
from crawl_py.core.leniency import lenient
from crawl_py.core.memo import Memo
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.core.textfile import read_text
from crawl_py.crawl.levels.legend import plain_feature, terrain_of
from crawl_py.crawl.levels.playability import obstacles
from crawl_py.vaults.model import DEFAULT_WEIGHT, Remark, Vault
from crawl_py.vaults.rolling import Unrollable, roll_upright

with deferred_imports():
    from crawl_py.vaults import parser

_DEEPEST_NESTING = 16
_TRIAL_ROLLS = 2
_LEAST_FLOOR = 8
_MOST_TAGS_SEARCHED = 300


@define(eq=False)
class Library:
    """Vaults by name. `reasons` says why each of the unplayable ones is so."""

    vaults: Mapping[str, Vault]
    reasons: dict[str, Remark] = field(factory=dict)
    cycles: list[FileError] = field(factory=list)
    _by_tag: dict[str, list[Vault]] = field(factory=dict, init=False)
    _tags_by_file: dict[str, dict[str, None]] = field(factory=dict, init=False)

    def __attrs_post_init__(self) -> None:
        for vault in self.vaults.values():
            for tag in vault.tags:
                self._by_tag.setdefault(tag, []).append(vault)
                self._tags_by_file.setdefault(vault.file, {})[tag] = None

    @property
    def playable(self) -> list[Vault]:
        return [vault for vault in self.vaults.values() if vault.name not in self.reasons]

    def tags_of_file(self, file: str) -> Iterable[str]:
        return self._tags_by_file.get(file, ())

    def tagged(self, tags: str) -> list[Vault]:
        """All that have every one of some tags, playable or not."""
        first, *others = tags.split()
        return [v for v in self._by_tag.get(first, ()) if all(tag in v.tags for tag in others)]

    def playable_tagged(self, tags: str) -> list[Vault]:
        return [vault for vault in self.tagged(tags) if vault.name not in self.reasons]

    def supply(self, tags: str, fits: Callable[[Vault], bool], rng: Rng) -> Vault | None:
        """A subvault for a roll outside any game, where neither depth nor uniqueness counts."""
        options = [(v, _usual_weight(v)) for v in self.playable_tagged(tags) if fits(v)]
        return rng.weighted(options) if options else None


def _usual_weight(vault: Vault) -> int:
    bare = [odds.value for odds in vault.weights if not odds.ranges]
    return max(1, bare[-1]) if bare else DEFAULT_WEIGHT


def built_in_files() -> list[Path]:
    """A wheel holds the two folders inside the package, and a checkout beside it."""
    package = Path(__file__).parents[2]
    root = package / "maps" if (package / "maps").is_dir() else package.parent
    return files_in([root / "des", root / "vaults"])


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the .des files under the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in sorted(_des_files(path)) if path.is_dir() else [path]:
            files.setdefault(file.absolute(), file)
    return list(files.values())


def _des_files(folder: Path) -> Iterable[Path]:
    """Editors and archivers leave hidden files, such as `.#a.des` and `._a.des`."""
    found = folder.rglob("*.[dD][eE][sS]")
    return (file for file in found if file.is_file() and not file.name.startswith("."))


def read_files(files: Iterable[Path]) -> "parser.Parsed":
    """Files among which a name may be used only once."""
    vaults: list[Vault] = []
    errors: list[FileError] = []
    firsts: dict[str, Vault] = {}
    for file in files:
        try:
            parsed = parser.parse_des(str(file), read_text(file))
        except FileError as error:
            parsed = parser.Parsed((), (error,))
        vaults += parsed.vaults
        errors += parsed.errors
        for vault in parsed.vaults:
            if (first := firsts.setdefault(vault.name, vault)) is not vault:
                cause = f"{vault.name} already names the vault at {first.file}:{first.line}"
                errors.append(FileError(vault.file, vault.line, cause))
    return parser.Parsed(tuple(vaults), tuple(errors))


@Memo
def library_of(content: Content) -> Library:
    """The vaults of a game. A malformed file is refused; an unplayable vault is just left out."""
    return checked_library(content)


def checked_library(content: Content, *added: "parser.Parsed") -> Library:
    sets = [*standing_sets(content), *added]
    if errors := [error for parsed in sets for error in parsed.errors]:
        raise errors[0]
    library = assemble(content, *sets)
    if library.cycles:
        raise library.cycles[0]
    return library


def standing_sets(content: Content) -> list["parser.Parsed"]:
    """The built-in vaults, and then the user's."""
    with lenient(content.skips_checks):
        return [read_files(built_in_files()), read_files(files_in(content.folders))]


def assemble(content: Content, *sets: "parser.Parsed") -> Library:
    """A vault of a later set takes the place of its namesake in an earlier one."""
    vaults = {vault.name: vault for parsed in sets for vault in reversed(parsed.vaults)}
    library = Library({name: vaults[name] for name in sorted(vaults)})
    for vault in library.vaults.values():
        if reason := next(obstacles(content, vault), None):
            library.reasons[vault.name] = reason
    _check_subvaults(library)
    for vault in library.playable:
        if vault.orient == "encompass" and not vault.subvaults and not _has_floor(content, vault):
            cause = f"a whole level needs {_LEAST_FLOOR} cells of floor, to leave room for stairs"
            library.reasons[vault.name] = Remark(vault.map_line, cause)
    return library


def _has_floor(content: Content, vault: Vault) -> bool:
    features = Counter(tile.feature for tile in roll_upright(vault, Rng(0)).tiles.values())
    terrain = ((terrain_of(plain_feature(content, name)), n) for name, n in features.items())
    return sum(n for name, n in terrain if name == "floor") >= _LEAST_FLOOR


def _check_subvaults(library: Library) -> None:
    """Judge each vault after all that it may hold. Tags are nodes too, to keep the graph small."""
    hosts = [vault for vault in library.vaults.values() if vault.subvaults and not vault.flaw]
    needs: dict[Vault | str, list[Vault] | list[str]] = {}
    for host in hosts:
        needs[host] = wanted = [tags for op in host.subvaults for tags, _ in op.tags]
        needs |= {tags: library.tagged(tags) for tags in wanted if tags not in needs}
    order = TopologicalSorter[Vault | str](needs)
    try:
        order.prepare()
    except CycleError as error:
        library.cycles.append(_cycle_error(error.args[1]))
    nesting: dict[Vault | str, int] = {}

    @cache  # By the time that a host asks, all that have its tags have been judged.
    def offered(tags: str) -> list[Vault]:
        return sorted(library.playable_tagged(tags), key=lambda vault: vault.size.x * vault.size.y)

    while ready := order.get_ready():
        for node in ready:
            below = max((nesting[inner] for inner in needs.get(node, ())), default=0)
            nesting[node] = below + 1 if isinstance(node, str) else below
            if not isinstance(node, Vault) or node not in needs or node.name in library.reasons:
                continue
            if reason := _subvault_fault(library, offered, node, nesting[node]):
                library.reasons[node.name] = reason
        order.done(*ready)
    for host in hosts:
        if host not in nesting:
            cycle = Remark(host.subvaults[0].source.line, "its subvaults lead into a cycle")
            library.reasons[host.name] = cycle


def _cycle_error(cycle: list[Vault | str]) -> FileError:
    ring = [node for node in reversed(cycle[1:]) if isinstance(node, Vault)]
    names = [vault.name for vault in ring]
    start = [*names[:8], "..."] if len(names) > 8 else names
    shown = " -> ".join([*start, names[0]])
    return FileError(ring[0].file, ring[0].subvaults[0].source.line, f"subvault cycle: {shown}")


def _subvault_fault(
    library: Library, offered: Callable[[str], list[Vault]], host: Vault, nesting: int
) -> Remark | None:
    if nesting > _DEEPEST_NESTING:
        return Remark(host.line, f"its subvaults nest more than {_DEEPEST_NESTING} deep")
    for operation in host.subvaults:
        for tags, _ in operation.tags:
            if offered(tags):
                continue
            line = operation.source.line_of(tags)
            if not (tagged := library.tagged(tags)):
                near = islice(library.tags_of_file(host.file), _MOST_TAGS_SEARCHED)
                return Remark(line, unknown("subvault tag", tags, near))
            why = f"{tagged[0].name}: {library.reasons[tagged[0].name].text}"
            return Remark(line, f"no vault tagged {tags!r} is playable ({why})")

    def smallest(tags: str, fits: Callable[[Vault], bool], _: Rng) -> Vault | None:
        return next(filter(fits, offered(tags)), None)

    try:
        for seed in range(_TRIAL_ROLLS):
            roll_upright(host, Rng(seed), smallest)
    except Unrollable as error:
        return error.remark
    return None
