"""The preview of a spell that is anchored on its caster, and so can be cast with a stride."""

from collections.abc import Callable, Sequence
from math import atan2

from crawl_py.content.magic import Spell
from crawl_py.content.pictures import CLOCKWISE, facing_toward
from crawl_py.content.shapes import Pattern
from crawl_py.crawl.assist.options import Footing, Option
from crawl_py.crawl.assist.step_hints import Footwork, Hint, hint_for
from crawl_py.crawl.assist.stride_advice import Attack
from crawl_py.crawl.assist.stride_hints import compass, spell_attack, spell_hint
from crawl_py.crawl.assist.wounds import Wound, magic_wounds
from crawl_py.crawl.commands import Cast, Wait
from crawl_py.crawl.messages.character_sheet import spell_title
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.forecast import Wording, forecast, framed
from crawl_py.crawl.screens.targeting.striding import StridePreview
from crawl_py.ui.keys import Key


class AnchoredPreview(StridePreview):
    """Unless `forced`, it will not spend MP on nobody. After a wait, `again` brings it back."""

    def __init__(
        self,
        play: Play,
        spell: Spell,
        again: Callable[[], object],
        *,
        forced: bool = False,
        shows_hints: bool = True,
    ) -> None:
        super().__init__(play, spell, shows_hints=shows_hints)
        self.spell, self.power, self.again = spell, play.view.power(spell), again
        self.forced = forced

    def best_from(self, footing: Footing) -> Attack:
        return spell_attack(self.options, self.spell, footing)

    def foreseen_wait(self) -> Hint | None:
        stance = Footwork(self.view, self.play.previous).waiting
        return hint_for(stance, self.spell, self.power) if stance else None

    def chosen(self) -> tuple[Hint, Option | None]:
        hint, best = self._turned(), self.attacks[self.footing.hero.at]
        if hint is best.hint:
            return hint, best.option
        return hint, self.options.cast(self.spell, self.footing, hint.aim, hint.outcome)

    def _turned(self) -> Hint:
        best = self.hints[self.footing.hero.at]
        if not (self.turns and best.aim):
            return best
        shape, facing = self.spell.shape, best.aim.minus(best.cell)
        facings = shape.pictures if isinstance(shape, Pattern) else CLOCKWISE
        # A cone's best aim may lie between two compass points.
        by_angle = {atan2(way.x, -way.y): way for way in (*facings, facing)}
        ways = [by_angle[angle] for angle in sorted(by_angle)]
        way = ways[(ways.index(facing) + self.turns) % len(ways)]
        return spell_hint(self.options, self.spell, self.footing, best.cell.plus(way))

    def wounds(self, hint: Hint, option: Option) -> list[Wound]:
        return magic_wounds(self.spell, self.power, hint)

    def summary(self, hint: Hint, wounds: Sequence[Wound]) -> Wording:
        foreseen, tail = forecast(self.view, self.spell, self.power, hint, wounds), ""
        if hint.aim and self.play.app.options.screen_reader:
            facing = facing_toward(hint.aim.minus(hint.cell), diagonals=True)
            tail = f"It faces {compass(facing)}."
        return framed(foreseen, tail=tail)

    def key_help(self) -> str:
        if self.way:
            keys = [f"f strides {self.way}", ". stands"]
        elif self.shows_hints and self.advice.better_wait:
            keys = ["f casts", "arrows stride", "w waits"]
        else:
            keys = ["f casts", "arrows stride"]
        if self.spell.aimed:
            keys.append("+ - turn")
        elif self.shows_hints:
            keys.append("s next" if self.way else "s best step")
        return self.with_escape(spell_title(self.view, self.spell), keys)

    def press(self, key: Key) -> None:
        if key == "w":
            self.play.app.pop()
            self.play.do(Wait(self.play.hero))
            self.play.resume(self.again)
        elif key == "z":
            self.play.app.pop()
            self.play.press(key)
        else:
            super().press(key)

    def fire(self) -> None:
        hint, spell = self._turned(), self.spell
        needs_a_foe = spell.hostile and not (self.forced or spell.lies_in_wait)
        if needs_a_foe and not hint.count:
            self.refusal = "That would hurt no foe. Stride, or Esc and then Z casts it anyway."
        elif not hint.outcome.problem:
            self.play.app.pop()
            self.play.do(Cast(self.play.hero, spell.id, hint.aim, True, self.footing.step))
