from crawl_py.core.intervals import ratio_of


def test_a_ratio_of_sums_has_the_delta_methods_margin():
    # 20 / 4 is 5. The residuals are -3, 1 and 2, so the margin is 1.96 * sqrt(7 * 3) / 4.
    assert ratio_of([(2, 1), (6, 1), (12, 2)]) == {"mean": 5, "margin": 2.2}


def test_a_ratio_needs_two_pairs_for_a_margin_and_one_for_a_mean():
    assert ratio_of([(3, 2)]) == {"mean": 1.5, "margin": None}
    assert ratio_of([]) is None
