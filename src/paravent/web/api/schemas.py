"""What the HTTP API takes and gives."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from paravent.dice.formula import MAX_DICE
from paravent.engine.model.base import Data


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Code(Strict):
    code: str = Field(max_length=40, description="A player's code, as the game master gave it.")


class Fields(Strict):
    fields: Data = Field(default_factory=dict, description="As the action's own schema says. Entities go by id.")


class Deed(Fields):
    dice: Annotated[list[StrictInt], Field(max_length=MAX_DICE)] | None = Field(
        default=None, description="Faces to use instead of the server's. For a game master only."
    )


class Seat(BaseModel):
    name: str
    is_gm: bool
    characters: list[str] = Field(description="The ids of those it plays.")


class Campaign(BaseModel):
    id: str
    name: str
    system: str
    seat: Seat


class Joined(Campaign):
    token: str = Field(description="For the header Authorization: Bearer.")


class Line(BaseModel):
    text: str = Field(description="In the language of the cookie named language: fr by default, or en.")
    key: str = Field(description="The same in every language.")
    rule: str = Field(description="The id of the rule applied, or empty.")
    speech: str = Field("", description="In a message, its words alone, with their line breaks.")


class Entry(BaseModel):
    id: str
    at: int = Field(description="Seconds since 1970, UTC.")
    author: str
    undone: bool
    lines: list[Line]


class Chances(BaseModel):
    stakes: dict[str, float] = Field(description="From 0 to 1, for stakes such as hit and drop.")
    margin: float = Field(description="Of a simulated chance, 19 times out of 20. It is 0 when they were counted.")
    estimated: bool = Field(description="Usual figures stand in for some that this seat may not read.")


class Pending(BaseModel):
    pending: bool = Field(description="Ask again.")


class Error(BaseModel):
    error: str = Field(description="The cause, in words. Nothing was changed.")
    key: str = Field(default="", description="With 422: the cause, the same in every language.")
    rule: str = Field(default="", description="With 422: the rule that refuses, if any.")
    field: str = Field(default="", description="With 422: the field at fault, if any.")


class Choice(BaseModel):
    value: str | int
    title: str
    note: str
    refusal: Error | None = Field(description="Why it is ruled out, whatever else is filled in.")


class OfferedField(BaseModel):
    title: str
    likely: Any = Field(description="The value that a form would fill in, or null.")
    choices: list[Choice] | None = Field(description="The likeliest first. Null where a value is typed in.")


class Cost(BaseModel):
    amount: int
    of: str


class Danger(BaseModel):
    text: str
    key: str = Field(description="The same in every language.")


class Offer(BaseModel):
    ready: bool = Field(description="It would be accepted as it stands.")
    refusal: Error | None = Field(description="Why it would not, unless a required field is only missing.")
    fields: dict[str, OfferedField] = Field(description="Those not given yet that are of any use now.")
    price: list[Cost]
    dangers: list[Danger] = Field(description="Harm that the sender may not mean.")
