import pytest

from mudserv.app.operations import monitoring
from mudserv.engine.world.timers import PULSE


def test_a_late_pulse_counts_as_lag_for_a_minute(monkeypatch):
    pulses = [100, 100 + PULSE, *(103 + number * PULSE for number in range(601))]
    monkeypatch.setattr(monitoring, "monotonic", iter(pulses).__next__)
    meter, worst = monitoring.LagMeter(), []
    for _ in pulses:
        meter.note_pulse()
        worst.append(meter.worst)

    assert worst == pytest.approx([0, 0, *[3 - 2 * PULSE] * 600, 0], abs=1e-6)
