"""Where faces come from: the operating system or a list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Protocol

from paravent.text.message import Face, Message, Refusal


@dataclass(frozen=True, slots=True)
class Die:
    low: int
    high: int

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)

    def __str__(self) -> str:
        return f"d{self.high}" if self.low == 1 else "dF"


@dataclass(frozen=True, slots=True)
class DiceRequest:
    """What dice are thrown for, and by whom."""

    purpose: Message
    owner: str = ""  # the id of the character whose dice they are; without one, they are the game master's
    subject: str = ""  # an id that tells it from its owner's other rolls of the kind, such as each victim of a blast


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice thrown together, with the request that they answered."""

    purpose: Message
    die: Die
    faces: tuple[Face, ...]
    owner: str = ""
    subject: str = ""

    @property
    def request(self) -> DiceRequest:
        return DiceRequest(self.purpose, self.owner, self.subject)


class FaceSource(Protocol):
    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]: ...


class BadFaces(Refusal):
    """The faces given do not fit the roll. This is the typist's mistake, never a rule's verdict."""


class FacesNeeded(BadFaces):
    def __init__(self, request: DiceRequest, die: Die, count: int) -> None:
        super().__init__("dice.too-few", dice=f"{count}{die}", purpose=request.purpose)
        self.request, self.die, self.count = request, die, count
        self.following: list[tuple[Die, int]] = []  # the rest of the same roll, where no face can change it
        self.formula_throws: list[tuple[Die, int]] = []  # all those of its formula, on the same condition

    @property
    def throws(self) -> list[tuple[Die, int]]:
        """Those that can be asked for at once."""
        return [(self.die, self.count), *self.following]


class RandomFaces:
    def __init__(self, random: Random | None = None) -> None:
        self._random = random or SystemRandom()

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        return [Face(self._random.randint(die.low, die.high)) for _ in range(count)]


class GivenFaces:
    """Hands out faces in order. When they run out it turns to `then`, or else says which dice it needs."""

    def __init__(self, faces: Iterable[Face], then: FaceSource | None = None) -> None:
        self._faces = list(faces)
        self._used = 0
        self._then = then

    @classmethod
    def typed(cls, values: Iterable[int]) -> "GivenFaces":
        return cls(Face(value, typed=True) for value in values)

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        faces = self._faces[self._used : self._used + count]
        self._used += len(faces)
        for face in faces:
            if face.value not in die.faces:
                raise BadFaces("dice.impossible-face", face=face.value, die=str(die))
        if missing := count - len(faces):
            if self._then is None:
                raise FacesNeeded(request, die, missing)
            faces += self._then.draw(request, die, missing)
        return faces

    def require_all_used(self) -> None:
        if spare := len(self._faces) - self._used:
            raise BadFaces("dice.too-many", count=spare)


def read_faces(text: str) -> list[int]:
    """Faces as a person types them: `4,5` or `4 5`."""
    words = text.replace(",", " ").replace(";", " ").replace("−", "-").split()
    for word in words:
        if not (word.removeprefix("-").isdecimal() and len(word) < 10):
            raise BadFaces("dice.not-a-face", word=word[:20])
    return [int(word) for word in words]
