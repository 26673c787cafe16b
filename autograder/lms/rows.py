"""Looks up the rows of a roster that one hand-in could belong to."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping

from autograder.lms.records import Origin, Roster, RosterRow, Rows, System
from autograder.lms.text import folded, letters, words


class RowFinder:
    def __init__(self, roster: Roster) -> None:
        self.sheet = roster.sheet
        self.unicode = roster.table.unicode
        self.by_id = self._index(lambda row: [row.student.id])
        self.by_account = self._index(lambda row: [row.account])
        self.by_alias = self._index(lambda row: row.aliases)
        self.by_folded_alias = self._index(lambda row: map(folded, row.aliases))
        self.by_words = self._index(lambda row: [_bag(row.student.name)])
        self.by_letters = self._index(lambda row: [letters(row.student.name)])
        self.by_group = self._index(lambda row: map(letters, row.groups))

    def _index(self, keys: Callable[[RosterRow], Iterable[Hashable]]) -> dict[Hashable, Rows]:
        index = defaultdict(list)
        for row in self.sheet.rows:
            for key in filter(None, set(keys(row))):
                index[key].append(row)
        return index

    def candidates(self, student: str, origin: Origin) -> Rows:
        system, account = origin.get("system", System.PLAIN), origin.get("account", student)
        if system == System.PLAIN:
            return self.by_id[student] or self._by_username(account) or self.by_words[_bag(account)]
        if system != self.sheet.system:
            return []
        if system == System.BRIGHTSPACE:
            return self._by_id_within(origin["name"]) or self.by_words[_bag(origin["name"])]
        if system == System.BLACKBOARD:
            return self._by_username(account)
        return self.by_account[account]

    def _by_username(self, username: str) -> Rows:
        return self.by_alias[username] or self.by_folded_alias[folded(username)]

    def _by_id_within(self, name: str) -> Rows:
        """A Brightspace site may add a username or a student number to the name."""
        parts = re.findall(r"[^\s,()\[\]]+", name)
        parts = [*parts[:1], *parts[-1:], *re.findall(r"\d{4,}", name)]
        rows = {row.index: row for part in parts for row in self.by_alias[part]}
        return [row for row in rows.values() if not self.differ(name, row)]

    def differ(self, name: str, row: RosterRow) -> bool:
        """Whether the download's name is surely not the row's. Either may have further words."""
        if letters(name) == letters(self.sheet.anonymous_name):
            return False
        # A spreadsheet garbles other letters, or saves them as question marks.
        parts = row.student.name.split()
        trusted = [part for part in parts if part.isascii() and "?" not in part]
        if not trusted and self.unicode:
            trusted = parts
        joined = letters(name)
        within = all(word in joined for word in words(" ".join(trusted)))
        return not within and not set(words(name)) <= set(words(row.student.name))

    def groups(self, names: Mapping[str, str], found: Mapping[str, Rows]) -> dict[str, Rows]:
        """Moodle numbers a group's folder by the group, and a participant may have that number."""
        members = {student: self._members(name) for student, name in names.items()}
        people = sum(_bag(r.student.name) == _bag(names[s]) for s in names for r in found[s])
        return members if sum(map(bool, members.values())) > people else {}

    def _members(self, name: str) -> Rows:
        """A folder's name has lost the group's punctuation, so it may fit two groups."""
        rows = self.by_group[letters(name)]
        spellings = {g for row in rows for g in row.groups if letters(g) == letters(name)}
        return rows if len(spellings) == 1 else []


def _bag(name: str) -> tuple[str, ...]:
    """The same for "Doe, Jane" and "jane_doe"."""
    return tuple(sorted(words(name)))
