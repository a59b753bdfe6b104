"""Pages to read: the foe or the map, the heroes, the quests, the journal and the messages."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import groupby

from crawl_py.core.words import counted, listed, sentence
from crawl_py.delve.game import Game
from crawl_py.delve.screens import spoken, wording
from crawl_py.delve.setup import PARTY_SIZE
from crawl_py.delve.tables.schema import Entry, FoeKind
from crawl_py.delve.view import FoeView, HeroView, View
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key
from crawl_py.ui.logview import history_page
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Action, Page

Maker = Callable[[App, Game], Page]

_LEGEND = "@ the party   1-9 exits   < the way out   ' door   ~ water   & the boss"
_REACTIONS = {
    "flee": "flees",
    "flee-if-outnumbered": "flees if outnumbered, or else fights",
    "peace": "lets you pass",
    "help": "helps you",
    "quest": "offers a quest",
    "trial": "offers a trial of champions",
    "bribe": "asks for a bribe",
    "trade": "offers to trade",
    "sleep": "is asleep",
    "fight": "fights",
    "fight-to-death": "fights to the death",
}


def _described(entries: Iterable[Entry]) -> Text:
    return [f"  {sentence(entry.name)}: {entry.text}".rstrip(": ") for entry in entries]


def _section(title: str, lines: Text) -> Text:
    return ["", (title, "heading"), *lines] if lines else []


def look_page(app: App, game: Game) -> Page:
    view = game.view
    place = view.content.places[view.place]
    if view.foe:
        lines = _foe(view, view.foe, place.foes[view.foe.kind])
        return Page(app, wording.foe_title(view.foe), lines)
    if not view.chart:
        return Page(app, "Where the roads lead", _described(view.content.places.values()))
    if app.options.screen_reader:
        return Page(app, view.where, [place.text, spoken.whereabouts(view)])
    rows = view.chart.rows()
    return Page(app, view.where, [*rows, "", (_LEGEND, "label"), "", place.text])


def _foe(view: View, foe: FoeView, kind: FoeKind) -> Text:
    lines: Text = [f"{sentence(', '.join(wording.foe_figures(foe)))}.", (foe.note, "yellow")]
    lines += [f"Kind: {listed(kind.tags)}."] if kind.tags else []
    lines += [f"Immune to {listed(kind.immune)}."] if kind.immune else []
    if foe.final or kind.heavy_blow:
        when = "every round" if foe.final else "every second round"
        lines.append(f"It readies a heavy blow for {when}. A double hit or a stun spoils it.")
    rule = (
        f"Every {foe.level} points of an attack slay one of them."
        if foe.minor and foe.left
        else f"An attack of {foe.level if foe.left else foe.leader_level} or more wounds it."
        " Each further multiple is another wound."
    )
    reactions: Text = []
    for reaction, group in groupby(enumerate(foe.reactions, 1), key=lambda pair: pair[1]):
        first, *rest = (str(roll) for roll, _ in group)
        share = wording.percent(Fraction(1 + len(rest), len(foe.reactions)))
        reactions.append(
            f"  {'-'.join([first, *rest[-1:]]):<4}{share:>5}  {_REACTIONS.get(reaction, reaction)}"
        )
    chances: Text = [f"  {line}" for line in map(wording.chances, view.heroes) if line]
    return [
        *lines,
        rule,
        *_section("This round", chances),
        *_section("If you parley (d6)", reactions),
    ]


def party_page(app: App, game: Game, index: int = 0) -> Page:
    """One hero to a page, and last the pack."""
    view = game.view
    heroes = view.heroes

    def turn(to: int, label: str = "") -> tuple[str, Action]:
        return label, lambda: app.push(party_page(app, game, to % (len(heroes) + 1)))

    actions = {
        str(n + 1): turn(n, hero.name if n < PARTY_SIZE else "") for n, hero in enumerate(heroes)
    }
    actions |= {"p": turn(len(heroes), "pack"), "left": turn(index - 1)}
    actions |= dict.fromkeys(("right", "tab", "@"), turn(index + 1))
    if index == len(heroes):
        return Page(app, "The pack", _pack(view), actions)
    hero = heroes[index]
    title = f"{hero.name}, {wording.calling_of(view, hero)} ({index + 1} of {len(heroes)})"
    return Page(app, title, _hero(view, hero), actions)


def _hero(view: View, hero: HeroView) -> Text:
    content = view.content
    figures = [
        f"Life {wording.life_of(hero)}" if hero.fate == "alive" else sentence(hero.fate),
        f"Attack d{hero.die}{hero.attack:+}",
        f"Defence d{hero.die}{hero.defence:+}",
        f"Madness {hero.madness} (lost above {hero.sanity})",
        *([f"{counted(hero.drained, 'level')} drained"] if hero.drained else []),
    ]
    pools = [f"{pool} {left} of {most}" for pool, (left, most) in hero.pools.items() if most]
    talents = [*map(content.traits.__getitem__, hero.traits)]
    talents += map(content.skills.__getitem__, hero.skills)
    return [
        ("   ".join(figures), "white"),
        *([sentence(", ".join(pools))] if pools else []),
        content.calling(hero.calling).text,
        *_section("Conditions", _described(content.conditions[key] for key in hero.conditions)),
        *_section("Traits and skills", _described(talents)),
        *_section("Spells and feats", _described(content.powers[key] for key in hero.powers)),
        *_section("Gear", _described(content.items[key] for key in hero.gear.values())),
    ]


def _pack(view: View) -> Text:
    items: Text = [
        f"  {sentence(wording.item_count(view, key))}: {view.content.items[key].text}".rstrip(": ")
        for key in wording.carried(view)
    ]
    return [("   ".join(wording.purse(view)), "white"), *_section("Carried", items)]


def quest_page(app: App, game: Game) -> Page:
    view = game.view
    lines: Text = [f"{counted(view.dungeons_won, 'dungeon')} won, of {view.dungeons} entered."]
    lines += [] if game.setup.restored else [f"Score so far: {view.score}."]
    for goal in view.goals:
        lines += _section(wording.goal_line(goal), [f"  {goal.text}"])
    lines += [] if view.goals else ["", "No quest yet. Foes who do not fight may offer one."]
    secrets = _described(view.content.secrets[key] for key in view.secrets)
    lines += _section("Secrets learnt", secrets)
    return Page(app, "Quests and secrets", lines)


LOOKS: Mapping[Key, Maker] = {
    "x": look_page,
    "@": party_page,
    "Q": quest_page,
    "J": lambda app, game: Page(app, "Journal", game.journal().splitlines()),
    "ctrl-p": lambda app, game: history_page(app, game.log),
}
