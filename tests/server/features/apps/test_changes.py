import time

import pytest

from boardhall_server.errors import ApiError
from boardhall_server.features.apps import changes
from boardhall_server.features.apps.changes import AppChanges
from boardhall_server.features.apps.issuers import IssuerChange
from boardhall_server.features.apps.model import (
    FIRST_WEBHOOK_TYPES,
    WEBHOOK_TYPES,
    key_digest,
    new_record,
)
from boardhall_server.features.apps.record_pb2 import AppRecord
from boardhall_server.runtime.times import DAY, HOUR


def changed(**wanted):
    app = new_record("studio-1", "Studio")
    AppChanges(**wanted).apply(app)
    return app


@pytest.mark.parametrize(
    ("wanted", "saying"),
    [
        ({"name": " "}, "name"),
        ({"name": "a\x1b[2J"}, "printable"),
        ({"name": "n" * 65}, "64"),
        ({"origins": ["example.com"]}, "--origin"),
        ({"origins": ["https://example.com/page"]}, "--origin"),
        ({"origins": ["https://*.example.com"]}, "--origin"),
        ({"retention": "30"}, "such as 90s"),
        ({"retention": "0s"}, "from 1s"),
        ({"retention": "3651d"}, "3650d"),
        ({"webhook_url": "ftp://example.com"}, "http or https"),
        ({"webhook_url": "https://example.com:99999"}, "http or https"),
        ({"webhook_url": "https://example.com/a\r\nb: c"}, "http or https"),
        ({"webhook_url": "https://me:secret@example.com"}, "password"),
        ({"webhook_types": ["match.over"]}, "match.finished"),
    ],
)
def test_bad_setting_is_refused_with_its_cause(wanted, saying):
    with pytest.raises(ApiError, match=saying):
        changed(**wanted)


def test_origins_are_stored_as_a_browser_sends_them():
    given = ["HTTPS://Example.com:443/", "http://localhost:4430", "capacitor://localhost"]
    stored = ["https://example.com", "http://localhost:4430", "capacitor://localhost"]
    assert changed(origins=given).origins == stored


def test_empty_text_clears_a_setting():
    app = changed(
        origins=["https://a.example"],
        issuers=[IssuerChange("https://id.example", ["web"])],
        webhook_url="https://a.example/hook",
        webhook_types=["match.finished"],
    )
    AppChanges(origins=[""], issuers=[IssuerChange("")], webhook_url="", webhook_types=[""]).apply(
        app
    )
    assert app == new_record("studio-1", "Studio")
    assert tuple(app.webhook_types) == WEBHOOK_TYPES


def test_receiver_gets_newer_types_only_when_it_asks():
    app = AppRecord(webhook_url="https://a.example", webhook_types=FIRST_WEBHOOK_TYPES)
    changes.add_webhook_secret(app)
    for url in ("https://b.example", "", "https://c.example"):
        AppChanges(webhook_url=url).apply(app)
    assert tuple(app.webhook_types) == FIRST_WEBHOOK_TYPES
    AppChanges(webhook_types=["all"]).apply(app)
    assert tuple(app.webhook_types) == WEBHOOK_TYPES


def test_first_receiver_gets_all_types_unless_some_were_chosen():
    untouched = AppRecord(webhook_types=FIRST_WEBHOOK_TYPES)
    narrowed = AppRecord(webhook_types=["match.started"])
    chosen = changed(webhook_types=FIRST_WEBHOOK_TYPES)
    for app in (untouched, narrowed, chosen):
        AppChanges(webhook_url="https://a.example").apply(app)
    assert tuple(untouched.webhook_types) == WEBHOOK_TYPES
    assert narrowed.webhook_types == ["match.started"]
    assert tuple(chosen.webhook_types) == FIRST_WEBHOOK_TYPES


@pytest.mark.parametrize(("name", "start"), [("Big {Games}: *", "big-games-"), ("棋", "app-")])
def test_id_holds_nothing_that_means_something_in_a_key_or_token(name, start):
    app_id = changes.new_app_id(name)
    assert app_id.startswith(start)
    assert app_id.removeprefix(start).isalnum()
    assert app_id != changes.new_app_id(name)


def test_later_rotation_never_lengthens_an_old_keys_life():
    app = changed()
    first = changes.add_key(app)
    second = changes.add_key(app, HOUR)
    third = changes.add_key(app, DAY)
    hours = {key.value: round((key.expire_time - time.time() * 1000) / HOUR) for key in app.keys}
    assert (hours[key_digest(first)], hours[key_digest(second)]) == (1, 24)
    assert (app.keys[0].value, app.keys[0].expire_time) == (key_digest(third), 0)


@pytest.mark.parametrize(
    ("rotate", "field"),
    [(changes.add_key, "keys"), (changes.add_webhook_secret, "webhook_secrets")],
)
def test_past_the_limit_of_live_secrets_only_a_rotation_with_no_overlap_is_allowed(rotate, field):
    app = new_record("club", "Club")
    for _ in range(changes.MOST_LIVE_SECRETS):
        rotate(app, DAY)
    before = app.SerializeToString()
    with pytest.raises(ApiError, match="--overlap: only 100 can work at once"):
        rotate(app, DAY)
    assert app.SerializeToString() == before
    rotate(app, 0)
    assert len(getattr(app, field)) == 1


def test_rating_settings_start_as_the_release_behaved_and_change_one_at_a_time():
    app = new_record("club", "Club")
    assert (app.ratings_by_speed, app.bars_rated_guests) == (False, False)
    AppChanges(ratings_by_speed=True).apply(app)
    AppChanges(rated_guests=False).apply(app)
    assert (app.ratings_by_speed, app.bars_rated_guests) == (True, True)
