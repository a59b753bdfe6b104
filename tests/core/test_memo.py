"""A kept result never outlives its arguments."""

from crawl_py.core.memo import keeps_last


def test_the_last_result_is_kept_only_for_the_very_same_arguments():
    keys_of, table = keeps_last(list), {"a": 1, "b": 2}
    assert keys_of(table) is keys_of(table)
    assert keys_of({"b": 2, "a": 1}) == ["b", "a"]
    assert keys_of(table) == ["a", "b"]
