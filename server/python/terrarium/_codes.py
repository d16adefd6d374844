"""What the numbers in actions, observations and outcomes mean."""

from enum import IntEnum

#: An action is an index into this.
MOVES = ("up", "right", "down", "left")


class Outcome(IntEnum):
    """How a match has ended for one seat. A snake may have lost while others play on."""

    PLAYING = 0
    WON = 1
    LOST = 2
    DREW = 3
    STOPPED = 4


class SnakeCell(IntEnum):
    """One cell in an observation of Snake."""

    FLOOR = 0
    WALL = 1  # A brick, or what lies beyond a closed edge.
    FRUIT = 2
    LIFE = 3
    FAST = 4
    SLOW = 5
    UNSTOPPABLE = 6
    JET = 7
    UNSAFE = 8  # Floor outside the safe area.
    OWN_BODY = 9
    OWN_TAIL = 10  # A tail is shown only if its cell comes free on the snake's next step.
    OWN_HEAD = 11
    RIVAL_BODY = 12
    RIVAL_TAIL = 13
    RIVAL_HEAD = 14
    SHORTER_HEAD = 15  # The head of a rival that is shorter, and so would lose head-on.


class HuntCell(IntEnum):
    """One cell in an observation of Hunt. Both sides see the same numbers for the same roles."""

    FLOOR = 0
    WALL = 1  # A rock, or what lies beyond the edge.
    SELF = 2  # The seat's prompted predator, or else its oldest.
    OWN_SIDE = 3
    OTHER_SIDE = 4
    BUG = 5
    OWN_HERD = 6  # The prey that only this side eats.
    OTHER_HERD = 7


#: A character for each of a game's kinds of cell, for printing a board.
SYMBOLS = {"snake": ".#*+><U!~o,@x'Xv", "hunt": ".#@SCbha"}
