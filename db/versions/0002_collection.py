"""The collection, and search keys without punctuation."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "owned",
        *(sa.Column(name, sa.String(), primary_key=True) for name in ("game", "id")),
        sa.Column("copies", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("number", "name", "kind")),
    )
    op.add_column("card", sa.Column("plain_keys", sa.String(), nullable=False, server_default=""))
