"""Which tallies the app really knows: those that were tracked all along, or counted since the last play."""

from collections.abc import Collection
from typing import NamedTuple, Self

from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.rulebook import TALLIES

# The tallies that a table keeps up to date during play, by its mode.
TRACKED = {"helpers": TALLIES, "track": ("friendship",), "score": ()}
# The names of the known tallies, for each seat.
Known = tuple[frozenset[str], ...]


class Knowledge(NamedTuple):
    # The tallies that are being kept up to date at this point of the game. A change of mode changes them.
    tracked: frozenset[str] = frozenset()
    known: Known = ()
    # The seats whose Garden Friends an adjustment has set or added to, however long ago.
    friends_entered: frozenset[int] = frozenset()

    def after_adjustment(self, move: Adjust) -> Self:
        """Setting a tally makes it known. Adding to an unknown one does not."""
        named = frozenset(tally for tally, _ in move.values)
        known = tuple(own | named if at == move.player and not move.add else own for at, own in enumerate(self.known))
        entered = self.friends_entered | {move.player} if "friends" in named else self.friends_entered
        return self._replace(known=known, friends_entered=entered)

    def after_play(self, playing: Collection[int]) -> Self:
        """Play may change any tally of those at the table, so only the tracked ones stay known."""
        if len(self.tracked) == len(TALLIES):
            return self
        known = tuple(own & self.tracked if at in playing else own for at, own in enumerate(self.known))
        return self._replace(known=known)

    def has_friends_of(self, seat: int) -> bool:
        """Whether the seat's Garden Friends may break a tie. By our ruling, they were tracked or entered."""
        return "friends" in self.known[seat] or seat in self.friends_entered
