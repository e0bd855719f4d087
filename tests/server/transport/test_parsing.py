from random import Random

import pytest
from google.protobuf import json_format

from boardhall.v1.match_service_pb2 import CreateMatchRequest, MakeMoveRequest
from boardhall.v1.play_service_pb2 import PlayRequest
from boardhall_server.errors import ApiError
from boardhall_server.transport.endpoints import SERVICES
from boardhall_server.transport.parsing import from_plain

TYPES = {method.input_type._concrete_class for service in SERVICES for method in service.methods}
ODD = [None, 0, 1, -1, 2**31, 1.0, 1.5, True, "", "7", "true", [], [[]], {}, [{}], [None]]


def random_json(descriptor, random):
    plain = {}
    for field in random.choices(descriptor.fields, k=random.randrange(4) * bool(descriptor.fields)):
        if random.random() < 0.15:
            value = random.choice(ODD)
        elif field.message_type:
            value = random_json(field.message_type, random)
            value = [value] if field.is_repeated else value
        else:
            value = {field.TYPE_STRING: "é", field.TYPE_BOOL: False}.get(field.type, 0)
        plain[random.choice([field.name, field.json_name])] = value
    return plain


@pytest.mark.parametrize("kind", sorted({*TYPES, PlayRequest}, key=str), ids=lambda k: k.__name__)
def test_whatever_is_accepted_is_read_as_the_protobuf_library_reads_it(kind):
    accepted = 0
    for seed in range(300):
        plain = random_json(kind.DESCRIPTOR, Random(seed))
        try:
            request = from_plain(kind, plain)
        except ApiError:
            continue
        accepted += 1
        assert request == json_format.ParseDict(plain, kind()), plain
    assert accepted > 75


@pytest.mark.parametrize(
    ("kind", "plain"),
    [
        (MakeMoveRequest, {"move": {"text": "e4", "chess": {}}}),
        (MakeMoveRequest, {"expectedTurn": True}),
        (MakeMoveRequest, {"expectedTurn": 2**31}),
        (CreateMatchRequest, {"rated": 1}),
        (CreateMatchRequest, {"seats": [{"open": True, "botLevel": 1}]}),
        (CreateMatchRequest, {"seats": [3]}),
    ],
)
def test_what_the_constructor_would_let_through_is_refused(kind, plain):
    with pytest.raises(ApiError) as caught:
        from_plain(kind, plain)
    assert caught.value.reason == "INVALID_FIELD"
