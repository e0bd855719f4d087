"""Each alert, in promtool's simulator: quiet on healthy series, and firing on its own fault."""

import json

import yaml

from tests.deploy.chart import CHART, run

RULES = CHART / "files/alerts.yaml"


def histogram(name, bounds, *, slow, labels=""):
    """Every observation lies below the first bound or, if slow, between the two."""
    counts = {bounds[0]: "0x40" if slow else "0+60x40", bounds[1]: "0+60x40", "+Inf": "0+60x40"}
    return {f'boardhall_{name}_seconds_bucket{{{labels}le="{le}",': counts[le] for le in counts}


def latencies(slow):
    return {
        "BoardhallMovesSlow": histogram(
            "request", (0.25, 1), slow=slow, labels='method="MakeMove",'
        ),
        "BoardhallReplicaOverloaded": histogram("event_loop_lag", (0.05, 0.1), slow=slow),
        "BoardhallDeadlinesLate": histogram("deadline_lateness", (1, 2.5), slow=slow),
    }


HEALTHY = {
    "up{": "1x40",
    "boardhall_ready{": "1x40",
    "boardhall_store_memory_ratio{": "0.7x40",
    "boardhall_store_full{": "0x40",
    "boardhall_archive_backlog{": "20 45 30 " * 14,
    "boardhall_redis_seconds_count{": "0+200x40",
    'boardhall_request_seconds_count{code="OK",': "0+1000x40",
    'boardhall_request_seconds_count{code="INVALID_ARGUMENT",': "0+1000x40",
    'boardhall_request_seconds_count{code="UNAVAILABLE",': "0+1x40",
    'boardhall_webhook_deliveries_total{result="delivered",': "0+10x40",
    'boardhall_webhook_deliveries_total{result="retried",': "0+1x40",
    'boardhall_build_info{engines="compiled",': "1x40",
    **{name: values for each in latencies(slow=False).values() for name, values in each.items()},
}
FAULTS = {
    "BoardhallDown": {"up{": "0x40"},
    "BoardhallRedisUnreachable": {"boardhall_redis_seconds_count{": "0+200x5 1000x35"},
    "BoardhallNotReady": {"boardhall_ready{": "0x40"},
    "BoardhallStoreNearlyFull": {"boardhall_store_memory_ratio{": "0.9x40"},
    "BoardhallStoreFull": {"boardhall_store_full{": "1 0 " * 20},
    "BoardhallArchiveBehind": {"boardhall_archive_backlog{": "3x40"},
    "BoardhallCallsFailing": {'boardhall_request_seconds_count{code="UNAVAILABLE",': "0+50x40"},
    "BoardhallWebhooksFailing": {'boardhall_webhook_deliveries_total{result="retried",': "0+20x40"},
    "BoardhallEnginesNotCompiled": {'boardhall_build_info{engines="python",': "1x40"},
    **latencies(slow=True),
}


def scenario(series, alerts):
    firing = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in alerts]
    query = 'count by (alertname) (ALERTS{alertstate="firing"})'
    return {
        "interval": "30s",
        "input_series": [
            {"series": name + 'job="boardhall",instance="a"}', "values": values}
            for name, values in series.items()
        ],
        "promql_expr_test": [{"expr": query, "eval_time": "20m", "exp_samples": firing}],
    }


def test_each_alert_fires_on_its_own_fault_and_on_no_other(tmp_path):
    [group] = yaml.safe_load(RULES.read_text())["groups"]
    assert {rule["alert"] for rule in group["rules"]} == FAULTS.keys()
    scenarios = [scenario(HEALTHY | series, [name]) for name, series in FAULTS.items()]
    queue = histogram("move_queue", (0.05, 0.1), slow=True)
    scenarios.append(scenario(HEALTHY | queue, ["BoardhallReplicaOverloaded"]))
    for backlog, alerts in [
        ("0x40", []),
        ("90000-2000x40", []),
        (
            " ".join(f"{2000 + 100 * n} {1990 + 100 * n}" for n in range(21)),
            ["BoardhallArchiveBehind"],
        ),
    ]:
        scenarios.append(scenario(HEALTHY | {"boardhall_archive_backlog{": backlog}, alerts))
    suite = {"rule_files": [str(RULES)], "tests": [scenario(HEALTHY, []), *scenarios]}
    (tmp_path / "suite.yaml").write_text(json.dumps(suite))
    assert "SUCCESS" in run("promtool", "test", "rules", tmp_path / "suite.yaml")
