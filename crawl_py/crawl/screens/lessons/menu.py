"""Choosing a lesson, going on to the next, and remembering which are solved."""

from functools import partial
from string import ascii_letters

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.content.terms import Colour
from crawl_py.core.columns import padded
from crawl_py.core.errors import UserError
from crawl_py.crawl.scenes.course import BASICS, read_course
from crawl_py.crawl.scenes.reading import Scene
from crawl_py.crawl.screens.lessons.lesson_screen import LessonScreen, LessonSession
from crawl_py.storage.checklists import Checklist
from crawl_py.ui.app import App
from crawl_py.ui.widgets import Entry, Menu, note


def show_lesson(app: App, content: Content, scene: Scene) -> None:
    """Play one lesson, without recording whether it is solved."""
    app.push(LessonScreen(app, LessonSession(content, scene)))


def show_lessons(app: App) -> None:
    app.push(LessonMenu(app))


class LessonMenu(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app, "Lessons", self._entries, "begins", stays_open=True)
        self.content = load_content()
        self.scenes = read_course(self.content)
        self.ids = list(self.scenes)
        self.solved: set[str] = set()
        self.trouble = ""
        self._file = Checklist(app.home, "lessons")
        try:
            self.solved = self._file.read() & set(self.ids)
        except UserError as error:
            self._note_file_error(error)
        self.selected = next((i for i, name in enumerate(self.ids) if name not in self.solved), 0)

    def _entries(self) -> list[Entry]:
        tally = f"{len(self.solved)} of {len(self.ids)} solved."
        knows_enough = self.solved.issuperset(self.ids[:BASICS])
        motto = "Now try a game!" if knows_enough else f"The first {BASICS} are all that you need."
        heading = note(self.trouble, "yellow") if self.trouble else note(f"{tally} {motto}")
        return [heading, *map(self._entry, range(len(self.ids)))]

    def _entry(self, index: int) -> Entry:
        scene, solved = self.scenes[self.ids[index]], self.ids[index] in self.solved
        attacks = [self.content.spells[spell].name for spell in scene.player.listed_spells]
        if scene.player.weapon:
            attacks.append(self.content.items[scene.player.weapon].name.capitalize())
        title = scene.lesson.title if scene.lesson else ""
        text = f"{padded(title, 28)}{padded(', '.join(attacks), 30)}{'solved' if solved else ''}"
        colour: Colour = "lightgreen" if solved else "lightgrey"
        return Entry(ascii_letters[index], text, partial(self._begin, index), colour)

    def _begin(self, index: int) -> None:
        self.selected, name = index, self.ids[index]
        session = LessonSession(
            self.content,
            self.scenes[name],
            number=f"{index + 1}/{len(self.ids)} ",
            on_solved=partial(self._record, name),
            onward=partial(self._begin, index + 1) if index + 1 < len(self.ids) else None,
        )
        self.app.push(LessonScreen(self.app, session))

    def _record(self, name: str) -> None:
        self.solved.add(name)
        try:
            self._file.tick(name)
        except UserError as error:
            self._note_file_error(error)

    def _note_file_error(self, error: UserError) -> None:
        """Lessons work without their file. Its folder is left out, to make room for the cause."""
        self.trouble = f"Not remembered: {str(error).removeprefix(str(self.app.home))[1:]}"
