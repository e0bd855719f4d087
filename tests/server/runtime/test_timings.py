from random import Random

from prometheus_client import CollectorRegistry, Histogram, generate_latest

from boardhall_server.runtime.timings import Timings


def test_timings_are_scraped_as_the_librarys_histograms_are():
    ours, theirs, buckets = CollectorRegistry(), CollectorRegistry(), [5e-06, 0.25, 1]
    timings = Timings("t_seconds", "Time.", ["kind"], buckets, ours)
    histogram = Histogram("t_seconds", "Time.", ["kind"], buckets=buckets, registry=theirs)
    random = Random(1)
    for _ in range(200):
        kind, seconds = random.choice("ab"), random.choice([0, *buckets, 2 * random.random()])
        timings.labels(kind).observe(seconds)
        histogram.labels(kind).observe(seconds)
    expected = [line for line in generate_latest(theirs).splitlines() if b"_created" not in line]
    assert generate_latest(ours).splitlines() == expected
