"""The effect notation: text to steps, and steps to words. It is parsed, never evaluated."""
