"""Choosing each level's vaults. All levels are dealt in order, so play cannot change the deal."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, partial
from pathlib import Path

from attrs import field

from crawl_py.content.catalogue import Content
from crawl_py.core.records import define, frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.levels.legend import DOWN_STAIRS, plain_feature
from crawl_py.crawl.levels.library import Library, library_of
from crawl_py.crawl.levels.playability import names_in
from crawl_py.crawl.monsters.uniques import deal_uniques, home_tag
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.crawl.route.model import Gate, Route, names_of
from crawl_py.engine.features import Place
from crawl_py.vaults.model import DEFAULT_WEIGHT, Vault
from crawl_py.vaults.rolling import Roll, Unrollable, roll
from crawl_py.vaults.values import CERTAIN

_USUAL = (1, 3)
_MOST_EXTRAS = 3
_MOST_BY_CHANCE = 20  # More than a level has room for.
_QUICK_DRAWS = 4
_FORK_CHANCE = 75  # In other games, each way of a fork has an entrance of its own.
_NOT_BY_DEPTH = ("unrand", "arrival", "fork", "place_unique", "tutorial")

Pool = tuple[tuple[Vault, int], ...]


@frozen
class ChanceGroup:
    """Vaults that share one roll of CHANCE."""

    chance: int
    pool: Pool


@frozen
class Candidates:
    """The vaults that one level may have, with their weights there."""

    required: Pool
    forks: Pool
    entries: Mapping[str, Pool]  # By the branch that they lead to.
    homes: Mapping[str, Pool]  # By the unique who lives there.
    lotteries: tuple[ChanceGroup, ...]
    usual: Pool
    dummies: Pool  # With their chances of taking the place of each usual vault.

    @property
    def vaults(self) -> list[Vault]:
        lots = (lottery.pool for lottery in self.lotteries)
        keyed = (*self.entries.values(), *self.homes.values())
        pools = (self.required, self.forks, *keyed, *lots, self.usual, self.dummies)
        return [vault for pool in pools for vault, _ in pool]


@frozen
class LevelVaults:
    """A level's rolled vaults: those that it must have, and those that it can do without."""

    required: tuple[Roll, ...] = ()
    optional: tuple[Roll, ...] = ()


def _pool(content: Content, route: Route, place: Place, vaults: Iterable[Vault]) -> Pool:
    """Those that have any weight on this level."""
    odds = ((vault, route.odds_at(content, place, vault.weights)) for vault in vaults)
    return tuple((vault, weight or DEFAULT_WEIGHT) for vault, weight in odds if weight != 0)


@lru_cache(maxsize=128)
def candidates(content: Content, route: Route, place: Place) -> Candidates:
    return candidates_in(library_of(content), content, route, place)


def candidates_in(library: Library, content: Content, route: Route, place: Place) -> Candidates:
    pool = partial(_pool, content, route, place)

    def tagged(*tags: str) -> list[Vault]:
        found = dict.fromkeys(vault for tag in tags for vault in library.playable_tagged(tag))
        return [v for v in found if not v.depths or route.within(content, place, v.depths)]

    playable = library.playable
    required = [vault for vault in playable if route.within(content, place, vault.places)]
    if route.below_surface(place) == 1:
        required += (vault for vault in tagged("arrival") if not vault.places)
    # The built-in arrivals are many, and would drown out one that a user has just written.
    own = [v for v in required if any(Path(v.file).is_relative_to(f) for f in content.folders)]
    required = own if pool(own) else required
    entries = {}
    for gate in route.gates_on(place):
        names = names_of(content.branches[gate.inner.branch])
        entries[gate.inner.branch] = pool(tagged(*(f"{n.replace('-', '_')}_entry" for n in names)))
    uniques = content.branches[place.branch].uniques
    natives = (unique.monster for unique in uniques if unique.first <= place.depth <= unique.last)
    homes = {unique: pool(tagged(home_tag(unique))) for unique in natives}
    usual, dummies, groups = [], [], dict[str, list[tuple[Vault, int]]]()
    for vault in playable:
        if _is_drawn_by_depth(vault) and route.within(content, place, vault.depths):
            chance = route.odds_at(content, place, vault.chances)
            if chance is None:
                usual.append(vault)
            elif "dummy" in vault.tags and not _chance_group(vault):
                dummies.append((vault, chance))
            elif chance:
                group = _chance_group(vault) or f" {vault.name}"
                groups.setdefault(group, []).append((vault, chance))
    lotteries = (ChanceGroup(group[0][1], pool(v for v, _ in group)) for group in groups.values())
    is_fork = any(gate.fork and not gate.optional for gate in route.gates_on(place))
    forks = pool(tagged("fork")) if is_fork else ()
    return Candidates(
        pool(required), forks, entries, homes, tuple(lotteries), pool(usual), tuple(dummies)
    )


def _chance_group(vault: Vault) -> str | None:
    return next((tag for tag in vault.tags if tag.startswith("chance_")), None)


def _is_drawn_by_depth(vault: Vault) -> bool:
    tags = vault.tags
    if any(t.startswith("temple_") for t in tags) and not any("uniq_altar_" in t for t in tags):
        return False
    return not any(tag in _NOT_BY_DEPTH or tag.endswith(("entry", "_home")) for tag in tags)


def places_of(content: Content, library: Library) -> dict[Vault, list[Place]]:
    """The levels on which each vault may be met, by itself or as a subvault."""
    route = whole_route(content)
    places: dict[Vault, list[Place]] = {}
    for place in route.places:
        queue = list(dict.fromkeys(candidates_in(library, content, route, place).vaults))
        seen, seen_tags = set(queue), set[str]()
        for vault in queue:
            places.setdefault(vault, []).append(place)
            for tags in sorted({t for op in vault.subvaults for t, _ in op.tags} - seen_tags):
                seen_tags.add(tags)
                inner = [other for other in library.playable_tagged(tags) if other not in seen]
                seen.update(inner)
                queue += inner
    return places


def vaults_for(content: Content, seed: int, route: Route, wanted: Place) -> LevelVaults:
    """Every earlier level is dealt first, to learn which vaults are already used."""
    spent: set[str] = set()
    for place in route.places:
        dealer = _Dealer(content, seed, route, place, spent)
        required, optional = dealer.deal()
        if place == wanted:
            return LevelVaults(dealer.rolled(required), dealer.rolled(optional))
        # Subvaults are used up too, and only a roll tells which.
        dealer.rolled(vault for vault in (*required, *optional) if vault.subvaults)
    raise ValueError(f"{wanted} is not on the route")


def _winning_dummies(dummies: Pool, rng: Rng) -> set[bool]:
    """For the dummies that win this draw, whether they have an ORIENT.

    DCSS draws minivaults apart from the rest, so a dummy stands in only for its own kind.
    """
    return {bool(dummy.orient) for dummy, chance in dummies if rng.chance(chance, CERTAIN)}


@define
class _Dealer:
    content: Content
    seed: int
    route: Route
    place: Place
    spent: set[str]  # The claims of every vault dealt so far in the game.
    chosen: list[Vault] = field(factory=list)

    def deal(self) -> tuple[list[Vault], list[Vault]]:
        rng = Rng(self.seed, f"vaults/{self.place.branch}/{self.place.depth}")
        offer = candidates(self.content, self.route, self.place)
        self._take(offer.required, rng)
        gates = self.route.gates_on(self.place)
        has_way_on = any(self._has_stairs_for(gate) for gate in gates if not gate.optional)
        if offer.forks and not has_way_on and rng.chance(_FORK_CHANCE):
            self._take(offer.forks, rng)
        for gate in gates:
            if not self._has_stairs_for(gate):
                self._take(offer.entries[gate.inner.branch], rng)
        required = len(self.chosen)
        if any(offer.homes.values()):
            unique = deal_uniques(self.content, self.seed).get(self.place, "")
            self._take(offer.homes.get(unique, ()), rng)
        for lottery in offer.lotteries:
            if rng.chance(lottery.chance, CERTAIN) and len(self.chosen) < _MOST_BY_CHANCE:
                self._take(lottery.pool, rng)
        usual, extras = rng.between(*_USUAL), _MOST_EXTRAS
        while usual:
            vault = self._take(offer.usual, rng, _winning_dummies(offer.dummies, rng))
            if vault and "extra" in vault.tags and extras:
                extras -= 1
            else:
                usual -= 1
        return self.chosen[:required], self.chosen[required:]

    def rolled(self, vaults: Iterable[Vault]) -> tuple[Roll, ...]:
        rolls: list[Roll] = []
        for vault in vaults:
            copies = sum(earlier.vault is vault for earlier in rolls)
            name = f"vault/{self.place.branch}/{self.place.depth}/{vault.name}/{copies}"
            try:
                rolled = roll(vault, Rng(self.seed, name), self._supply)
            except Unrollable:
                continue
            if rolled.tiles:
                rolls.append(rolled)
        return tuple(rolls)

    def _take(self, pool: Pool, rng: Rng, blanked: Collection[bool] = ()) -> Vault | None:
        unspent = set(self.spent) if blanked else self.spent
        vault = self._draw(pool, self._has_room_for, rng)
        if vault and bool(vault.orient) in blanked:
            self.spent &= unspent
            return None
        if vault and "dummy" not in vault.tags:
            self.chosen.append(vault)
        return vault

    def _draw(self, pool: Pool, suits: Callable[[Vault], bool], rng: Rng) -> Vault | None:
        def is_free(vault: Vault) -> bool:
            return suits(vault) and self.spent.isdisjoint(self._claims(vault))

        # A pool may hold thousands, so it is filtered only if a few quick draws all fail.
        vault = next(filter(is_free, (rng.weighted(pool) for _ in pool[:_QUICK_DRAWS])), None)
        if vault is None and (left := [option for option in pool if is_free(option[0])]):
            vault = rng.weighted(left)
        if vault:
            self.spent.update(self._claims(vault))
        return vault

    def _has_room_for(self, vault: Vault) -> bool:
        """A level has at most one vault with an ORIENT, and one that encompasses it is alone."""
        orients = [other.orient for other in self.chosen]
        if "encompass" in (vault.orient, *orients):
            return not self.chosen
        return not (vault.orient and any(orients))

    def _claims(self, vault: Vault) -> list[str]:
        """What a vault uses up. No two vaults of a game make the same claim."""
        level = f"{self.place.branch}:{self.place.depth}"
        scopes = {"uniq": "game", "buniq": self.place.branch, "luniq": level}
        claims = [] if {"allow_dup", "dummy"}.intersection(vault.tags) else [vault.name]
        for tag in vault.tags:
            kind, _, group = tag.partition("_")
            if kind in scopes:
                claims.append(f"{kind} {scopes[kind]} {group or ' ' + vault.name}")
        return claims

    def _has_stairs_for(self, gate: Gate) -> bool:
        """A vault already chosen may hold a branch's entrance, and so save it an entry vault.

        The ways on take its plain stairs down, in order.
        """
        content, glyphs = self.content, "".join(row for v in self.chosen for row in v.rows)
        ways_on = [way for way in self.route.gates_on(self.place) if not way.optional]
        if gate in ways_on[: len(set(DOWN_STAIRS).intersection(glyphs))]:
            return True
        names = (name for vault in self.chosen for name in names_in(vault, "feature"))
        entrance = content.branches[gate.inner.branch].entrance
        return entrance in (plain_feature(content, name) for name in names)

    def _supply(self, tags: str, fits: Callable[[Vault], bool], rng: Rng) -> Vault | None:
        """When the fresh subvaults for this depth run out, a repeat is better than a hole."""
        content, route, place = self.content, self.route, self.place
        library = library_of(content)
        tagged = library.playable_tagged(tags)
        suited = (v for v in tagged if not v.depths or route.within(content, place, v.depths))
        pool = _pool(content, route, place, suited)
        return self._draw(pool, fits, rng) or library.supply(tags, fits, rng)
