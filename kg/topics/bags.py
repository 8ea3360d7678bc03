"""Scratch space that counts the items of a set, and is emptied in time proportional to its contents."""

from typing import NamedTuple

import numpy as np

from kg.core.arrays import Ints
from kg.topics.primitives import step


class Bag(NamedTuple):
    counts: Ints  # by item
    items: Ints  # the distinct ones
    length: Ints  # (1,)


def new_bag(items: int) -> Bag:
    return Bag(np.zeros(items + 1, np.int32), np.zeros(items + 1, np.int32), np.zeros(1, np.int64))


@step
def put(bag: Bag, item: int) -> None:
    if not bag.counts[item]:
        bag.items[bag.length[0]] = item
        bag.length[0] += 1
    bag.counts[item] += 1


@step
def empty(bag: Bag) -> None:
    for index in range(bag.length[0]):
        bag.counts[bag.items[index]] = 0
    bag.length[0] = 0
