"""The front end that runs in the browser: its scripts, and the Python that answers them."""
