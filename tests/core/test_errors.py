import pickle

from crawl_py.core.errors import FileError


def test_a_file_s_fault_can_pass_between_processes():
    sent = pickle.loads(pickle.dumps(FileError("mine/spells.toml", 7, "no shape")))
    assert (type(sent), str(sent)) == (FileError, "mine/spells.toml:7: no shape")
