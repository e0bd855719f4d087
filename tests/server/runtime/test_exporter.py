import asyncio
import gc
import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc
from opentelemetry.sdk.trace import ReadableSpan

from boardhall_server.errors import ConfigurationError
from boardhall_server.runtime import exporter as module
from boardhall_server.runtime.exporter import SdkExporter
from boardhall_server.runtime.spans import MOST_STEPS, Step, Trace
from boardhall_server.runtime.tracing import variable, wanted_exporters
from tests.server.collector import Collector, new_parent
from tests.servers import eventually


@pytest.fixture
def set_variables(monkeypatch):
    sdk_log = logging.getLogger("opentelemetry")
    monkeypatch.setattr(sdk_log, "handlers", [])
    monkeypatch.setattr(sdk_log, "propagate", True)

    def set_all(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


@pytest.fixture
def warnings(monkeypatch):
    lines = []

    class Log:
        def info(self, *_, **__):
            pass

        def warning(self, event, **fields):
            lines.append(f"{event} {fields}")

    monkeypatch.setattr(module, "log", Log())
    return lines


def finished(owner="", parent=""):
    trace = Trace("call", "SERVER", parent)
    trace.owner, trace.ended = owner, trace.began
    return trace


async def send(exporter, count=1):
    for _ in range(count):
        trace = finished()
        assert exporter.keeps(trace, "")
        exporter.send(trace)
    await asyncio.sleep(0)


def test_with_no_variables_the_sdk_is_not_imported():
    source = """
import asyncio, sys
import boardhall_cli.commands.main
from boardhall_server.app.process import Settings, tracing
async def serve():
    async with tracing(Settings()):
        print([name for name in sys.modules if "opentelemetry.sdk" in name or "otlp" in name])
asyncio.run(serve())
"""
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


@pytest.mark.parametrize(
    ("variables", "wanted"),
    [
        ({"SERVICE_NAME": "x", "EXPORTER_OTLP_ENDPOINT": " "}, []),
        ({"EXPORTER_OTLP_ENDPOINT": "http://x"}, ["otlp"]),
        ({"EXPORTER_OTLP_TRACES_ENDPOINT": "http://x", "SDK_DISABLED": "false"}, ["otlp"]),
        ({"TRACES_EXPORTER": "OTLP, console"}, ["console", "otlp"]),
        ({"EXPORTER_OTLP_ENDPOINT": "http://x", "TRACES_EXPORTER": "none"}, []),
        ({"EXPORTER_OTLP_ENDPOINT": "http://x", "SDK_DISABLED": "TRUE"}, []),
    ],
)
def test_the_standard_variables_turn_tracing_on_and_off(set_variables, variables, wanted):
    set_variables(**{f"OTEL_{name}": value for name, value in variables.items()})
    assert wanted_exporters() == wanted


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("OTEL_TRACES_EXPORTER", "zipkin", "otlp, console or none, not zipkin"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json", "http/protobuf or grpc, not http/json"),
        ("OTEL_EXPORTER_OTLP_ENDPOINT", "127.0.0.1:4318", "must begin with http://"),
        ("OTEL_BSP_MAX_QUEUE_SIZE", "0", "max_queue_size must be"),
    ],
)
def test_a_wrong_variable_stops_the_start_with_its_cause(set_variables, name, value, cause):
    set_variables(**Collector().variables | {name: value})
    with pytest.raises(ConfigurationError, match=cause):
        SdkExporter(wanted_exporters(), variable, 50)


async def test_the_sampler_decides_within_an_allowance_that_spares_slow_calls(
    set_variables, warnings
):
    set_variables(OTEL_TRACES_SAMPLER="parentbased_always_off")
    exporter = SdkExporter([], variable, 50)

    def kept(owners, flags="01", because=""):
        return sum(exporter.keeps(finished(o, new_parent(flags).header), because) for o in owners)

    assert not exporter.keeps(finished("a"), "")
    assert kept(["a"], "00") == 0
    assert kept(["a"] * 100) == 10
    assert kept(map(str, range(100))) == 40
    assert kept(["a"] * 100, "00", "slow") == 10
    await exporter.renew_allowance()
    assert kept(["a"] * 100) == 10


async def test_a_collector_that_hangs_costs_bounded_memory_and_one_warning(set_variables, warnings):
    with Collector() as collector:
        set_variables(**collector.variables, OTEL_BSP_MAX_QUEUE_SIZE="128")
        collector.awake.clear()
        exporter = SdkExporter(["otlp"], variable, 10_000)
        await send(exporter, 1000)
        assert 128 <= sum(type(each) is ReadableSpan for each in gc.get_objects()) <= 128 + 64
        await exporter.close()
        assert collector.spans == []
        # Otherwise the SDK's thread would go on trying, and complain during the next test.
        collector.awake.set()
        eventually(lambda: len(collector.spans) >= 128)
        eventually(lambda: not any("Otel" in each.name for each in threading.enumerate()))
    assert [line.partition(" {")[0] for line in warnings] == ["traces may be lost"]


async def test_headers_go_to_the_collector_and_a_bad_one_is_not_quoted(set_variables, warnings):
    with Collector() as collector:
        headers = {"OTEL_EXPORTER_OTLP_HEADERS": "x-key=good,the-bad-key"}
        set_variables(**collector.variables, **headers, OTEL_SERVICE_NAME="hall")
        exporter = SdkExporter(["otlp"], variable, 50)
        await send(exporter)
        eventually(lambda: collector.spans)
        await exporter.close()
    assert (collector.headers["x-key"], collector.resource["service.name"]) == ("good", "hall")
    assert warnings == ["OTEL_EXPORTER_OTLP_HEADERS must be NAME=VALUE pairs, with commas {}"]


async def test_traces_can_go_over_grpc(set_variables, warnings):
    collector = Collector()

    class Service(trace_service_pb2_grpc.TraceServiceServicer):
        def Export(self, request, context):  # noqa: N802
            collector.take(request)
            return trace_service_pb2.ExportTraceServiceResponse()

    with ThreadPoolExecutor(1) as pool:
        server = grpc.server(pool)
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(Service(), server)
        server.add_insecure_port(f"127.0.0.1:{collector.port}")
        server.start()
        try:
            set_variables(**collector.variables, OTEL_EXPORTER_OTLP_PROTOCOL="grpc")
            await send(exporter := SdkExporter(["otlp"], variable, 50))
            assert collector.span(bool).name == "call"
            await exporter.close()
        finally:
            server.stop(0).wait()


def test_a_trace_with_too_many_steps_keeps_the_longest():
    trace = finished()
    for length in [*range(200), 0]:
        trace.add(Step("redis", "GET", 0.0, float(length), ""))
    assert [step.ended for step in trace.steps] == list(range(200 - MOST_STEPS, 200))
    assert trace.steps_left_out == 201 - MOST_STEPS
