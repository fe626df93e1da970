from twisted.internet.task import Clock

from mudserv.server.rates import LeakyBucket, Occupancy, Throttle


def test_a_bucket_allows_a_burst_and_then_its_rate():
    bucket = LeakyBucket(burst=3, per_second=2)
    assert [bucket.take(100) for _ in range(4)] == [True, True, True, False]
    assert [bucket.take(101) for _ in range(3)] == [True, True, False]


def test_a_long_rest_earns_no_more_than_one_burst_and_a_refusal_costs_nothing():
    bucket = LeakyBucket(burst=3, per_second=2)
    assert not bucket.take(1000, cost=4)
    assert bucket.take(1000, cost=3)


def test_a_throttle_counts_each_key_apart_and_forgets_in_time():
    clock = Clock()
    throttle = Throttle(2, 0.5, clock.seconds)
    assert [throttle.take("a") for _ in range(3)] == [True, True, False]
    assert throttle.exceeded("a") and not throttle.exceeded("b")
    clock.advance(2)
    assert throttle.count("a") == 1 and not throttle.exceeded("a")


def test_occupancy_counts_by_key_and_in_all():
    held = Occupancy()
    for key in "aab":
        held.enter(key)
    held.leave("a")
    assert (held["a"], held["b"], held["c"], held.total) == (1, 1, 0, 2)
