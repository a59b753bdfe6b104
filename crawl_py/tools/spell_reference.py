"""Writes the manual's spell reference from the content: `make docs`."""

import sys
from itertools import groupby

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import load_content
from crawl_py.content.magic import Spell
from crawl_py.core.words import listed
from crawl_py.crawl.components import Talent
from crawl_py.crawl.magic.plan import range_of
from crawl_py.crawl.messages.diagrams import KEY, diagram, model_caster
from crawl_py.crawl.messages.spell_numbers import facts
from crawl_py.crawl.rules.combat.odds import spell_power

_POWER = 50
_HEAD = f"""\
# Spells

These are the solo game's spells. A spell costs its level in MP. Numbers are at power {_POWER}, or
at the spell's cap if that is lower. In the game, `I` shows them at your own power. `make docs`
writes this page from the content.

A spell that you can [stride](footwork.md#the-rules) with is anchored: its diagram is the cells that
it covers, facing north if it turns. Other diagrams show one cast at some example foes, `m`. A strip
that ends in `>` gives the strength at each distance. The list under a diagram is the spell's
[refinements](refinements.md).

```
{KEY}
```
"""


def reference(content: Content) -> str:
    learnable = (spell for spell in content.spells.values() if not spell.innate)
    spells = sorted(learnable, key=lambda spell: (spell.level, spell.name))
    parts = [_HEAD]
    for level, group in groupby(spells, key=lambda spell: spell.level):
        parts += [f"## Level {level}\n", *(_entry(content, spell) for spell in group)]
    return "\n".join(parts)


def _entry(content: Content, spell: Spell) -> str:
    power = spell_power(Talent(fixed_power=_POWER), spell)
    books = [kind.name for kind in content.items.values() if spell.id in kind.spells]
    schools = "/".join(spell.schools).title()
    about = f"`{spell.id}`: {schools}, power cap {spell.cap}. In the {listed(books)}."
    numbers = facts(content, spell, power, range_of(model_caster(), spell, power))
    text = " ".join([about, spell.description, *numbers])
    picture = "\n".join(diagram(content, spell, power))
    own = (each for each in content.refinements.values() if each.spell == spell.id)
    refinements = "".join(f"- **{r.name}** (`{r.id}`): {r.description}\n" for r in own)
    return f"### {spell.name}\n{text}\n```\n{picture}\n```\n{refinements}"


if __name__ == "__main__":
    sys.stdout.write(reference(load_content()))
