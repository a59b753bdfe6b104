"""Finding the vaults that an author names, and a level to show each on."""

from pathlib import Path

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError, UserError, unknown
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.core.words import to_id
from crawl_py.crawl.levels.choosing_vaults import places_of
from crawl_py.crawl.levels.library import Library, checked_library, library_of, read_files
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.engine.features import Place
from crawl_py.vaults import values
from crawl_py.vaults.model import Remark, Vault
from crawl_py.vaults.rolling import Roll, Unrollable, roll


@frozen
class Subject:
    """A vault under study. A seed gives the same roll of it to every tool."""

    content: Content
    library: Library
    vault: Vault
    place: Place

    @property
    def refusal(self) -> FileError | None:
        reason = self.library.reasons.get(self.vault.name)
        return self._error(reason) if reason else None

    def rolled(self, seed: int) -> Roll:
        if self.refusal:
            raise self.refusal
        try:
            return roll(self.vault, Rng(seed, "roll"), self.library.supply)
        except Unrollable as error:
            raise self._error(error.remark) from error

    def _error(self, reason: Remark) -> FileError:
        cause = f"{self.vault.name} is unplayable: {reason.text}"
        return FileError(self.vault.file, reason.line, cause)


def subjects(content: Content, name: str, level: str | None) -> list[Subject]:
    """The vault of that name, or all those in the .des file of that name."""
    if name.lower().endswith(".des"):
        parsed = read_files([Path(name)])
        library, vaults = checked_library(content, parsed), parsed.vaults
        if not vaults:
            raise FileError(name, None, "holds no vault; each begins with a NAME: line")
    else:
        library = library_of(content)
        vaults = (_named(library, name),)
    usual, top = places_of(content, library), whole_route(content).places[0]
    chosen = _place_called(content, level) if level else None
    return [Subject(content, library, v, chosen or usual.get(v, [top])[0]) for v in vaults]


def _named(library: Library, name: str) -> Vault:
    alike = (vault for vault in library.vaults.values() if to_id(vault.name) == to_id(name))
    if vault := library.vaults.get(name) or next(alike, None):
        return vault
    hint = "For one of your own, name its file or add --content DIR"
    raise UserError(f"{unknown('vault', name, library.vaults).rstrip('.')}\n{hint}.")


def _place_called(content: Content, level: str) -> Place:
    route = whole_route(content)
    try:
        ranges = values.depth_ranges(level)
    except ValueError as error:
        raise UserError(str(error)) from error
    for place in route.places:
        if route.within(content, place, ranges):
            return place
    raise UserError(unknown("level", level, (place.title(content) for place in route.places)))
