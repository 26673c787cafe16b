"""Reads an LMS's downloads and gradebooks, and writes the files that go back to it."""
