"""The questions of a review, in an order that holds while a curator goes through them.

Finding the best questions reads much of the graph, and checking one reads little. So a hundred are found at a time, and
each is checked just before it is asked. Losing a queue loses nothing but the curator's place in it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

Pair = tuple[str, str]

ROUND = 100
_KEPT = 32


@dataclass(frozen=True)
class Left:
    ahead: int  # with the present question
    skipped: int
    answered: int
    more: bool  # whether others wait behind these


class Queue:
    def __init__(self, best: Callable[[int], Sequence[Pair]], is_open: Callable[[Pair], object]) -> None:
        """`best` gives up to so many open questions."""
        self._best, self._is_open = best, is_open
        self._pairs: dict[Pair, bool] = {}  # whether each may still be open
        self._more = True
        self._lock = threading.RLock()

    def following(self, after: Pair | None) -> Pair | None:
        """The first open question after this one, or of all."""
        with self._lock:
            at = self._place_after(after)
            while at < len(self._pairs) or self._extend():
                if self._pairs[pair := list(self._pairs)[at]] and self._is_open(pair):
                    return pair
                self._pairs[pair] = False
                at += 1
            return None

    def likely_next(self, after: Pair) -> Pair | None:
        """As `following`, but with no check and only within the round, so it reads nothing."""
        with self._lock:
            return next(
                (pair for pair, may_be_open in list(self._pairs.items())[self._place_after(after) :] if may_be_open),
                None,
            )

    def settle(self, pair: Pair) -> None:
        with self._lock:
            if pair in self._pairs:
                self._pairs[pair] = False

    def left(self, present: Pair | None) -> Left:
        """Without a present question, all that are open have been skipped."""
        with self._lock:
            if not self._pairs:
                self._extend()
            if present in self._pairs:  # its answer may have been undone
                self._pairs[present] = True
            states = list(self._pairs.values())
            at = list(self._pairs).index(present) if present in self._pairs else 0 if present else len(states)
            return Left(sum(states[at:]), sum(states[:at]), len(states) - sum(states), self._more)

    def _place_after(self, pair: Pair | None) -> int:
        return list(self._pairs).index(pair) + 1 if pair in self._pairs else 0

    def _extend(self) -> bool:
        wanted = sum(self._pairs.values()) + ROUND
        best = self._best(wanted + 1)
        fresh = [pair for pair in best[:wanted] if pair not in self._pairs]
        self._pairs |= dict.fromkeys(fresh, True)
        self._more = len(best) > wanted
        return bool(fresh)


class Queues:
    """The queues last used."""

    def __init__(self) -> None:
        self._queues: OrderedDict[Hashable, tuple[Queue, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, new: Queue, undone: int, starting: bool) -> Queue:
        """`undone` counts undone corrections. They bring questions back, for a curator who starts from the top."""
        with self._lock:
            if key not in self._queues or (starting and self._queues[key][1] != undone):
                self._queues[key] = new, undone
            queue, _ = self._queues[key]
            self._queues.move_to_end(key)
            if len(self._queues) > _KEPT:
                self._queues.popitem(last=False)
            return queue

    def settle(self, pair: Pair) -> None:
        with self._lock:
            queues = [queue for queue, _ in self._queues.values()]
        for queue in queues:
            queue.settle(pair)
