import pytest

from crawl_py.core.errors import FileError
from crawl_py.ui.options import read_options

RC = """\
# Mine
autofight_stop = 70   # careful
show_more = False
tile_font_size = 12
{
hp_warning = 99
}
"""


def test_what_we_lack_is_skipped_with_one_notice(tmp_path):
    (path := tmp_path / "rc").write_text(RC)
    options = read_options(path)
    assert (options.autofight_stop, options.show_more, options.hp_warning) == (70, False, 30)
    assert options.notice == "Skipped 2 settings that crawl-py lacks, from line 4."


def test_a_bad_value_names_its_line(tmp_path):
    (path := tmp_path / "rc").write_text(RC.replace("70", "lots"))
    with pytest.raises(FileError, match=r"rc:2: autofight_stop must be a number from 0 to 100"):
        read_options(path)
