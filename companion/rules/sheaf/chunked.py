"""A sequence with one item for each round, whose versions share all but their end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")

_CHUNK = 32


@dataclass(frozen=True, slots=True)
class _Chunked(Sequence[T]):
    """A replay keeps the table of every step. With plain tuples, its memory would be quadratic in the rounds."""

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
    """A plain tuple, for as many rounds as people play."""
    full, rest = _parts(items)
    while len(rest) >= _CHUNK:
        full, rest = (*full, rest[:_CHUNK]), rest[_CHUNK:]
    return _joined(full, (*rest, item))


def with_last(items: Sequence[T], item: T) -> Sequence[T]:
    full, rest = _parts(items)
    return _joined(full, (*rest[:-1], item))


def _parts(items: Sequence[T]) -> tuple[tuple[tuple[T, ...], ...], tuple[T, ...]]:
    return (items.full, items.rest) if isinstance(items, _Chunked) else ((), tuple(items))


def _joined(full: tuple[tuple[T, ...], ...], rest: tuple[T, ...]) -> Sequence[T]:
    return _Chunked(full, rest) if full else rest
