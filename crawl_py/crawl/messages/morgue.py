"""The morgue file: a character's whole story as plain text."""

from crawl_py import __version__
from crawl_py.core.columns import padded
from crawl_py.core.words import counted, section, title_from
from crawl_py.crawl.messages import character_sheet, death_recap
from crawl_py.crawl.messages.chronicle import Chronicle
from crawl_py.crawl.messages.gear import rule_lines
from crawl_py.crawl.messages.gods import standing_lines
from crawl_py.crawl.messages.refinements import taken_lines
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point

FORMAT = 1
_LAST_MESSAGES = 20


def morgue_text(view: View, chronicle: Chronicle, seed: int) -> str:
    content, rank = view.content, view.character.rank
    skills = sorted(view.talent.skills.items(), key=lambda pair: (-pair[1], pair[0]))
    memorised = (content.spells[spell] for spell in view.book.memorised.values())
    spells = [character_sheet.spell_line(view, spell) for spell in memorised]
    gear = (f"{key} - {character_sheet.item_line(view, key)}" for key in view.pack.items)
    rules = rule_lines(content, view.pack.items.values())
    kills = sorted(chronicle.kills.items(), key=lambda pair: (-pair[1], pair[0]))
    notes = (f"{n.turn:>6}  {padded(n.place.title(content), 10)} {n.text}" for n in chronicle.notes)
    lines = [
        f"crawl-py {__version__} character file (format {FORMAT})",
        f"Seed: {seed}",
        "",
        f"{view.hero.name} the {character_sheet.calling(view)}",
        f"{character_sheet.fate(view)}, after {counted(view.turn, 'turn')}.",
        f"Score: {character_sheet.score(view, chronicle.fights_won)}",
        *(section("Last blows", map(str, chronicle.wounds)) if view.killer else []),
        *(section("Escapes unused", death_recap.escapes(view)) if view.killer else []),
        *section("Stats", [*character_sheet.stat_lines(view), *character_sheet.status_lines(view)]),
        *(section(f"Rank {rank}", character_sheet.rank_lines(view)) if rank else []),
        *section("Gear", gear),
        *(section("Artefacts and egos", rules) if rules else []),
        *section("Skills", (f"{n / 10:4.1f}  {title_from(skill)}" for skill, n in skills)),
        *section("Spells", [character_sheet.SPELL_HEADING, *spells] if spells else []),
        *(section("Refinements", taken_lines(view)) if view.refinements.taken else []),
        *(section("Gods", standing) if (standing := standing_lines(view)) else []),
        *section("Last messages", map(str, chronicle.log.messages[-_LAST_MESSAGES:])),
        *section("Map", _map_rows(view)),
        *section("The Hellspider", (bout.line(content) for bout in chronicle.bouts)),
        *section("Kills", (counted(count, name) for name, count in kills)),
        *section("Notes", notes),
    ]
    return "\n".join(lines) + "\n"


def _map_rows(view: View) -> list[str]:
    glyphs = {figure.at: figure.glyph for figure in (*view.board.figures, view.hero)}

    def glyph(x: int, y: int) -> str:
        cell = view.hero.at.plus(Point(x, y))
        return glyphs.get(cell, view.grid[cell].glyph if cell in view.grid else " ")

    rows = ("".join(glyph(x, y) for x in range(-16, 17)) for y in range(-8, 9))
    return [row for row in rows if row.strip()]
