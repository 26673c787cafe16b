"""The marking page: one file in which markers, blind, give written answers their marks."""
