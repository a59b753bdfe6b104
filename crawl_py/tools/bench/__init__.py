"""`crawl-py bench`: the comparison with DCSS, and the hard cases, each beside its target."""
