"""A failure in words and in ASCII, and its scene file."""

import textwrap
from itertools import count
from pathlib import Path
from typing import ClassVar

from crawl_py.core.records import frozen
from crawl_py.core.words import a, listed
from crawl_py.crawl.scenes.script import CastSpell, line_of
from crawl_py.tools.fuzz.arena import CHOSEN, ROLES, Cell, painted
from crawl_py.tools.fuzz.cases import Case, Run, Trial, Violation
from crawl_py.tools.fuzz.scenefile import scene_text

_WIDTH = 78
_TERRAIN = {"=": "glass", "%": "metal", "+": "door", "~": "shallow water", "_": "deep water"}


@frozen
class Failure:
    trial: Trial
    violation: Violation
    can_be_watched: ClassVar[bool] = True  # `crawl-py scene` plays its file.

    @property
    def spells(self) -> list[str]:
        return list(dict.fromkeys(s.spell for s in self.trial.steps if isinstance(s, CastSpell)))

    @property
    def action(self) -> str:
        trial = self.trial
        steps = trial.steps if isinstance(trial, Run) else trial.steps[1:2]
        setting = f"power {trial.power}{', with Vehumet' if trial.arena.vehumet else ''}"
        if isinstance(trial, Run):
            setting = ", ".join(filter(None, (setting, trial.outfit.weapon, trial.outfit.status)))
        setting += "".join(f", {each.marks} {each.where}" for each in trial.arena.grades)
        if trial.arena.refinements:
            setting += f", refined with {listed(trial.arena.refinements)}"
        if trial.arena.species != "human":
            setting += f", as {a(trial.arena.species)}"
        if trial.arena.worn:
            setting += f", wearing {listed(trial.arena.worn)}"
        return f"{'; '.join(map(line_of, steps))} ({setting})"

    @property
    def meanings(self) -> dict[str, str]:
        roles = {glyph: role.meaning for glyph, role in ROLES.items()}
        if isinstance(self.trial, Run) and self.trial.outfit.monster:
            roles[CHOSEN] = self.trial.outfit.monster
        return {"@": "caster", "&": "summon", **roles, **_TERRAIN}

    @property
    def lines(self) -> list[str]:
        heading = f"{', '.join(self.spells) or 'A run'} breaks '{self.violation.rule}'"
        words = [self.violation.message, self.action]
        text = [line for part in words for line in textwrap.wrap(part, _WIDTH - 2)]
        body = [*text, "", *self._panels(), "", *textwrap.wrap(self._key(), _WIDTH - 2)]
        return [heading, *(f"  {line}".rstrip() for line in body)]

    @property
    def scene(self) -> str:
        return scene_text(self.trial, self.lines)

    def _panels(self) -> list[str]:
        rows, expected, actual = self.trial.arena.rows, *self._marks()
        panels = {"map": list(rows)}
        if self.violation.moment:
            rows = tuple(self.violation.moment)
            panels = {"before": list(rows)}
        if expected or actual:
            if self.violation.expected:
                panels["expected"] = painted(rows, expected)
            panels["actual"] = painted(rows, actual)
        width = max(len(rows[0]), len("expected")) + 3
        ruler = "".join(str(x % 10) for x in range(len(rows[0])))
        columns = [[title, ruler, *picture] for title, picture in panels.items()]
        margin = ["", "", *range(len(rows))]
        return [
            f"{label:>2} " + "".join(part.ljust(width) for part in parts)
            for label, *parts in zip(margin, *columns, strict=True)
        ]

    def _marks(self) -> tuple[dict[Cell, str], dict[Cell, str]]:
        expected, actual = self.violation.expected, self.violation.actual
        return (
            {cell: "*" if cell in actual else "!" for cell in expected},
            {cell: "*" if cell in expected else "!" for cell in actual},
        )

    def _key(self) -> str:
        used = "".join(self.violation.moment or self.trial.arena.rows)
        parts = [f"{glyph} {meaning}" for glyph, meaning in self.meanings.items() if glyph in used]
        if self.violation.expected & self.violation.actual:
            parts.append("* agreed")
        if self.violation.expected ^ self.violation.actual:
            parts.append("! in dispute")
        return ", ".join(parts)


def write_scene(failure: Failure, folder: Path) -> Path:
    """No other file is ever replaced, and the same failure is not written twice."""
    subject = failure.trial.spell if isinstance(failure.trial, Case) else "run"
    stem, text = f"fuzz-{subject}-{failure.violation.rule}", failure.scene.encode()
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    path = next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == text))
    path.write_bytes(text)
    return path
