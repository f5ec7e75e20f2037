"""The strict reader, which alone gives verdicts. docs/grammar.md states it, and must change with it."""
