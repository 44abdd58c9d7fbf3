"""With this folder on its PYTHONPATH, a server rolls the faces listed in the file that LOADED_DICE names."""

import os
from pathlib import Path
from random import Random

from paravent.dice import faces


class Loaded(Random):
    def randint(self, low, high):
        file = Path(os.environ["LOADED_DICE"])
        if not file.exists():  # while the demo is being set up
            return super().randint(low, high)
        first, *rest = file.read_text().split()  # a roll that the test did not foresee is an error
        file.write_text(" ".join(rest))
        return int(first)


faces.SystemRandom = Loaded
