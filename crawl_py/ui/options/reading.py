"""Reading options by the grammar of DCSS's options guide. What cannot be used is skipped."""

import os
import re
from pathlib import Path

from attrs import evolve, field

from crawl_py.core.errors import FileError
from crawl_py.core.records import define
from crawl_py.core.textfile import MEGABYTE, read_text
from crawl_py.ui.options.applying import COMMENT, Draft, Unusable, members
from crawl_py.ui.options.lines import Statement, statements_in
from crawl_py.ui.options.settings import Options
from crawl_py.ui.options.skipping import Skipped

_MOST_FILES = 50
_MOST_EXPANSION = MEGABYTE  # Characters that variables may add, since each can double the last.
_VARIABLE = re.compile(r"\$([A-Za-z_-]+)")
_NOT_TEXT = re.compile("[\0\N{REPLACEMENT CHARACTER}]")


def read_options(path: Path) -> Options:
    return parse_options(_text_of(path), str(path), path.parent)


def parse_options(text: str, source: str = "options", folder: Path | None = None) -> Options:
    """`source` names the text in errors. Without a `folder`, `include` reads no file."""
    reader = _Reader([folder] if folder else [], {os.path.realpath(source)})
    reader.read(text, source)
    return Options(**reader.draft.fields, skipped=tuple(reader.skipped))


def _text_of(path: Path) -> str:
    """DCSS takes comments in any encoding, so only a setting has to be UTF-8."""
    return read_text(path, errors="replace")


@define
class _Reader:
    folders: list[Path]  # Of the file being read, and of those that include it.
    files: set[str]
    draft: Draft = field(factory=Draft)
    aliases: dict[str, str] = field(factory=dict)
    variables: dict[str, str] = field(factory=dict)
    constants: set[str] = field(factory=set)
    skipped: list[Skipped] = field(factory=list)
    expansion: int = 0

    def read(self, text: str, source: str, included_as: str = "") -> None:
        for statement in statements_in(text):
            try:
                if statement.skip:
                    raise Unusable(statement.skip)
                self._take(statement.text)
            except Unusable as reason:
                self._skip(included_as, statement, str(reason))
            except ValueError as error:
                raise FileError(source, statement.line, str(error)) from error

    def _skip(self, file: str, statement: Statement, reason: str) -> None:
        """Lua that goes on from the line before is listed with it."""
        ends = [(each.file, each.last + 1, each.reason) for each in self.skipped[-1:]]
        if reason == "Lua" and ends == [(file, statement.line, reason)]:
            self.skipped[-1] = evolve(self.skipped[-1], last=statement.last)
        else:
            skipped = Skipped(file, statement.line, statement.last, statement.text, reason)
            self.skipped.append(skipped)

    def _take(self, text: str) -> None:
        before, equals, value = text.partition("=")
        before = before.strip()
        sign = before[-1] if before.endswith(tuple("+-^:")) else ""
        name = before.removesuffix(sign).strip()
        if _NOT_TEXT.search(COMMENT.sub("", text)):
            raise Unusable("not UTF-8 text; save the file as UTF-8")
        if not (equals and name):
            raise Unusable("not a setting, which would be name = value")
        value = _VARIABLE.sub(self._expanded, value)
        plain = value.partition("#")[0].strip()
        if sign == ":" and name.startswith("$"):
            if name[1:] not in self.constants:
                self.variables[name[1:]] = COMMENT.sub("", value).strip()
        elif sign == ":":
            self.aliases[name.lower()] = plain.lower()
        else:
            name = self.aliases.get(name.lower(), name.lower())
            if name == "include":
                self._include(plain)
            elif name == "constant":
                self.constants.add(plain)
            elif name in ("opt", "option"):
                self._several(plain)
            else:
                self.draft.apply(name, f"{sign}=", value)

    def _expanded(self, found: re.Match[str]) -> str:
        if found[1] not in self.variables:
            return found[0]
        self.expansion += len(self.variables[found[1]])
        if self.expansion > _MOST_EXPANSION:
            raise Unusable("variables may add at most 1 MB of text")
        return self.variables[found[1]]

    def _several(self, text: str) -> None:
        """NetHack's style: `OPTION = show_more, !explore_greedy, hp_warning:40`."""
        parts, problems = members(text), []
        for part in parts:
            name, colon, value = part.partition(":")
            value = value if colon else str(not name.startswith("!"))
            name = name.removeprefix("!").strip().lower()
            try:
                self.draft.apply(self.aliases.get(name, name), "=", value)
            except (Unusable, ValueError) as reason:
                problems.append(f"{name[:40]}: {reason}")
        if problems:
            raise Unusable("; ".join(problems[:3]), in_part=len(problems) < len(parts))

    def _include(self, name: str) -> None:
        """A file is read once, so that two which include each other come to an end."""
        if not self.folders:
            raise Unusable("no other file can be included here")
        paths = (folder / name for folder in reversed(self.folders))
        if not (path := next(filter(os.path.isfile, paths), None)):
            raise Unusable("there is no such file beside this one")
        if os.path.realpath(path) in self.files:
            raise Unusable("that file has been read already")
        if len(self.files) > _MOST_FILES:
            raise Unusable(f"at most {_MOST_FILES} files are included")
        self.files.add(os.path.realpath(path))
        try:
            text = _text_of(path)
        except FileError as error:
            raise Unusable(f"that file {error.cause}") from error
        self.folders.append(path.parent)
        self.read(text, str(path), name)
        self.folders.pop()
