"""The schema as the newest migration leaves it."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, MetaData, Table, Text, false

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("watch", Text, nullable=False, unique=True),
    # The game file without its entries.
    Column("setup", Text, nullable=False),
    Column("created", Text, nullable=False, index=True),
    # How many entries came with the game file, and how many there are now.
    Column("imported", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("updated", Text, nullable=False, index=True),
    # The game's result, so that History need not replay the log. It is null until it has been computed.
    Column("result", Text),
    # A token for the tap or rematch that created the game, so that repeating it finds the same game. It is separate
    # from the id, which is never reused.
    Column("origin", Text, index=True, unique=True),
    # The game's permanent id. Copies share it, and it gives no right to play.
    Column("uid", Text, index=True),
    # Whether this is a copy that the players have not chosen to count.
    Column("aside", Boolean, nullable=False, server_default=false()),
    # The date from the log's `setup` entries, if any, so that a list is sorted without replaying its games.
    Column("corrected_date", Text),
)

entries = Table(
    "entries",
    metadata,
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("key", Text),
    Column("at", Text),
)

# Each browser's list of games.
listings = Table(
    "listings",
    metadata,
    Column("browser", Text, primary_key=True),
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("creator", Boolean, nullable=False),
    # A game taken off the list keeps its row, so that its creator can still erase it.
    Column("shown", Boolean, nullable=False),
)

friends = Table(
    "friends",
    metadata,
    Column("browser", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("used", Text, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
