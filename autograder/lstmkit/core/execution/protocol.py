"""The messages between the grader and a worker. Each checks the types of its own fields."""

from dataclasses import dataclass, field
from inspect import get_annotations
from typing import Any, ClassVar, get_origin

from ..key.codec import decode
from .failure import Failure
from .process import MAX_MESSAGE_BYTES, WorkerLost

Position = tuple[int, int]  # the index of a step, and a line in it; line 0 is the whole step
AT_THE_END = ""
NO_EDIT = -1
PAUSES_FOR_A_QUESTION = 20
SHELL = f"{__package__}.shell"  # a worker that replays has this module preloaded


def step_file(index: int) -> str:
    """The file name under which a step is compiled."""
    return f"<step {index}>"


@dataclass(frozen=True)
class Message:
    _types: ClassVar[tuple[object, ...]]

    def __init_subclass__(cls) -> None:
        cls._types = tuple(get_origin(hint) or hint for hint in get_annotations(cls).values())

    def __post_init__(self) -> None:
        if tuple(map(type, vars(self).values())) != self._types:
            raise TypeError(f"not a {type(self).__name__}")


# From the grader.


@dataclass(frozen=True)
class Setting(Message):
    functions: list[str]
    variables: list[str]
    drivers: str
    files: dict[str, bytes]  # to be put in the working folder


@dataclass(frozen=True)
class Load(Message):
    """Run each step as plain Python. Answered by `At`s if `announce`, and then by `Paused`."""

    setting: Setting
    steps: list[str]
    skipped: list[Position]
    kept: list[str]  # names that stay functions, whatever is later assigned to them
    announce: bool


@dataclass(frozen=True)
class Replay(Message):
    """Run each step as a cell of IPython. Answered by `At`s, and by `Paused` at each check and at the end."""

    setting: Setting
    steps: list[str]
    skipped: list[Position]
    pause_for: list[str]  # the questions whose checks pause it
    is_script: bool  # then no error ends a step
    is_strict: bool  # then any error does, and not only one that every machine would give


@dataclass(frozen=True)
class Resume(Message):
    pass


@dataclass(frozen=True)
class Call(Message):
    """Answered by any number of `Reached` and `Ask`, and then by `Done` or `TooLarge`."""

    name: str
    calls: bytes
    from_scratch: bool
    stand_ins: list[str]
    edit: int = NO_EDIT  # of the answer's code
    keys: list[str] = field(default_factory=list)  # that an edit may use
    rehearsal: bytes = b""  # one public call, the same for every edit, so that they keep their numbers


@dataclass(frozen=True)
class Search(Message):
    """Make the call with each edit from `call.edit` on, for a while. Answered as a call is, but by `Searched`."""

    call: Call
    work: int  # the most that is left to do


@dataclass(frozen=True)
class CallAll(Message):
    calls: list[Call]


# From the worker.


@dataclass(frozen=True)
class At(Message):
    step: int
    line: int


@dataclass(frozen=True)
class Failed(Message):
    step: int
    line: int
    failure: Failure


@dataclass(frozen=True)
class Paused(Message):
    """The worker now takes calls."""

    check: str  # the question that is being checked, or AT_THE_END
    defined: list[str]  # the questions whose names exist
    failures: list[Failed]


@dataclass(frozen=True)
class Reached(Message):
    name: str


@dataclass(frozen=True)
class Ask(Message):
    """For staff code to answer in place of a helper. The reply is its encoded outputs."""

    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


@dataclass(frozen=True)
class Done(Message):
    outputs: bytes
    forbidden: str  # a tool of torch's that did the work
    reached: str  # the helpers' names, with spaces between


@dataclass(frozen=True)
class AllDone(Message):
    results: list[Done]


@dataclass(frozen=True)
class Spot(Message):
    """Where an edit is."""

    function: str
    file: str
    line: int
    start: int
    end: int  # 0 for the end of the line
    places: int  # in which it makes the same change
    label: str = ""  # of that change, for an oral check


@dataclass(frozen=True)
class Tried(Message):
    edit: int
    spot: Spot
    outputs: bytes


@dataclass(frozen=True)
class Searched(Message):
    tried: list[Tried]  # without the edits that raised an exception
    following: int  # the next edit, or NO_EDIT
    ends_a_round: bool
    work: int


@dataclass(frozen=True)
class TooLarge(Message):
    pass


Request = Load | Replay | Resume | Call | CallAll | Search
Reply = At | Paused | Reached | Ask | Done | AllDone | Searched | TooLarge
REQUESTS = (Setting, Load, Replay, Resume, Call, CallAll, Search)
REPLIES = (At, Failed, Failure, Paused, Reached, Ask, Done, AllDone, Spot, Tried, Searched, TooLarge)


def read_request(data: bytes) -> Request:
    request: Request = decode(data, REQUESTS, max_json=MAX_MESSAGE_BYTES)
    return request


def read_reply(data: bytes) -> Reply:
    """What is inside its lists is still not to be trusted."""
    try:
        reply = decode(data, REPLIES)
    except ValueError as error:
        raise WorkerLost from error
    if not isinstance(reply, Reply):
        raise WorkerLost
    return reply
