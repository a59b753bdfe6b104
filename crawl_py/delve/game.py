"""A Delve campaign: choices go in; events, views and messages come out."""

from collections.abc import Iterable, Sequence
from typing import Self

from attrs import Factory, evolve, field

from crawl_py.core.errors import UserError
from crawl_py.core.plain import plain, typed
from crawl_py.core.records import define
from crawl_py.core.rng import Rng
from crawl_py.core.words import counted
from crawl_py.delve.commands import Choose
from crawl_py.delve.events import Arrived, Milestone
from crawl_py.delve.journal import Deed, journal_lines, sheet_lines, wrapped
from crawl_py.delve.rules import danger, flow, party
from crawl_py.delve.rules.play import Offer, Play
from crawl_py.delve.setup import Setup, check_setup
from crawl_py.delve.state import Campaign
from crawl_py.delve.tables.loading import load_content, tables_json
from crawl_py.delve.view import Shown, View
from crawl_py.delve.view_builder import shown_in, view_of, where
from crawl_py.engine.commands import Abandon, Command
from crawl_py.engine.events import Ending, Event, Refused
from crawl_py.engine.log import Log
from crawl_py.engine.playable import Data, Playable

_ENDINGS = {"won": "winning", "left": "leaving", "abandoned": "quitting", "died": "mon"}
_LAST_MESSAGES = 20


@define
class Story:
    log: Log = Factory(Log)
    deeds: list[Deed] = Factory(list)


@define
class State:
    campaign: Data
    rng: str


@define(eq=False)
class Game(Playable):
    setup_type = Setup
    commands = (Choose, Abandon)
    first_milestone = "gathered a party."

    setup: Setup
    play: Play
    story_record: Story = Factory(Story)
    _offers: list[Offer] | None = field(default=None, init=False)
    _view: View | None = field(default=None, init=False)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        content = load_content()
        check_setup(content, setup)
        game = cls(setup, Play(content, Campaign(setup.place), Rng(setup.seed, "delve")))
        party.muster(game.play, setup)
        game.settle()
        return game

    def do(self, command: Command) -> list[Event]:
        campaign = self.play.campaign
        match command:
            case _ if campaign.ending:
                return self._refuse("The campaign is over.")
            case Abandon():
                campaign.ending = "abandoned"
            case Choose() if offer := self._open(command.choice):
                offer.act()
            case _:
                return self._refuse("That is not open to you now.")
        campaign.turn += 1
        return self.settle()

    def settle(self) -> list[Event]:
        """Play on to the next choice, and tell all that has happened since the last."""
        flow.settle(self.play)
        events, self.play.events = self.play.events, []
        self._offers = self._view = None
        for event in events:
            self.say(event.text, event.tone)
            if isinstance(event, Milestone):
                self.story_record.deeds.append(Deed(self.play.campaign.dungeons, event.text))
        return [evolve(event, time=self.turn) for event in events]

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.play, self._offered())
        return self._view

    @property
    def danger(self) -> str:
        """How the routine choice could cost a hero, if it could. It is slow, so no view has it."""
        choices = self.view.choices
        return danger.warning(self.play, choices[0].verb) if choices else ""

    def _offered(self) -> list[Offer]:
        if self._offers is None:
            self._offers = list(flow.offers(self.play))
        return self._offers

    def _open(self, choice: str) -> Offer | None:
        return next((o for o in self._offered() if not o.barred and o.id == choice), None)

    def _refuse(self, reason: str) -> list[Event]:
        self.say(reason)
        return [Refused(reason, time=self.turn)]

    def copy_state(self) -> State:
        return State(plain(self.play.campaign), self.play.rng.dump())

    def shown(self) -> Shown:
        return shown_in(self.view)

    def tables_json(self) -> str:
        return tables_json()

    @classmethod
    def as_shown(cls, setup: Setup, state: Data, story: Data, shown: Data) -> Self:
        game = cls(setup, _play_from(state), typed(story, Story))
        game._view = view_of(game.play, [], typed(shown, Shown))
        return game

    @classmethod
    def restore(cls, setup: Setup, state: Data, story: Data) -> Self:
        game = cls(setup, _play_from(state), typed(story, Story))
        try:
            game.sheet()  # Looks up every id that the party carries or faces.
        except KeyError as error:
            raise UserError(f"needs {error}, which this release's tables lack") from error
        return game

    @property
    def turn(self) -> int:
        return self.play.campaign.turn

    @property
    def ending(self) -> Ending | None:
        return self.play.campaign.ending

    @property
    def headline(self) -> str:
        return f"Level {self._level} party, {where(self.play)}"[:49]

    @property
    def is_in_fight(self) -> bool:
        return self.view.foe is not None

    @property
    def fate(self) -> str:
        campaign = self.play.campaign
        place = self.play.place.name if campaign.dungeon else "town"
        how = {
            None: f"in {place}",
            "died": f"wiped out by {campaign.peril} in {place}",
            "abandoned": f"gave up in {place}",
        }.get(campaign.ending, "retired")
        return f"{counted(campaign.dungeons_won, 'dungeon')} won, {how}"

    @property
    def _level(self) -> int:
        return max(hero.level for hero in self.play.campaign.heroes)

    def is_arrival(self, events: Sequence[Event]) -> bool:
        return any(isinstance(event, Arrived) for event in events)

    def standing(self) -> dict[str, str]:
        campaign = self.play.campaign
        callings = [hero.calling for hero in campaign.heroes if not hero.retainer]
        return {
            "char": "".join(calling[0].upper() for calling in callings),
            "cls": ",".join(callings),
            "xl": str(self._level),
            "startxl": str(self.setup.level) if self.setup.level > 1 else "",
            "place": campaign.place.title() if campaign.dungeon else "Town",
            "kills": str(campaign.kills),
            "gold": str(campaign.pack["gold"]),
            "dungeons": str(campaign.dungeons_won),
        }

    def outcome(self) -> dict[str, str]:
        campaign = self.play.campaign
        fields = {"ktyp": _ENDINGS[campaign.ending or "abandoned"]}
        if campaign.ending == "died":
            fields["killer"] = campaign.peril
        return fields if self.setup.restored else {"sc": str(campaign.score), **fields}

    def milestones(self, events: Sequence[Event]) -> Iterable[tuple[str, str]]:
        deeds = (event for event in events if isinstance(event, Milestone))
        return [(deed.type, deed.text.removeprefix("You have ")) for deed in deeds]

    def sheet(self) -> str:
        return "\n".join([*sheet_lines(self.view), ""])

    def journal(self) -> str:
        title = f"The journal of {self.setup.name}: {self.fate}."
        return "\n".join(
            [title, *journal_lines(self.view, self.story_record.deeds), "", self.sheet()]
        )

    def morgue(self) -> str:
        chart = self.view.chart
        rows = [row.rstrip() for row in chart.rows() if row.strip()] if chart else []
        last = [row for each in self.log.messages[-_LAST_MESSAGES:] for row in wrapped(str(each))]
        parts = (rows, ["Last messages", *last], [f"Seed {self.setup.seed}, {self.turn} turns."])
        return "\n".join([self.journal(), *("\n".join([*part, ""]) for part in parts if part)])


def _play_from(state: Data) -> Play:
    return Play(load_content(), typed(state["campaign"], Campaign), Rng.restore(state["rng"]))
