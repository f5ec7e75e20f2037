"""A report given back: as a tidy or edited list, in another format, or in words."""
