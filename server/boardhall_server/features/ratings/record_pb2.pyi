from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class RatingRecord(_message.Message):
    __slots__ = ("mean", "deviation", "match_count")
    MEAN_FIELD_NUMBER: _ClassVar[int]
    DEVIATION_FIELD_NUMBER: _ClassVar[int]
    MATCH_COUNT_FIELD_NUMBER: _ClassVar[int]
    mean: float
    deviation: float
    match_count: int
    def __init__(self, mean: _Optional[float] = ..., deviation: _Optional[float] = ..., match_count: _Optional[int] = ...) -> None: ...
