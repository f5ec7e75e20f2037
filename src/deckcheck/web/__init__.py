"""The page: the folder that `site` writes, and the Python that answers it in the browser."""
