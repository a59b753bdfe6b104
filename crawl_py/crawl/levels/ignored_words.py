"""The words of a playable vault that do less here than they do in DCSS, or nothing at all."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache

from crawl_py.content.catalogue import Content
from crawl_py.core.errors import unknown
from crawl_py.crawl.levels.legend import is_shop_spec, plain_feature
from crawl_py.crawl.levels.library import Library
from crawl_py.crawl.levels.playability import meanings_in_force, why_unsupported
from crawl_py.crawl.levels.shop_specs import parse_shop_spec
from crawl_py.crawl.levels.vault_specs import parse_item_spec, parse_monster_spec
from crawl_py.crawl.monsters.uniques import home_tag
from crawl_py.crawl.route.model import names_of
from crawl_py.vaults.model import NOTHING, Layer, NSubst, Prop, Remark, Subst, Vault
from crawl_py.vaults.tiles import FLAGS, keyed_by_glyph
from crawl_py.vaults.values import flag_names

# Each forbids something that never happens here, and so is kept to.
_KEPT_ANYWAY = ("no_pool_fixup", "no_cloud_gen", "no_tide", "no_jiyva", "no_dump")
_FLAGS = (*FLAGS, *_KEPT_ANYWAY)
_TAGS = (
    "allow_dup", "arrival", "dummy", "extra", "fork", "no_hmirror", "no_rotate", "no_vmirror",
    "transparent", "unrand", "uniq", "buniq", "luniq", *_FLAGS,
)  # fmt: skip
_TAG_STARTS = ("uniq_", "buniq_", "luniq_", "chance_")
_DCSS_BRANCHES = (
    "abyss", "arena", "bailey", "bazaar", "coc", "crypt", "depths", "desolation", "dis", "elf",
    "gauntlet", "geh", "hell", "icecv", "orc", "ossuary", "pan", "sewer", "shoals", "slime",
    "snake", "swamp", "tar", "tomb", "trove", "vaults", "volcano", "wizlab", "zig", "zot",
)  # fmt: skip
_RUNED_DOOR = "a runed door is a plain one here, which monsters can open"


class IgnoredWords:
    def __init__(self, content: Content, library: Library) -> None:
        self._content = content
        self._branches = {n for branch in content.branches.values() for n in names_of(branch)}
        asked = (tags for v in library.vaults.values() for op in v.subvaults for tags, _ in op.tags)
        self._tags = {*_TAGS, *(tag for tags in asked for tag in tags.split())}
        self._tags |= {f"{name.replace('-', '_')}_entry" for name in self._branches}
        self._tags.update(map(home_tag, content.uniques))

    def of(self, vault: Vault) -> list[Remark]:
        found = (*vault.ignored, *self._header(vault), *_flags(vault), *self._meanings(vault))
        return list(dict.fromkeys((*found, *_runed_doors(vault))))

    def _header(self, vault: Vault) -> Iterator[Remark]:
        for tag in vault.tags:
            if tag not in self._tags and not tag.startswith(_TAG_STARTS):
                yield Remark(vault.tag_lines[tag], _does_nothing("tag", tag, _TAGS))
        odds = (span for entry in (*vault.weights, *vault.chances) for span in entry.ranges)
        for span in (*vault.depths, *vault.places, *odds):
            if span.branch and span.branch not in (*self._branches, *_DCSS_BRANCHES):
                cause = unknown("branch", span.branch, self._branches).partition("; choose")[0]
                yield Remark(vault.depth_line, cause)

    def _meanings(self, vault: Vault) -> Iterator[Remark]:
        for meaning in meanings_in_force(vault):
            for name, _ in (option for options in meaning.entries for option in options):
                for cause in self._causes(meaning.layer, name) if name != NOTHING else ():
                    yield Remark(meaning.source.line_of(name), cause)

    def _causes(self, layer: Layer, name: str) -> Collection[str]:
        content = self._content
        if cause := why_unsupported(content, layer, name):
            return [f"{cause} (a fallback is used)"]
        if layer != "feature":
            parse = parse_monster_spec if layer == "monster" else parse_item_spec
            return parse(content, name).ignored
        if is_shop_spec(content, name):
            return parse_shop_spec(content, name).ignored
        return [_RUNED_DOOR] if plain_feature(content, name) == "=" else []


def _flags(vault: Vault) -> Iterator[Remark]:
    named = [(m.source, name.removeprefix("!")) for m in vault.masks for name in m.names]
    for prop in (operation for operation in vault.operations if isinstance(operation, Prop)):
        named += ((prop.source, name) for text, _ in prop.options for name in flag_names(text))
    for source, name in named:
        if name not in (*_FLAGS, NOTHING, "none"):
            yield Remark(source.line_of(name), _does_nothing("flag", name, _FLAGS))


def _runed_doors(vault: Vault) -> Iterator[Remark]:
    """Many vaults draw `=` only to substitute something else for it."""
    may_be_left = "=" in "".join(vault.rows)
    for operation in vault.operations:
        if isinstance(operation, Subst):
            may_be_left &= "=" not in operation.glyphs
            may_be_left |= "=" in dict(operation.options)
        elif isinstance(operation, NSubst):
            may_be_left &= "=" not in operation.glyphs or all(d.count for d in operation.deals)
            may_be_left |= any("=" in dict(deal.options) for deal in operation.deals)
    if may_be_left and "=" not in keyed_by_glyph(vault):
        row = next((y for y, row in enumerate(vault.rows) if "=" in row), 0)
        yield Remark(vault.map_line + row, _RUNED_DOOR)


@cache
def _does_nothing(what: str, word: str, known: tuple[str, ...]) -> str:
    cause = f"the {what} {word[:60]!r} does nothing"
    meant = get_close_matches(word[:60], known, n=1, cutoff=0.88)
    return f"{cause}; did you mean {meant[0]!r}?" if meant else f"{cause} here"
