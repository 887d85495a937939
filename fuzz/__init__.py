"""Coverage-guided fuzzing of the parsers that were written here. See docs/faults.md."""
