"""What an attack would do to each of its victims: the least and most, and the chance to kill."""

from attrs import evolve

from crawl_py.content.magic import Magic
from crawl_py.content.shapes import Homing, Planted, Ring
from crawl_py.core.records import frozen
from crawl_py.crawl.assist.options import Option
from crawl_py.crawl.assist.step_hints import Hint
from crawl_py.crawl.board import Figure
from crawl_py.crawl.commands import Technique
from crawl_py.crawl.magic.harm import blow_chance, blow_range
from crawl_py.crawl.magic.totals import total_chance, total_harm, total_range
from crawl_py.crawl.rules.combat.odds import CERTAIN, CLEAVE_PERCENT


@frozen
class Wound:
    """`least` and `most` are for one hit that lands. `lands` and `kill` are out of `CERTAIN`."""

    foe: Figure
    least: int
    most: int
    lands: int
    kill: int
    is_surely_fatal: bool

    @property
    def is_probably_fatal(self) -> bool:
        return not self.is_surely_fatal and 2 * self.kill > CERTAIN


def magic_wounds(magic: Magic, power: int, hint: Hint) -> list[Wound]:
    """If it is not miscast. No kill is promised by magic that gives its victim time to move."""
    board, caster, outcome, wounds = hint.stance.board, hint.stance.caster, hint.outcome, []
    is_prompt = not (magic.charge or isinstance(magic.shape, Homing | Planted | Ring))
    if magic.shape.seekers and (magic.pushes or magic.pull or magic.summon):
        # The first wisp to strike may spoil the routes of the rest.
        is_prompt, outcome = len(outcome.victims) == 1, evolve(outcome, most_hits=1)
    for foe in outcome.foes_of(caster):
        cast, times = (board, caster, magic, power, outcome, foe), outcome.times_hit(foe)
        (least, most), lands = total_range(*cast), total_chance(*cast)
        may_kill = is_prompt and most * times >= foe.hp
        kill = total_harm(*cast).kill if may_kill else 0
        is_sure = may_kill and lands == CERTAIN and least * times >= foe.hp
        wounds.append(Wound(foe, least, most, lands, kill, is_sure))
    return wounds


def weapon_wounds(option: Option, hint: Hint) -> list[Wound]:
    """Of a technique, or of a plain blow and whatever it cleaves."""
    board, hero, outcome, wounds = hint.stance.board, hint.stance.caster, option.outcome, []
    never_misses = isinstance(option.command, Technique)
    for foe in outcome.victims:
        strength = outcome.strength_at(foe.at) if foe.at in outcome.cells else CLEAVE_PERCENT
        least, most = blow_range(board, hero, foe, strength)
        lands = CERTAIN if never_misses else blow_chance(board, hero, foe)
        is_sure = lands == CERTAIN and least >= foe.hp
        wounds.append(Wound(foe, least, most, lands, option.harms[foe.id].kill, is_sure))
    return wounds
