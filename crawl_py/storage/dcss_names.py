"""DCSS's abbreviations, by which its players and its score sites know a character."""

from crawl_py.storage.xlog import Record

# Those that are not simply the name's initials.
_IRREGULAR = {"Conjurer": "Cj", "Gargoyle": "Gr", "Merfolk": "Mf", "Warper": "Wr"}
_BRANCHES = {"Nest": "Spider"}


def character_code(species: str, background: str) -> str:
    """A Human Fire Elementalist is HuFE."""
    return _abbreviation(species) + _abbreviation(background)


def _abbreviation(name: str) -> str:
    first, *rest = name.split() or [""]
    return _IRREGULAR.get(name) or ((first[0] + rest[-1][0]).upper() if rest else first[:2].title())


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
