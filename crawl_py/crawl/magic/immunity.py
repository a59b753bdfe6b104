"""When magic can do nothing, however the dice fall. Previews, hints and the rules share these."""

from collections.abc import Iterable
from typing import assert_never

from crawl_py.content import magic as kinds
from crawl_py.content.catalogue import Content
from crawl_py.content.creatures import Monster
from crawl_py.content.places import Hazard, Terrain
from crawl_py.content.terms import Element
from crawl_py.core.words import tallied
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.magic.chances import chance_to_land, percent_taken
from crawl_py.crawl.rules.combat.odds import can_be_banished, can_be_envenomed, is_harmed_by
from crawl_py.engine.components import Stats
from crawl_py.engine.walking import can_stand

_HD_SPREAD = 2


def is_immune(board: Board, magic: kinds.Magic, power: int, victim: Figure) -> bool:
    """Whether the magic has effects for a victim, and none of them can work on this one."""
    if (element := _sure_element(magic)) and element not in victim.stats.resist:
        return False
    lands = magic.hex is None or chance_to_land(magic, power, victim) > 0
    tried = False
    for effect in magic.effects:
        works = _works(board, effect, victim)
        # A cloud is laid whether or not the hex gets past MR.
        if works and (lands or isinstance(effect, kinds.Fill)):
            return False
        tried = tried or works is not None
    return tried


def immune_among(
    board: Board, magic: kinds.Magic, power: int, victims: Iterable[Figure]
) -> list[Figure]:
    if element := _sure_element(magic):
        victims = [victim for victim in victims if element in victim.stats.resist]
    elif magic.pull and magic.hex is None:  # That works on all who can be moved.
        victims = [victim for victim in victims if "stationary" in victim.stats.traits]
    return [victim for victim in victims if is_immune(board, magic, power, victim)]


def _sure_element(magic: kinds.Magic) -> Element | None:
    """Most magic can wound all who have no resistance to its element, and so needs no more test."""
    damage = magic.damage
    is_sure = damage and magic.hex is None and damage.grows_with != "poison"
    return damage.element if damage and is_sure else None


def immunity_note(foes: list[Figure]) -> str:
    return f"Immune: {', '.join(tallied((foe.name for foe in foes), articles=False))}"


def evident_futility(content: Content, caster: Figure, magic: kinds.Magic) -> str:
    """Why the caster's own state makes the magic useless, if it does. Previews say this too."""
    anchored = "anchored" in caster.stats.traits
    for effect in magic.effects:
        later = content.statuses[effect.status].then if isinstance(effect, kinds.Inflict) else ()
        moves = isinstance(effect, kinds.Blink | kinds.Teleport) or kinds.Teleport() in later
        if anchored and moves:
            return "You are anchored in space. No magic moves you until that ends, so walk."
    only_drains = {type(effect) for effect in magic.effects} == {kinds.Drain}
    return (
        "You are not wounded. Use it when hurt."
        if only_drains and caster.hp >= caster.max_hp
        else ""
    )


def _works(board: Board, effect: kinds.Effect, victim: Figure) -> bool | None:
    """None for an effect that nobody can be immune to, since it does a victim no harm."""
    content, stats = board.content, victim.stats
    match effect:
        case kinds.Damage():
            fuelled = effect.grows_with != "poison" or victim.poison > 0
            return fuelled and _can_wound(content, effect, stats)
        case kinds.Pull() | kinds.Knockback():
            return "stationary" not in stats.traits
        case kinds.Fill() if hazard := hazard_of(content, effect.cloud):
            cell = victim.at
            is_laid = not effect.only_fuel or cell in board.fumes or board.grid[cell].flammable
            return is_laid and can_suffer(content, hazard, stats)
        case kinds.Drain() | kinds.Torment():
            return percent_taken(content, stats, "negative") > 0
        case kinds.Envenom():
            return can_be_envenomed(stats, effect)
        case kinds.Inflict():
            return effect.only is None or effect.only in stats.traits
        case kinds.Banish():
            return can_be_banished(stats)
        case kinds.Pacify():
            return can_be_pacified(stats)
        case kinds.Polymorph():
            return bool(polymorph_forms(content, victim.kind, stats, board.grid[victim.at]))
        case kinds.Cure() | kinds.Restore():
            return None
        case _ if isinstance(effect, kinds.AreaEffect):
            return None
        case _:
            assert_never(effect)


def _can_wound(content: Content, damage: kinds.Damage, stats: Stats) -> bool:
    return damage.share < 100 or percent_taken(content, stats, damage.element) > 0


def hazard_of(content: Content, cloud: str) -> Hazard | None:
    """What a cloud does, or will do once it has caught."""
    kind = content.clouds[cloud]
    return kind.hazard or content.clouds[kind.becomes or cloud].hazard


def can_suffer(content: Content, hazard: Hazard, stats: Stats) -> bool:
    return is_harmed_by(stats, hazard) and (
        _can_wound(content, hazard.damage, stats)
        or (hazard.poison is not None and can_be_envenomed(stats, hazard.poison))
        or hazard.inflicts is not None
    )


def can_be_pacified(stats: Stats) -> bool:
    return not stats.heroic and "implacable" not in stats.traits


def polymorph_forms(content: Content, kind: str, stats: Stats, ground: Terrain) -> list[Monster]:
    if stats.heroic or "unchanging" in stats.traits or "conjured" in stats.traits:
        return []
    wild = {spawn.monster for branch in content.branches.values() for spawn in branch.monsters}
    return [
        form
        for form in map(content.monsters.__getitem__, sorted(wild - {kind}))
        if abs(form.hd - stats.hd) <= _HD_SPREAD and can_stand(form.traits, ground) and form.brain
    ]
