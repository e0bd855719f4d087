"""Every setting. Each is a flag (`--http-port`) and a variable (`BOARDHALL_HTTP_PORT`)."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

Switch = Literal["on", "off"]

LONGEST_TOKEN_SECONDS = 86400
_SECONDS = r"[0-9]{1,6}(\.[0-9]+)?"


def _rate(default: str, counted: str) -> Any:
    return Field(
        default,
        pattern=r"^[1-9][0-9]{0,8}/[1-9][0-9]{0,4}s$",
        description=f"{counted}, as COUNT/SECONDSs.",
    )


class StoreSettings(BaseSettings):
    """The settings of every command that connects to Redis."""

    model_config = SettingsConfigDict(env_prefix="BOARDHALL_", env_ignore_empty=True, frozen=True)

    redis_url: str = Field(
        "", repr=False, description="The Redis to use. Without one, an embedded server is started."
    )
    redis_password: str = Field(
        "", repr=False, description="The Redis password, where it is not in the URL."
    )
    data_dir: Path = Field(
        Path("boardhall-data"), description="Where the embedded server keeps its data."
    )
    key_prefix: str = Field(
        "boardhall:", pattern=r"^[\w.:-]*$", description="What every Redis key begins with."
    )
    shards: int = Field(
        16, ge=1, le=1024, description="How many shards the data has. Fixed at the first start."
    )
    wait_replicas: str = Field(
        "auto",
        pattern=r"^(auto|[0-9]{1,9})$",
        coerce_numbers_to_str=True,
        description="How many copies of Redis must have a write before anyone sees it. "
        "`auto` is every copy that could be promoted.",
    )
    archive_url: str = Field(
        "",
        repr=False,
        description="Where ended matches are kept: sqlite:///PATH or postgresql://…. "
        "With the embedded server, a file in its folder by default.",
    )

    @property
    def fixed_copy_count(self) -> int | None:
        return None if self.wait_replicas == "auto" else int(self.wait_replicas)


class Settings(StoreSettings):
    """The settings of `boardhall serve`."""

    host: str = Field("127.0.0.1", description="The address to listen on.")
    http_port: int = Field(8080, ge=0, le=65535, description="REST, WebSocket and the lobby.")
    grpc_port: int = Field(50051, ge=0, le=65535, description="gRPC.")
    metrics_port: int = Field(9464, ge=0, le=65535, description="/metrics, /healthz and /readyz.")
    tls_cert: Path | None = Field(None, description="A PEM chain: serve HTTP and gRPC over TLS.")
    tls_key: Path | None = Field(None, description="The certificate's PEM private key.")
    default_app: Switch = Field("on", description="Whether the app `default` exists.")
    lobby: Switch = Field("on", description="Whether `/` serves the lobby page.")
    console: Switch = Field("on", description="Whether `/console` serves the console.")
    rate_limits: Switch = Field("on", description="Whether callers are rate limited.")
    player_limit: str = _rate("1200/4s", "Calls by one player")
    app_limit: str = _rate("80000/4s", "Calls by all of one app's players")
    app_key_limit: str = _rate("8000/4s", "Calls with one app's key")
    address_limit: str = _rate("2000/4s", "Calls that need no token, from one address")
    sign_in_limit: str = _rate("1000/60s", "Guest and OpenID Connect sign-ins from one address")
    invite_limit: str = _rate("600/60s", "Invite codes tried from one address")
    match_limit: str = _rate("300/300s", "Matches, rematches and tickets that one player starts")
    message_limit: str = _rate("10/20s", "Messages by one player")
    report_limit: str = _rate("20/86400s", "Reports by one player")
    work_limit: str = _rate("2000/8s", "Milliseconds of CPU for one caller's calls, moves aside")
    player_connections: int = Field(20, ge=1, description="Connections that a player can hold.")
    trusted_proxies: str = Field(
        "", description="Addresses or networks, with commas, whose X-Forwarded-For is believed."
    )
    proxy_hops: int = Field(
        100, ge=0, le=100, description="The most trusted proxies that a call passes through."
    )
    token_secrets: str = Field(
        "",
        repr=False,
        description="Secrets of 32 characters or more, with commas. The first signs access tokens "
        "and all verify. The word `generated`, which is the default, names one kept in Redis.",
    )
    access_token_seconds: int = Field(
        900, ge=1, le=LONGEST_TOKEN_SECONDS, description="An access token's life."
    )
    private_webhooks: Switch = Field(
        "off",
        description="Whether webhook receivers and OpenID issuers may have private addresses.",
    )
    webhook_timeout_seconds: float = Field(
        15, gt=0, le=60, description="How long a webhook's receiver has to answer."
    )
    webhook_retry_seconds: str = Field(
        "1,2,5,10,30,60,300,1800,7200,18000,36000,36000",
        pattern=rf"^{_SECONDS}(,{_SECONDS})*$",
        description="The pauses between a webhook's attempts, with commas.",
    )
    workers: int = Field(
        2,
        ge=1,
        le=64,
        description="Processes each for bots, exports and replays, running only while needed.",
    )
    bot_seconds: float = Field(1, gt=0, le=30, description="The longest that a bot thinks.")
    keep_ended_seconds: float = Field(
        600, ge=0, le=10**9, description="How long an archived match also stays in Redis."
    )
    heartbeat_seconds: float = Field(15, gt=0, description="How often streams send a heartbeat.")
    keep_alive_seconds: int = Field(
        75,
        ge=1,
        le=86400,
        description="How long an idle HTTP connection stays open. Keep it above your proxy's.",
    )
    max_connection_seconds: int = Field(
        3600, ge=1, description="About when a connection is asked to reconnect, to spread load."
    )
    drain_seconds: float = Field(
        0, ge=0, description="How long to go on serving after SIGTERM, with readiness failing."
    )
    slow_call_seconds: float = Field(
        0.25, gt=0, le=3600, description="A call that takes this long is logged, and traced."
    )
    traces_per_second: int = Field(
        50,
        ge=1,
        le=100_000,
        description="With tracing on, the most calls that are sampled. One caller gets a fifth.",
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="The least level that is logged. `debug` logs every call."
    )
    log_format: Literal["auto", "json", "text"] = Field(
        "auto", description="`auto` is text on a terminal and JSON elsewhere."
    )
