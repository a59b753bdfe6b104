"""Screens about the hero: the overview, species, statuses, notes and the message history."""

from crawl_py.content.terms import Category
from crawl_py.core.columns import padded
from crawl_py.crawl.messages import character_sheet
from crawl_py.crawl.messages.chronicle import Note
from crawl_py.crawl.messages.gear import rule_lines
from crawl_py.crawl.screens.play import Play
from crawl_py.storage.hidden_seeds import shown_seed
from crawl_py.ui.logview import history_page
from crawl_py.ui.paint import Line
from crawl_py.ui.prompts import LinePrompt
from crawl_py.ui.widgets import Page


def show_character(play: Play) -> None:
    view, chronicle = play.view, play.game.chronicle
    species = view.content.species[view.character.species]
    notes = [f"{padded(n.place.title(view.content), 10)} {n.text}" for n in chronicle.notes]
    rules = rule_lines(view.content, map(view.pack.items.__getitem__, sorted(view.pack.equipped)))
    lines: list[Line | str] = [
        *character_sheet.stat_lines(view),
        *character_sheet.status_lines(view),
        *([f"{species.name}: {species.rule}"] if species.rule else []),
        "",
        *(f"{key} - {character_sheet.item_line(view, key)}" for key in sorted(view.pack.equipped)),
        *([""] if rules else []),
        *((line, "lightgreen") for line in rules),
        "",
        f"Turns: {view.turn}   Seed: {shown_seed(play.app.home, play.game)}",
    ]
    if rank := view.character.rank:
        lines += ["", (f"Rank {rank}", "heading"), *character_sheet.rank_lines(view)]
    lines += ["", ("Notes, latest first", "heading"), *reversed(notes)] if notes else []
    play.app.push(Page(play.app, f"{view.hero.name} the {character_sheet.calling(view)}", lines))


def tell_statuses(play: Play) -> None:
    for line in character_sheet.status_lines(play.view) or ["Nothing unusual affects you."]:
        play.game.say(line)


def show_species(play: Play) -> None:
    species = play.view.content.species[play.view.character.species]
    aptitudes = [f"{skill.replace('-', ' ')} {n:+}" for skill, n in species.aptitudes.items() if n]
    lines = [species.description, *(["", species.rule] if species.rule else [])]
    lines += ["", f"Aptitudes: {', '.join(aptitudes) or 'all even'}."]
    play.app.push(Page(play.app, species.name, lines))


def tell_worn(play: Play, category: Category) -> None:
    view = play.view
    kinds = {key: view.content.items[view.pack.items[key].kind] for key in view.pack.equipped}
    worn = [key for key in sorted(kinds) if kinds[key].category == category]
    lines = [f"{key} - {character_sheet.item_line(view, key)}." for key in worn]
    play.game.say(" ".join(lines) or f"You wear no {category}.")


def take_note(play: Play) -> None:
    def answer(text: str) -> None:
        if text:
            play.game.chronicle.notes.append(Note(play.view.turn, play.view.place, text))
            play.hint = "Noted. % shows your notes, and the morgue keeps them."

    play.app.push(LinePrompt(play, "Note (Esc cancels):", answer))


def show_history(play: Play) -> None:
    play.app.push(history_page(play.app, play.game.log))
