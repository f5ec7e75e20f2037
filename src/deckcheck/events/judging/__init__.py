"""Who is who, which of their lists counts, and its verdict."""
