"""Where events go on the screen."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, Event, at

_SHORTEST_BLOCK = 30


@dataclass
class Block:
    """An event on a day's timeline, in minutes from midnight. Those that overlap share the width."""

    event: Event
    top: int
    bottom: int
    column: int = 0
    columns: int = 1


def timeline(events: list[Event], day: datetime.date) -> list[Block]:
    """`events` are in order of time."""
    blocks = []
    for event in events:
        top = (max(event.start, at(day)) - at(day)) // MINUTE
        bottom = (min(event.end, at(day) + DAY) - at(day)) // MINUTE
        blocks.append(Block(event, top, max(bottom, top + _SHORTEST_BLOCK)))
    for cluster in _clusters(blocks):
        for index, block in enumerate(cluster):
            taken = {other.column for other in cluster[:index] if other.bottom > block.top}
            block.column = min(set(range(index + 1)) - taken)
        for block in cluster:
            block.columns = max(other.column for other in cluster) + 1
    return blocks


def by_day(events: list[Event], days: list[datetime.date]) -> dict[datetime.date, list[Event]]:
    spans = [(event, event.day, event.last_day) for event in events]
    return {day: [event for event, first, last in spans if first <= day <= last] for day in days}


def _clusters(blocks: list[Block]) -> Iterator[list[Block]]:
    cluster: list[Block] = []
    for block in blocks:
        if all(other.bottom <= block.top for other in cluster):
            yield cluster
            cluster = []
        cluster.append(block)
    yield cluster
