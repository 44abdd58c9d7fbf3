"""Caches that are bounded in bytes, since one map can be a thousand times the size of another."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast
from weakref import ref

from cachetools import LRUCache, cached

P = ParamSpec("P")
T = TypeVar("T")
_ENTRY_BYTES = 600  # a small key, and the cache's own records


class WeakKey:
    """Something large, known by its identity, which a cache does not keep alive by having it as an argument."""


def _key(*arguments: Hashable, **named: Hashable) -> Hashable:
    return *[ref(each) if isinstance(each, WeakKey) else each for each in arguments], *named.items()


def bounded_cache(
    megabytes: int, size: Callable[[Any], int] = lambda _: 0, key: Callable[..., Hashable] = _key
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`size` is roughly the bytes that a result holds, with its arguments if they are large."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cache: LRUCache[Hashable, T] = LRUCache(megabytes << 20, lambda result: _ENTRY_BYTES + size(result))
        return cast("Callable[P, T]", cached(cache, key=key, lock=Lock())(function))

    return decorate
