"""Brings the files of a course folder from version 1.0.0 up to date. Each step can be repeated."""
