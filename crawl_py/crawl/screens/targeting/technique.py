"""The preview of the wielded weapon: its plain blow from here, or its technique with a stride."""

from collections.abc import Sequence
from functools import cached_property, partial

from crawl_py.content.techniques import TechniqueKind
from crawl_py.crawl.assist.options import Footing, Option
from crawl_py.crawl.assist.step_hints import Hint
from crawl_py.crawl.assist.stride_advice import Attack
from crawl_py.crawl.assist.stride_hints import footing_hint, technique_attack
from crawl_py.crawl.assist.wounds import Wound, weapon_wounds
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.reach import parrying_foes, technique_of
from crawl_py.crawl.magic.striking import NO_TECHNIQUE
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.forecast import Wording, technique_extras, weapon_forecast
from crawl_py.crawl.screens.targeting.striding import StridePreview
from crawl_py.crawl.screens.targeting.striking import WeaponAiming
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line


def preview_weapon(play: Play) -> None:
    view = play.view
    if technique := technique_of(view.content, view.pack):
        play.app.push(TechniquePreview(play, technique))
    elif view.hero.stats.reach > 1:
        play.app.push(WeaponAiming(play))
    else:
        play.game.say(NO_TECHNIQUE)


class TechniquePreview(StridePreview):
    fire_keys = (*StridePreview.fire_keys, "v")

    def __init__(self, play: Play, technique: TechniqueKind, *, shows_hints: bool = True) -> None:
        super().__init__(play, technique.magic, shows_hints=shows_hints)
        self.technique = technique

    @cached_property
    def _blows(self) -> list[Option]:
        """At the nearest foe first, and of those the weakest, as Tab chooses."""

        def rank(blow: Option) -> tuple[int, int]:
            target = next(foe for foe in blow.outcome.victims if foe.at in blow.outcome.cells)
            return self.view.distance(target.at), target.hp

        return sorted(self.options.blows(), key=rank)

    def best_from(self, footing: Footing) -> Attack:
        if footing.step:
            return technique_attack(self.options, self.technique, footing)
        blow = self._blows[0] if self._blows else None
        return Attack(self._standing(blow), blow)

    def _standing(self, blow: Option | None) -> Hint:
        outcome = blow.outcome if blow else Plan()
        return footing_hint(self.options, self.options.here, self.magic, 0, None, outcome)

    def chosen(self) -> tuple[Hint, Option | None]:
        if self.footing.step:
            attack = self.attacks[self.footing.hero.at]
            return attack.hint, attack.option
        blow = self._blows[self.turns % len(self._blows)] if self._blows else None
        return self._standing(blow), blow

    def wounds(self, hint: Hint, option: Option) -> list[Wound]:
        return weapon_wounds(option, hint)

    def summary(self, hint: Hint, wounds: Sequence[Wound]) -> Wording:
        return partial(self._summary, hint, wounds)

    def _summary(self, hint: Hint, wounds: Sequence[Wound], brief: bool) -> Line:
        if wounds:
            parriers = parrying_foes(hint.stance.caster, hint.outcome) if self.way else []
            view, technique = self.view, self.technique
            extras = technique_extras(view, technique, hint, wounds, brief) if self.way else []
            text = weapon_forecast(hint, wounds, brief=brief, parriers=parriers, extras=extras)
            return text, "white"
        return "Hits no foe." if self.way else "No foe is in reach of a plain blow.", "yellow"

    def key_help(self) -> str:
        if self.way:
            keys = [f"f strides {self.way} and strikes", ". stands"]
            keys += ["s next"] if self.shows_hints else []
        else:
            keys = ["arrows or s stride" if self.shows_hints else "arrows stride"]
            keys += ["f strikes from here"] if self._blows else []
            keys += ["+ - cycle"] if len(self._blows) > 1 else []
            keys += ["a aims"] if self.view.hero.stats.reach > 1 else []
        return self.with_escape(self.technique.name, keys)

    def press(self, key: Key) -> None:
        if key == "a" and self.view.hero.stats.reach > 1:
            self.play.app.pop()
            self.play.app.push(WeaponAiming(self.play))
        else:
            super().press(key)

    def fire(self) -> None:
        _, option = self.chosen()
        if option and option.harms:
            self.play.app.pop()
            self.play.do(option.command)
        elif self.way:
            self.refusal = "That stride would hit no foe. To step there, press Esc first."
        else:
            self.refusal = "That would hit no foe. A direction key tries a stride."
