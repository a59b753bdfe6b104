"""Lines of the logfile as DCSS's score sites expect them."""

from crawl_py.engine.character_codes import character_code
from crawl_py.storage.xlog import Record

_BRANCHES = {"Nest": "Spider"}


def with_character_code(record: Record) -> Record:
    """Earlier releases logged plain initials, such as HuCo for HuCj."""
    if "race" in record and "cls" in record:
        return {**record, "char": character_code(record["race"], record["cls"])}
    return record


def in_dcss_terms(record: Record) -> Record:
    """Also with DCSS's name for the branch, and `lv`, its version of the line's form."""
    fields = {"v": record.get("v", ""), "lv": "0.1", **with_character_code(record)}
    if branch := _BRANCHES.get(fields.get("br", "")):
        fields |= {"br": branch, "place": f"{branch}:{fields.get('lvl', '')}"}
    return fields
