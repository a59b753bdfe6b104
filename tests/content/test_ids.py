"""Every content id that the rules name is listed in content/ids.py, and so is checked at load."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import crawl_py
from crawl_py.content.ids import NAMED_IDS
from crawl_py.content.loading import BUILT_IN, checked_content, read_folder
from crawl_py.core.errors import FileError
from crawl_py.engine.components import HERO_KIND

PACKAGE = Path(crawl_py.__file__).parent
ANY = "any table"
LISTED = {**NAMED_IDS, ANY: {HERO_KIND}.union(*NAMED_IDS.values())}

# The functions that take any id: its table, and the argument's position and name.
CALLS = {
    "give_status": ("statuses", 2, "status"),
    "end_status": ("statuses", 2, "status"),
    "Inflict": ("statuses", 0, "status"),
    "spawn": ("monsters", 1, "kind"),
    "lay_cloud": ("clouds", 2, "kind"),
    "lay_patch": ("terrain", 2, "terrain"),
    "filled": ("terrain", -1, "terrain"),
    "Item": ("items", 0, "kind"),
    "Cast": ("spells", 1, "spell"),
    "Place": ("branches", 0, "branch"),
}
# The fields that hold ids, or are indexed by them.
FIELDS = {"id": ANY, "kind": ANY, "branch": "branches", "terrain": "terrain", "status": "statuses"}
INDEXED = {"code_of": "terrain", **{table: table for table in NAMED_IDS}}


def last_name(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def id_expressions(node):
    """The parts of one node that stand for ids, each with its table."""
    match node:
        case ast.Call() if last_name(node.func) in CALLS:
            table, position, name = CALLS[last_name(node.func)]
            named = [keyword.value for keyword in node.keywords if keyword.arg == name]
            yield from ((table, value) for value in named or node.args[position:][:1])
        case ast.Subscript(value=ast.Attribute(attr=name)) if name in INDEXED:
            yield INDEXED[name], node.slice
        case ast.Assign(targets=[ast.Subscript(value=grid)]) if last_name(grid) == "grid":
            yield "terrain", node.value
        case ast.Compare(left=ast.Attribute(attr=name)) if name in FIELDS:
            yield FIELDS[name], node.comparators[0]
        case ast.Compare(comparators=[ast.Attribute(attr="statuses")]):
            yield "statuses", node.left


def strings(node, constants):
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.Name():
            value = constants.get(node.id)
            members = value if isinstance(value, tuple | set | frozenset | dict) else [value]
            yield from (member for member in members if isinstance(member, str))
        case ast.IfExp(body=body, orelse=orelse):
            yield from (*strings(body, constants), *strings(orelse, constants))
        case ast.BoolOp(values=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts):
            yield from (text for part in parts for text in strings(part, constants))


def unlisted(source, constants):
    return [
        f"line {node.lineno}: {text!r} in {table}"
        for node in ast.walk(ast.parse(source))
        for table, expression in id_expressions(node)
        for text in strings(expression, constants)
        if text and text not in LISTED[table]  # An empty one stands for none.
    ]


def test_the_rules_name_only_listed_ids():
    found = {}
    for path in (p for top in ("crawl", "engine") for p in (PACKAGE / top).rglob("*.py")):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        module = import_module(name.removesuffix(".__init__"))
        if faults := unlisted(path.read_text("utf-8"), vars(module)):
            found[name] = faults
    assert found == {}


@pytest.mark.parametrize(
    "slip",
    [
        "give_status(world, orc, 'hast', 3)",
        "give_status(world, orc, status='zombie', turns=3)",
        "spawn(world, RISEN, cell)",
        "level.grid[cell] = patch.under if patch else 'flor'",
        "world.content.spells['magic-drat']",
        "foe.kind in ('wisp', 'obr')",
        "'chanelling' in hero.statuses",
    ],
)
def test_a_misspelt_id_is_found(slip):
    assert len(unlisted(slip, {"RISEN": "zombi"})) == 1


def test_content_that_lacks_a_named_id_is_refused():
    sources = [source for source in read_folder(BUILT_IN) if source[1] != "revealed"]
    with pytest.raises(FileError, match="statuses lacks 'revealed', which the rules name"):
        checked_content(sources, ())
