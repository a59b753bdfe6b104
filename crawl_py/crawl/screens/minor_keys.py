"""The keys for runes and labelling a level."""

from crawl_py.crawl.screens.play import Play
from crawl_py.ui.prompts import LinePrompt


def tell_runes(play: Play) -> None:
    if play.view.has_rune:
        play.game.say("You have the rune. G, then 0, walks to the surface.")
    else:
        play.game.say("You have no rune. The only one lies at the bottom of the Spider's Nest.")


def annotate_level(play: Play) -> None:
    labels, place = play.game.chronicle.annotations, play.view.place.title(play.view.content)

    def answer(text: str) -> None:
        labels.pop(place, None)
        if text:
            labels[place] = text
            play.hint = "Noted. Ctrl-O lists your annotations."

    clears = ", Enter clears" if place in labels else ""
    play.app.push(LinePrompt(play, f"Annotate {place} (Esc cancels{clears}):", answer))


def explain_exclusions(play: Play) -> None:
    play.game.say("On the level map (X), e excludes a place and Ctrl-E lifts every exclusion.")
