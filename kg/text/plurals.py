"""A number with its noun."""

from typing import SupportsInt


def counted(number: SupportsInt, noun: str, plural: str = "") -> str:
    return f"{int(number):,} {noun if number == 1 else plural or noun + 's'}"
