import gc

import pytest
from hypothesis import HealthCheck, settings
from twisted.internet import reactor
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails a test that logs a failure or leaks a timer. One that expects failures clears these."""
    errors = []

    def observe(event):
        if "log_failure" in event or event.get("log_level") == LogLevel.critical:
            errors.append(event)

    globalLogPublisher.addObserver(observe)
    gc.freeze()  # Keeps the collection below to this test's own objects.
    yield errors
    gc.collect()  # A Deferred reports an unhandled failure only when collected.
    gc.unfreeze()
    globalLogPublisher.removeObserver(observe)
    leaked = reactor.getDelayedCalls()
    described = [str(call) for call in leaked]
    for call in leaked:
        call.cancel()
    assert not [(formatEvent(event), event.get("log_failure")) for event in errors]
    assert not described, "timers were left running"
