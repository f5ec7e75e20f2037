"""The files of the static page: its scripts, the Python that they run, and the runtime for that."""
