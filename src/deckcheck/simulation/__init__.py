"""Bots, runs of many games, statistics, exact odds and tuning, for any game with an engine."""
