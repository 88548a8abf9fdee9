"""An immutable sequence whose copies share all but their last few items.

A replay keeps the table of every step, and each table lists every round. With plain tuples, its memory would be
quadratic in the number of rounds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")

_CHUNK = 32


@dataclass(frozen=True, slots=True)
class _Chunked(Sequence[T]):
    """A sequence held as full chunks, which are shared, and a short tail."""

    full: tuple[tuple[T, ...], ...]
    rest: tuple[T, ...]

    def __len__(self) -> int:
        return len(self.full) * _CHUNK + len(self.rest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.full, self.rest)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[T, ...]: ...
    def __getitem__(self, at: int | slice) -> T | tuple[T, ...]:
        if isinstance(at, slice):
            return tuple(self)[at]
        chunk, within = divmod(range(len(self))[at], _CHUNK)
        return (self.full[chunk] if chunk < len(self.full) else self.rest)[within]


def with_another(items: Sequence[T], item: T) -> Sequence[T]:
    """Return the sequence with an item appended. Up to one chunk long, it is a plain tuple."""
    full, rest = _parts(items)
    while len(rest) >= _CHUNK:
        full, rest = (*full, rest[:_CHUNK]), rest[_CHUNK:]
    return _joined(full, (*rest, item))


def with_last(items: Sequence[T], item: T) -> Sequence[T]:
    """Return the sequence with its last item replaced."""
    full, rest = _parts(items)
    return _joined(full, (*rest[:-1], item))


def _parts(items: Sequence[T]) -> tuple[tuple[tuple[T, ...], ...], tuple[T, ...]]:
    return (items.full, items.rest) if isinstance(items, _Chunked) else ((), tuple(items))


def _joined(full: tuple[tuple[T, ...], ...], rest: tuple[T, ...]) -> Sequence[T]:
    return _Chunked(full, rest) if full else rest
