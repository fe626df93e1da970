import time

import pytest
from twisted.internet.task import Clock

from harness.certificates import write_certificate
from mudserv.server.net.tls import Certificate, CertificateProblem, TlsSettings

DAY = 24 * 3600


@pytest.fixture
def clock():
    clock = Clock()
    clock.advance(time.time())
    return clock


def load(clock, certificate, key="", hostname="localhost", warn=print):
    settings = TlsSettings(certificate=str(certificate), key=str(key), hostname=hostname)
    return Certificate(settings, clock, warn, clock.seconds)


@pytest.mark.parametrize(
    ("covers", "hostname"),
    [("mud.example", "MUD.example"), ("*.mud.example", "play.mud.example"), ("127.0.0.1",) * 2],
)
def test_a_certificate_that_covers_the_name_is_taken(tmp_path, clock, covers, hostname):
    assert load(clock, *write_certificate(tmp_path, covers), hostname).concern() is None


def test_one_file_may_hold_both_whatever_its_line_ends(tmp_path, clock):
    certificate, key = write_certificate(tmp_path)
    certificate.write_bytes((key.read_bytes() + certificate.read_bytes()).replace(b"\n", b"\r\n"))
    assert load(clock, certificate).concern() is None


def test_each_fault_is_refused_by_name(tmp_path, clock):
    certificate, key = write_certificate(tmp_path)
    _, other_key = write_certificate(tmp_path / "other")
    faults = {
        "covers localhost, and not 'mud.example'": (certificate, key, "mud.example"),
        "covers localhost, and not '127.0.0.1'": (certificate, key, "127.0.0.1"),
        "covers localhost, and not ''": (certificate, key, ""),
        "is not that of": (certificate, other_key),
        "holds no PEM certificate": (key, key),
        "holds no unencrypted PEM private key": (certificate,),
        "cannot be read": (tmp_path / "absent.pem", key),
        "expired on": write_certificate(tmp_path / "old", days=-1),
    }
    for words, arguments in faults.items():
        with pytest.raises(CertificateProblem, match=words):
            load(clock, *arguments)


def test_staff_are_warned_until_a_good_renewal(tmp_path, clock):
    warnings = []
    certificate = load(clock, *write_certificate(tmp_path, days=20), warn=warnings.append)
    certificate.startService()
    clock.advance(5 * DAY)
    assert not warnings
    clock.advance(5 * DAY)
    assert "expires in 10.0 days" in warnings[-1]

    write_certificate(tmp_path, "elsewhere.example")
    clock.advance(DAY)
    assert "old TLS certificate is still in use" in warnings[-1]

    write_certificate(tmp_path)
    warnings.clear()
    clock.advance(DAY)
    assert not warnings and certificate.concern() is None
    certificate.stopService()
