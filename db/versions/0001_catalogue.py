"""Cards, added games, hidden practice cards and the release stamp."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_CARD_TEXTS = (
    "number", "name", "kind", "name_en", "reading", "romaji", "aliases", "set", "text", "text_en",
    "flavor", "effect", "stats", "name_keys", "sound_keys",
)  # fmt: skip


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(), primary_key=True)


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(), nullable=False)


def upgrade() -> None:
    bundled: sa.Column[bool] = sa.Column("bundled", sa.Boolean(), primary_key=True)
    op.create_table("card", _key("game"), _key("id"), bundled, *map(_text, _CARD_TEXTS))
    op.create_index("ix_card_id", "card", ["id"])
    op.create_table("game", _key("id"), _text("rules"))
    op.create_table("hidden", _key("game"), _key("id"))
    op.create_table("meta", _key("key"), _text("value"))
