"""Carrying out the effects that the tables name."""

from typing import assert_never

from crawl_py.core.words import a, counted, sentence
from crawl_py.delve.rules import foes, gear, goals, injuries, pack, stats, targets
from crawl_py.delve.rules.play import Play
from crawl_py.delve.state import Discovery, Fight, Hero, Lock, Snare
from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.rolls import Luck, Row, sides_of
from crawl_py.engine.log import Tone

_TONES: dict[Luck, Tone] = {"good": "good", "plain": "plain", "bad": "warning"}


def apply(
    play: Play, effects: fx.Effects, actor: Hero | None = None, healer: Hero | None = None
) -> None:
    """`actor` is the hero concerned, if there is one, and heals or cures unless another does."""
    for effect in effects:
        if not play.heroes:
            return
        if isinstance(effect, fx.OnHeroes):
            for hero in targets.chosen(play, effect, actor):
                if hero.alive and targets.affects(play, effect, hero):
                    _on_hero(play, effect, hero, healer or actor)
        elif isinstance(effect, fx.PartyEffect):
            _on_party(play, effect, actor)
        elif play.campaign.dungeon:
            _in_dungeon(play, effect, actor)


def roll_on(play: Play, key: str, add: int = 0, actor: Hero | None = None) -> Row:
    table = play.place.tables[key]
    faces = tuple(play.rng.between(1, sides) for sides in sides_of(table.dice))
    row = table.row(sum(faces) + add)
    play.show_dice(table.name, table.dice, faces, add, row.text, _TONES[row.luck])
    apply(play, row.effects, actor)
    return row


def earn_xp(play: Play, rolls: int = 1) -> None:
    play.campaign.xp_rolls += rolls
    play.tell(f"You earn {'an XP roll' if rolls == 1 else f'{rolls} XP rolls'}.", "good")


def _on_hero(play: Play, effect: fx.HeroEffect, hero: Hero, actor: Hero | None) -> None:
    match effect:
        case fx.Hurt():
            amount = play.amount(effect.amount, "Damage")
            play.tell(f"{hero.name} takes {amount} damage.", "danger")
            injuries.hurt(play, hero, amount)
        case fx.Heal():
            skill = stats.bonus(play, actor, "healing") if actor else 0
            injuries.heal(play, hero, play.amount(effect.amount, "Healing", skill))
        case fx.Madden():
            hero.madness += play.amount(effect.amount, "Madness")
            limit = stats.sanity(play, hero)
            play.tell(f"{hero.name}'s Madness is {hero.madness}, of {limit} bearable.", "danger")
        case fx.Soothe():
            hero.madness = max(0, hero.madness - play.amount(effect.amount, "Calm"))
            play.tell(f"{hero.name}'s Madness falls to {hero.madness}.", "good")
        case fx.Refresh():
            amount = min(hero.spent["slots"], play.amount(effect.amount, "Slots"))
            stats.spend(hero, "slots", -amount)
            play.tell(f"{hero.name} regains {counted(amount, 'spell slot')}.", "good")
        case fx.Sap():
            if left := stats.left_in(play, hero, "slots"):
                amount = min(left, play.amount(effect.amount, "Slots"))
                stats.spend(hero, "slots", amount)
                play.tell(f"{hero.name} loses {counted(amount, 'spell slot')}.", "warning")
        case fx.Drain():
            injuries.drain(play, hero)
        case fx.Drag():
            play.campaign.heroes.sort(key=lambda other: other is not hero)
            play.tell(f"{hero.name} is dragged to the front.", "warning")
        case fx.Give():
            rounds = play.amount(effect.rounds, "Rounds") if effect.rounds else 0
            injuries.give_condition(play, hero, effect.condition, rounds)
        case fx.Cure():
            _cure(play, effect, hero, actor or hero)
        case fx.Save():
            saved = injuries.roll_save(play, hero, effect.hazard, targets.save_level(play, effect))
            apply(play, effect.success if saved else effect.fail, hero)
        case _:
            assert_never(effect)


def _on_party(play: Play, effect: fx.PartyEffect, actor: Hero | None) -> None:
    match effect:
        case fx.Gain():
            _gain(play, effect)
        case fx.Lose():
            if owned := pack.total(play, effect.sort):
                amount = min(owned, play.amount(effect.amount, "Loss"))
                pack.pay_out(play, effect.sort, amount)
                play.tell(f"You lose {pack.so_much(effect.sort, amount)}.", "warning")
        case fx.Learn():
            earn_xp(play)
        case fx.Quest():
            goals.give_quest(play)
        case fx.Roll():
            roll_on(play, effect.table, effect.add, actor)
        case fx.Do():
            apply(play, play.place.scripts[effect.script], actor)
        case fx.Chance():
            yes = "yes, but you have none" if _nothing_to_lose(play, effect.then) else "yes"
            happens = play.risk(effect.name, effect.in_six, yes, "no")
            apply(play, effect.then if happens else effect.otherwise, actor)
        case fx.When():
            holds = effect.tag in stats.scene_tags(play)
            apply(play, effect.then if holds else effect.otherwise, actor)
        case _:
            assert_never(effect)


def _nothing_to_lose(play: Play, effects: fx.Effects) -> bool:
    return all(isinstance(each, fx.Lose) and not pack.total(play, each.sort) for each in effects)


def _in_dungeon(play: Play, effect: fx.DungeonEffect, actor: Hero | None) -> None:
    dungeon, fight = play.dungeon, play.fight
    match effect:
        case fx.Meet():
            kind = effect.foe or foes.any_of_rank(play, effect.rank or "minion")
            play.plan(Fight(foes.spawn(play, kind), ambush=effect.ambush))
        case fx.Trap():
            play.plan(Snare(effect.trap or play.rng.choice(list(play.place.traps)), effect.guards))
        case fx.Door() if dungeon.heading is not None:
            level = stats.hazard_level(play, effect.level)
            play.plan(Lock(dungeon.heading, effect.name, level, list(effect.ways)))
        case fx.Find():
            play.plan(Discovery(effect.feature))
        case fx.Enter() if not dungeon.zone_tiles:
            zone = play.place.zones[effect.zone]
            dungeon.zone, dungeon.zone_tiles = effect.zone, play.amount(zone.tiles, "Tiles")
            length = counted(dungeon.zone_tiles, "tile")
            play.tell(f"For {length}, {a(zone.name)}. {zone.text}".strip(), "omen")
        case fx.Mark() if effect.mark not in dungeon.marks:
            dungeon.marks.append(effect.mark)
        case fx.Blast() if fight and targets.can_blast(play, effect):
            _blast(play, effect, fight, actor or play.line[0])
        case fx.Rally() if fight and 0 < fight.foe.left < fight.foe.full:
            foe = fight.foe
            amount = min(foe.full - foe.left, play.amount(effect.amount, "Rally"))
            foe.left += amount
            joins = f"{amount} more {'joins' if amount == 1 else 'join'}"
            news = joins if play.kind(foe).minor else f"{amount} Life returns to"
            play.tell(f"{news} {foes.band_name(play, foe)}.", "warning")
        case fx.Weaken():
            _weaken(play, effect)
        case fx.Escape() if fight:
            foes.withdraw(play)
        case fx.Door() | fx.Enter() | fx.Mark() | fx.Blast() | fx.Rally() | fx.Escape():
            pass  # Its condition above does not hold.
        case _:
            assert_never(effect)


def _weaken(play: Play, effect: fx.Weaken) -> None:
    met = (task.foe for task in play.dungeon.agenda if isinstance(task, Fight))
    for boss in (foe for foe in met if foe.final):
        boss.left = boss.full = max(1, boss.full - play.amount(effect.life, "Harm"))
        boss.attacks = max(1, boss.attacks - effect.attacks)
        strength = f"{boss.full} Life and {counted(boss.attacks, 'blow')}"
        play.tell(sentence(f"{foes.name_of(play, boss)} is left with {strength}."), "good")


def _cure(play: Play, effect: fx.Cure, hero: Hero, healer: Hero) -> None:
    if effect.level is not None:
        throw = targets.cure_check(healer, effect.level).roll(play.rng)
        play.show(throw, healer, "blesses", "it takes" if throw.success else "wasted")
        if not throw.success:
            return
    for key in effect.conditions:
        if key in hero.conditions:
            injuries.cure_condition(play, hero, key)


def _gain(play: Play, effect: fx.Gain) -> None:
    item = play.content.items[effect.item]
    count = play.amount(effect.amount, sentence(item.name)) * effect.times
    if item.sort == "gold":
        count = count * play.tier.number * (100 + stats.party_bonus(play, "greed")) // 100
    if count > 0:
        play.tell(f"You gain {pack.so_many(item, count)}.", "good")
        gear.acquire(play, effect.item, count)


def _blast(play: Play, blast: fx.Blast, fight: Fight, caster: Hero) -> None:
    foe = fight.foe
    throw = targets.blast_check(play, blast, caster).roll(play.rng)
    if not throw.success:
        play.show(throw, caster, "casts", "no effect")
        return
    if play.kind(foe).minor and foe.left:
        amount = throw.multiples + play.amount(blast.slays, "Blast")
    else:
        amount = play.amount(blast.wounds, "Blast")
        amount += throw.multiples - 1 if amount else 0
    outcomes = [foes.wound(play, foe, amount, leader=not foe.left)[1]] if amount else []
    if blast.stuns and not foe.beaten:
        fight.stunned = max(fight.stunned, blast.stuns)
        outcomes.append("stunned")
    fight.burnt |= blast.element == "fire"
    play.show(throw, caster, "casts", ", ".join(outcomes) or "no effect", "good")
    if throw.is_great or blast.stuns:
        foes.stagger(play, fight)
