"""A file or a message as numbered lines, without what an app put around them."""
