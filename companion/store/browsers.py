"""Queries on each browser's list of games and remembered Friends."""

from sqlalchemy import ColumnElement, Update, bindparam, delete, false, func, literal, select, true, update

from companion.store.database import Database, now
from companion.store.schema import friends, games, listings

_SHOWN = select(listings.c.shown).where(
    listings.c.browser == bindparam("browser"), listings.c.game == bindparam("game")
)


def created(database: Database, browser: str) -> set[str]:
    """Return the ids of the games that a browser created."""
    with database.reading() as connection:
        return set(connection.scalars(select(listings.c.game).where(listings.c.browser == browser, listings.c.creator)))


def creators(database: Database, game: str) -> list[str]:
    query = select(listings.c.browser).where(listings.c.game == game, listings.c.creator).order_by(listings.c.browser)
    with database.reading() as connection:
        return list(connection.scalars(query))


def pass_on_creators(database: Database, source: str, target: str) -> None:
    """Make the creators of game `source` creators of game `target` too."""
    rows = select(listings.c.browser, literal(target), true(), false()).where(
        listings.c.game == source, listings.c.creator
    )
    adding = database.insert(listings).from_select(listings.c.keys(), rows)
    with database.writing() as connection:
        connection.execute(adding.on_conflict_do_update(index_elements=["browser", "game"], set_={"creator": True}))


def add_to_list(database: Database, browser: str, game: str) -> None:
    with database.reading() as connection:
        if connection.scalar(_SHOWN, {"browser": browser, "game": game}):
            return
    # Selecting from games adds nothing if the game was erased a moment ago.
    row = select(literal(browser), games.c.id, false(), true()).where(games.c.id == game).with_for_update(read=True)
    adding = database.insert(listings).from_select(listings.c.keys(), row)
    with database.writing() as connection:
        connection.execute(adding.on_conflict_do_update(index_elements=["browser", "game"], set_={"shown": True}))
        connection.execute(_with_copies(browser, game).values(shown=True))


def remove_from_list(database: Database, browser: str, game: str) -> None:
    with database.writing() as connection:
        connection.execute(_with_copies(browser, game).values(shown=False))


def _with_copies(browser: str, game: str) -> Update:
    """Return an UPDATE of a browser's listings of a game and its copies, which are shown or hidden together."""
    uid = select(games.c.uid).where(games.c.id == game).correlate(None).scalar_subquery()
    copies = select(games.c.id).where((games.c.uid == uid) | (games.c.id == game))
    return update(listings).where(listings.c.browser == browser, listings.c.game.in_(copies))


def remembered(database: Database, browser: str) -> dict[str, str]:
    """Return each Friend's JSON by its id, most recently used first."""
    query = select(friends.c.id, friends.c.body).where(friends.c.browser == browser).order_by(friends.c.used.desc())
    with database.reading() as connection:
        return {row.id: row.body for row in connection.execute(query)}


def remember(database: Database, browser: str, id: str, body: str, instead_of: str | None = None) -> None:
    row = database.insert(friends).values(browser=browser, id=id, body=body, used=now())
    with database.writing() as connection:
        if instead_of:
            connection.execute(delete(friends).where(_friend(browser, instead_of)))
        connection.execute(
            row.on_conflict_do_update(index_elements=["browser", "id"], set_={"body": body, "used": now()})
        )


def forget(database: Database, browser: str, id: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(friends).where(_friend(browser, id)))


def copy(database: Database, source: str, target: str) -> tuple[int, int]:
    """Give browser `target` the games, Friends and rights of `source`. Return the numbers of games and Friends."""
    own_games = select(literal(target), *listings.c["game", "creator", "shown"]).where(listings.c.browser == source)
    own_friends = select(literal(target), *friends.c["id", "body", "used"]).where(friends.c.browser == source)
    listing = database.insert(listings).from_select(listings.c.keys(), own_games)
    either = {name: listings.c[name] | listing.excluded[name] for name in ("creator", "shown")}
    with database.writing() as connection:
        connection.execute(listing.on_conflict_do_update(index_elements=["browser", "game"], set_=either))
        connection.execute(database.insert(friends).from_select(friends.c.keys(), own_friends).on_conflict_do_nothing())
        count = select(func.count())
        shown_games = own_games.where(listings.c.shown)
        game_count = connection.execute(count.select_from(shown_games.subquery())).scalar_one()
        friend_count = connection.execute(count.select_from(own_friends.subquery())).scalar_one()
    return game_count, friend_count


def _friend(browser: str, id: str) -> ColumnElement[bool]:
    return (friends.c.browser == browser) & (friends.c.id == id)
