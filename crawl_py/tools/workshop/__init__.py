"""`crawl-py spell`: drawing a spell, weighing it beside its peers, and trying it in an arena."""
