"""Which tallies are known: those that were tracked all along, or counted since the last play."""

from collections.abc import Collection
from typing import NamedTuple, Self

from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.rulebook import TALLIES

# The tallies that a table keeps up to date during play, by its mode.
TRACKED = {"helpers": TALLIES, "track": ("friendship",), "score": ()}
# The names of the known tallies, for each seat.
Known = tuple[frozenset[str], ...]


class Tracking(NamedTuple):
    # The tallies that are kept up to date at this point of the game. They depend on the mode.
    tracked: frozenset[str] = frozenset()
    known: Known = ()
    # The seats whose Garden Friends an adjustment has set or added to, however long ago.
    friends_entered: frozenset[int] = frozenset()

    def after_adjustment(self, move: Adjust) -> Self:
        """Mark the tallies that the move sets as known. Adding to an unknown tally leaves it unknown."""
        named = frozenset(tally for tally, _ in move.values)
        known = list(self.known)
        if not move.add:
            known[move.player] |= named
        entered = self.friends_entered | {move.player} if "friends" in named else self.friends_entered
        return self._replace(known=tuple(known), friends_entered=entered)

    def after_play(self, playing: Collection[int]) -> Self:
        """Mark the untracked tallies of the seats in `playing` as unknown, since play may have changed them."""
        if len(self.tracked) == len(TALLIES):
            return self
        known = tuple(own & self.tracked if at in playing else own for at, own in enumerate(self.known))
        return self._replace(known=known)

    def has_friends_of(self, seat: int) -> bool:
        """Whether the seat's Garden Friends may break a tie. By our ruling, they must be tracked or entered."""
        return "friends" in self.known[seat] or seat in self.friends_entered
