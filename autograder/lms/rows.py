"""Looks up the rows of a roster that one hand-in could belong to."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping

from autograder.lms.records import Origin, Roster, RosterRow, Rows, System
from autograder.lms.text import folded, letters, words


class RowFinder:
    """A roster, indexed by each thing that can identify a student."""

    def __init__(self, roster: Roster) -> None:
        self.export = roster.export
        self.unicode = roster.table.unicode
        self.by_id = self._index(lambda row: [row.student.id])
        self.by_account = self._index(lambda row: [row.account])
        self.by_alias = self._index(lambda row: row.aliases)
        self.by_folded_alias = self._index(lambda row: map(folded, row.aliases))
        self.by_words = self._index(lambda row: [_sorted_words(row.student.name)])
        self.by_letters = self._index(lambda row: [letters(row.student.name)])
        self.by_group = self._index(lambda row: map(letters, row.groups))

    def _index(self, keys: Callable[[RosterRow], Iterable[Hashable]]) -> dict[Hashable, Rows]:
        index = defaultdict(list)
        for row in self.export.rows:
            for key in filter(None, set(keys(row))):
                index[key].append(row)
        return index

    def candidates(self, student: str, origin: Origin) -> Rows:
        """The rows that fit a hand-in by the strongest identifier that fits any."""
        system, account = origin.get("system", System.PLAIN), origin.get("account", student)
        if system == System.PLAIN:
            return (
                self.by_id[student]
                or self._by_username(account)
                or self.by_words[_sorted_words(account)]
            )
        if system == System.GRADESCOPE:
            return self._by_username(account) or self._by_other_ids(origin)
        if system != self.export.system:
            return []
        if system == System.BRIGHTSPACE:
            return (
                self._by_id_within(origin["name"]) or self.by_words[_sorted_words(origin["name"])]
            )
        if system == System.BLACKBOARD:
            return self._by_username(account)
        return self.by_account[account]

    def _by_username(self, username: str) -> Rows:
        return self.by_alias[username] or self.by_folded_alias[folded(username)]

    def _by_other_ids(self, origin: Origin) -> Rows:
        """For a roster that lacks the e-mail address by which Gradescope knows a student."""
        name = origin["name"]
        for alias in (origin["number"], origin["account"].partition("@")[0]):
            if rows := [r for r in self._by_username(alias) if not self.names_differ(name, r)]:
                return rows
        return self.by_words[_sorted_words(name)]

    def _by_id_within(self, name: str) -> Rows:
        """Looks up the username or student number that a Brightspace site may add to the name."""
        parts = re.findall(r"[^\s,()\[\]]+", name)
        parts = [*parts[:1], *parts[-1:], *re.findall(r"\d{4,}", name)]
        rows = {row.index: row for part in parts for row in self._by_username(part)}
        return [row for row in rows.values() if not self.names_differ(name, row)]

    def names_differ(self, name: str, row: RosterRow) -> bool:
        """Whether the download's name is surely not the row's. Either may have further words."""
        if letters(name) == letters(self.export.anonymous_name):
            return False
        # Only ASCII words are sure to survive a spreadsheet, which may save other letters as ?.
        parts = row.student.name.split()
        trusted = [part for part in parts if part.isascii() and "?" not in part]
        if not trusted and self.unicode:
            trusted = parts
        joined = letters(name)
        within = all(word in joined for word in words(" ".join(trusted)))
        return not within and not set(words(name)) <= set(words(row.student.name))

    def groups(self, names: Mapping[str, str], found: Mapping[str, Rows]) -> dict[str, Rows]:
        """Each Moodle hand-in's members, or {} if the hand-ins are mostly named like students.

        A group's folder has the group's number, which some participant may have too.
        """
        members = {student: self._members(name) for student, name in names.items()}
        people = sum(
            _sorted_words(r.student.name) == _sorted_words(names[s])
            for s in names
            for r in found[s]
        )
        return members if sum(map(bool, members.values())) > people else {}

    def _members(self, name: str) -> Rows:
        """The group's rows. A folder's name has no punctuation: if it fits two groups, none."""
        rows = self.by_group[letters(name)]
        spellings = {g for row in rows for g in row.groups if letters(g) == letters(name)}
        return rows if len(spellings) == 1 else []


def _sorted_words(name: str) -> tuple[str, ...]:
    """The same for "Doe, Jane" and "jane_doe"."""
    return tuple(sorted(words(name)))
