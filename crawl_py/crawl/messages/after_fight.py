"""What a fight with the Hellspider came to: what the hero used, what she took, and what is left."""

from crawl_py.content.catalogue import Content
from crawl_py.core.percentages import whole_percent
from crawl_py.core.words import counted, listed, sentence
from crawl_py.crawl.hellspider.history import Saga
from crawl_py.crawl.hellspider.repertoire import new_patterns
from crawl_py.crawl.messages.hellspider import CAUSES
from crawl_py.crawl.messages.hellspider_answers import answer_explained
from crawl_py.crawl.messages.hellspider_fights import Bout
from crawl_py.crawl.messages.ledger import Section, bar, still_fresh
from crawl_py.trackers.counters import ranked, shares_of

_BARS = 4


def after_fight(content: Content, saga: Saga, bout: Bout) -> list[Section]:
    used = [bar(name, share) for name, share in shares_of(ranked(bout.harm)).items()][:_BARS]
    if bout.habits and saga.preset.learns_habits:
        shares = shares_of(ranked(bout.habits)).items()
        ways = (f"{CAUSES[habit]} {whole_percent(share)}%" for habit, share in shares)
        used.append(f"  Habits: {', '.join(ways)}.")
    took = [f"  {sentence(lesson)}." for lesson in bout.lessons]
    took += [f"  {answer_explained(answer)}" for answer in bout.answers]
    ahead = [f"  {still_fresh(saga)}"]
    if names := [pattern.name for pattern in new_patterns(content, saga)]:
        ahead.append(f"  Next she will show you her {listed(names)}.")
    cost = f"{counted(bout.turns, 'turn')}, for {bout.hp_lost} HP"
    return [
        Section(f"What you used, in {cost}", used),
        Section("What she took from it", took),
        Section("What is left to you", ahead),
    ]
