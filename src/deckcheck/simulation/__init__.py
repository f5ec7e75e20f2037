"""Many games at once, and what is learnt from them: odds, intervals, tuning and building."""
