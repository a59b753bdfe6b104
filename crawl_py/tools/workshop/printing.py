"""The reports as rows of coloured text, for 80 columns."""

from collections.abc import Iterator, Sequence
from math import ceil

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.content.pictures import FULL, STRONG, WEAK
from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, padded
from crawl_py.core.words import counted, listed
from crawl_py.crawl.fights import DEFAULT_FOES
from crawl_py.crawl.messages.diagrams import ARRIVAL_GLYPH, STRENGTH_GLYPHS, key_to
from crawl_py.tools.des.drawing import Row
from crawl_py.tools.workshop.outliers import LIMITS
from crawl_py.tools.workshop.trial import TURNS_WATCHED
from crawl_py.tools.workshop.weighing import Report
from crawl_py.ui.paint import wrapped

_WIDTH = 79
_NAME_WIDTH = 21
_GLYPH_COLOURS: dict[str, Colour] = {
    "@": "white",
    ".": "darkgrey",
    "M": "lightred",
    "W": "lightred",
    "=": "lightcyan",
    ARRIVAL_GLYPH: "lightgreen",
    STRENGTH_GLYPHS[WEAK]: "lightblue",
    STRENGTH_GLYPHS[FULL]: "yellow",
    STRENGTH_GLYPHS[STRONG]: "lightred",
}
_MEASURES = {"roll": "its roll", "per_foe": "on each foe", "per_cast": "in all"}
_KEY = (
    f"Worth is the HP that a cast takes off foes within {TURNS_WATCHED} turns, by any means. Cell "
    "is how much an average cell, within a step, falls short of the best. Spared is the HP that a "
    "cast saves its caster in those turns. +- is a 95% interval. A spell with * is given what it "
    "needs, such as a corpse or poisoned foes."
)


def spell_rows(content: Content, report: Report) -> Iterator[Row]:
    content = content.refined(tuple(report["refinements"]))
    spell = content.spells[report["id"]]
    about = ", ".join([f"level {spell.level}", *spell.schools, f"power cap {spell.cap}"])
    yield [(spell.name, spell.colour), (f"  {about}", "lightgrey")]
    yield from _text(spell.description)
    for each in map(content.refinements.__getitem__, report["refinements"]):
        yield from _text(f"{each.name}: {each.description}", "lightgreen")
    yield []
    yield from _diagram(report["diagram"])
    yield []
    yield from _powers(report["by_power"], min(spell.cap, report["power"]))
    yield []
    yield from _text(f"Beside its peers, {_setting(report)}", "white")
    yield from _table([report, *report["peers"]], spell.level, chosen=report)
    yield from _text(_KEY, "darkgrey")
    yield []
    yield from _text(" ".join([_what_a_cast_does(content, report), *report["notes"]]))
    yield []
    yield from _verdict(spell, report)


def book_rows(content: Content, report: Report) -> Iterator[Row]:
    for level in report["levels"]:
        par = level["spells"][0]["par"]
        yield from _text(f"Level {level['level']}, par {par}, {_setting(level)}", "white")
        yield from _table(level["spells"], level["level"])
        yield []
    yield from _text(f"{_KEY} Limit is how near it is to being an outlier.", "darkgrey")
    yield []
    flagged = [spell for level in report["levels"] for spell in level["spells"] if spell["outlier"]]
    for entry in flagged:
        yield from _verdict(content.spells[entry["id"]], entry)
    if not flagged:
        yield [("No spell is an outlier.", "lightgreen")]


def _text(text: str, colour: Colour = "lightgrey") -> list[Row]:
    return [[line] for line in wrapped([(text, colour)], _WIDTH)]


def _setting(report: Report) -> str:
    fights = f"{counted(report['fights'], 'fight')} with {DEFAULT_FOES} foes"
    return f"in {fights} on {report['place']}, at power {report['power']}"


def _diagram(picture: Sequence[str]) -> Iterator[Row]:
    """A space after each cell makes it about square."""
    for line in picture:
        yield [("  ", "lightgrey"), *((f"{glyph} ", _colour_of(glyph)) for glyph in line)]
    yield [(f"  {entry}", _colour_of(entry[:1])) for entry in key_to(picture).split("   ")]


def _colour_of(glyph: str) -> Colour:
    return _GLYPH_COLOURS.get(glyph, "lightgrey")


def _powers(rows: Sequence[Report], usual: int) -> Iterator[Row]:
    """A table of its damage. If it rolls none, whatever else grows with power."""
    facts = next(row["facts"] for row in rows if row["power"] == usual)
    if facts:
        yield from _text(f"At power {usual}: {' '.join(facts)}")
    if any(row["most"] for row in rows):
        yield [("  Power   Range    Damage    Mean", "cyan")]
        for row in rows:
            span = f"{row['least']}-{row['most']}"
            text = f"{row['power']:7}{row['range']:8}{span:>10}{row['mean']:8.1f}"
            yield [(text, "white" if row["power"] == usual else "lightgrey")]
        return
    for row in rows:
        if changed := [fact for fact in row["facts"] if fact not in facts]:
            yield from _text(f"At power {row['power']}: {' '.join(changed)}")


def _table(entries: Sequence[Report], level: int, chosen: Report | None = None) -> Iterator[Row]:
    """The best first. With none `chosen`, all have been judged."""
    titles = f"{'Casts':>5}{'Worth/turn':>13}{'Worth/MP':>12}{'Cell %':>9}{'Spared':>10}"
    yield [(f"  {'':{_NAME_WIDTH}}{titles}{'' if chosen else '  Limit'}", "cyan")]
    for entry in sorted(entries, key=_rank, reverse=True):
        suffix = "" if entry["level"] == level else f" (L{entry['level']})"
        suffix += "*" if entry["notes"] else ""
        name = padded(head(entry["name"], _NAME_WIDTH - len(suffix)) + suffix, _NAME_WIDTH)
        text = (
            f"{name}{entry['casts']:5}{_interval(entry['worth_per_turn'], 1):>13}"
            f"{_interval(entry['worth_per_mp'], 1):>12}{_interval(entry['cell_matters'], 0):>9}"
            f"{_interval(entry['hp_spared'], 0):>10}"
        )
        if not chosen:
            nearest = max(entry["pars"][name] / limit for name, limit in LIMITS.items())
            text += f"{ceil(100 * nearest):6}%"  # It passes 100 just when a limit is passed.
        if entry.get("outlier"):
            yield [(f"! {text}", "lightred")]
        else:
            yield [(f"> {text}", "yellow") if entry is chosen else (f"  {text}", "lightgrey")]


def _rank(entry: Report) -> list[float]:
    return [entry[name]["mean"] if entry[name] else 0 for name in ("worth_per_turn", "hp_spared")]


def _interval(ratio: Report | None, places: int) -> str:
    """Margins are padded, so that the means of a column line up."""
    if ratio is None:
        return "-" + " " * (5 + 2 * places)
    margin = "?" if ratio["margin"] is None else f"{ratio['margin']:.{places}f}"
    return f"{ratio['mean']:z.{places}f} +-{margin:<{2 + 2 * places}}"


def _what_a_cast_does(content: Content, report: Report) -> str:
    if not report["casts"]:
        return "No fight gave it a use: it reached no foe, would hit a friend, or was refused."
    each, spared, deeds = report["per_cast"], report["hp_spared"], []
    if damage := each["damage"]:
        causes = ", ".join(f"{content.cause_name(cause)} {hp}" for cause, hp in damage.items())
        detail = "" if list(damage) == [report["id"]] else f" ({causes})"
        deeds.append(f"takes {sum(damage.values()):.1f} HP{detail} off {each['wounded']} foes")
    for status, turns in each["statuses"].items():
        deeds.append(f"keeps foes {content.statuses[status].adjective} for {turns} turns in all")
    phrases = {
        "kills": "kills {}",
        "foes_moved": "moves {} foes",
        "allies": "calls {} allies",
        "healed": "changes your HP by {:+}",
    }
    deeds += [phrase.format(each[name]) for name, phrase in phrases.items() if each[name]]
    if spared["margin"] is not None and abs(spared["mean"]) > spared["margin"]:
        deeds.append(f"{'saves' if spared['mean'] > 0 else 'costs'} you {abs(spared['mean'])} HP")
    done = listed(deeds) if deeds else "does nothing to foes, and saves no HP beyond chance"
    strides = f" Strides: {report['strides']} of {report['casts']} casts."
    return f"An average cast {done}.{strides if report['strides'] else ''}"


def _verdict(spell: Spell, report: Report) -> list[Row]:
    if spell.innate:
        return _text("It is innate, so it is not judged by its level.")
    pars = report["pars"]
    figures = ", ".join(f"{_MEASURES[name]} {pars[name]} (limit {LIMITS[name]})" for name in pars)
    damage = f"Par for level {spell.level} is {report['par']} damage. In pars: {figures}."
    if report["outlier"]:
        return _text(f"OUTLIER: {spell.name} is too strong. {damage}", "lightred")
    return _text(f"Within its level's limits. {damage}", "lightgreen")
