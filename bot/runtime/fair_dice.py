"""The real dice, from the operating system's randomness."""

import os
from array import array

_BYTES_AT_ONCE = 32_768
_RESERVE = 16  # More than there are threads, so that none finds the last number taken.


class FairDice:
    """It draws in bulk, as a thread that asks the system for each die keeps the event loop from ever running.

    Every such call lets go of the interpreter's lock and takes it straight back, which restarts the loop's wait for it.
    """

    def __init__(self) -> None:
        self._numbers = array("Q")

    def roll(self, sides: int) -> int:
        if len(self._numbers) < _RESERVE:
            self._numbers.frombytes(os.urandom(_BYTES_AT_ONCE))
        # Out of 64 bits, the remainder favours no face by more than one part in 10^15.
        return self._numbers.pop() % sides + 1
