"""Card sheets in and out."""
