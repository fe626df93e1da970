"""The server's certificate: checked before use, and replaced when its files are renewed."""

import time
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import Final

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from msgspec import Struct
from OpenSSL import SSL
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address
from twisted.application.service import Service
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator, IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from twisted.protocols.tls import TLSMemoryBIOProtocol
from zope.interface import implementer

from mudserv.game.staff.bans import parse_address

WARNING_DAYS: Final = 14

_DAY: Final = 24 * 3600
_WATCH_SECONDS: Final = 6 * 3600
_CIPHERS: Final = b"ECDHE+AESGCM:ECDHE+CHACHA20"

_log = Logger()


class TlsSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    certificate: str
    """A PEM file: the certificate, then its chain."""
    key: str = ""
    """A PEM file. Without one, the key is in the certificate's."""
    hostname: str
    """The name that players connect to."""


class CertificateProblem(Exception):
    """Its text is one line for the operator."""


@implementer(IOpenSSLServerConnectionCreator)
class Certificate(Service):
    def __init__(
        self,
        settings: TlsSettings,
        reactor: IReactorTime,
        warn: Callable[[str], None],
        date: Callable[[], float] = time.time,
    ) -> None:
        self.hostname = settings.hostname
        self._files = (Path(settings.certificate), Path(settings.key or settings.certificate))
        self._date = date
        self._warn = warn
        self._watch = LoopingCall(self._review)
        self._watch.clock = reactor
        self._unusable: CertificateProblem | None = None
        self._stamps = self._current_stamps()
        self._context, self._expires_at = self._load()

    def startService(self) -> None:
        self._watch.start(_WATCH_SECONDS)

    def stopService(self) -> None:
        if self._watch.running:
            self._watch.stop()

    def concern(self) -> str | None:
        """What staff should know, if anything."""
        if self._unusable is not None:
            return f"The old TLS certificate is still in use, because {self._unusable}."
        days = (self._expires_at - self._date()) / _DAY
        if days <= 0:
            return f"The TLS certificate {self._files[0]} has expired."
        if days < WARNING_DAYS:
            return f"The TLS certificate {self._files[0]} expires in {days:.1f} days."
        return None

    def serverConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        self._renew()  # Two calls to stat are nothing beside a handshake.
        return SSL.Connection(self._context)

    def _review(self) -> None:
        self._renew()
        if concern := self.concern():
            self._warn(concern)

    def _renew(self) -> None:
        stamps = self._current_stamps()
        if stamps == self._stamps:
            return
        self._stamps = stamps
        try:
            self._context, self._expires_at = self._load()
        except CertificateProblem as problem:
            self._unusable = problem
            self._warn(str(self.concern()))
        else:
            self._unusable = None
            _log.info("Loaded the renewed TLS certificate {path}", path=self._files[0])

    def _current_stamps(self) -> list[tuple[int, int, int]]:
        try:
            stats = [file.stat() for file in self._files]
        except OSError:
            return []
        return [(stat.st_ino, stat.st_ctime_ns, stat.st_size) for stat in stats]

    def _load(self) -> tuple[SSL.Context, float]:
        certificate_file, key_file = self._files
        try:
            leaf, *chain = x509.load_pem_x509_certificates(_read(certificate_file))
        except ValueError:
            raise CertificateProblem(f"{certificate_file} holds no PEM certificate") from None
        try:
            key = load_pem_private_key(_read(key_file), None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            raise CertificateProblem(f"{key_file} holds no unencrypted PEM private key") from None
        if key.public_key() != leaf.public_key():
            raise CertificateProblem(f"the key in {key_file} is not that of {certificate_file}")
        self._check(leaf)

        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_cipher_list(_CIPHERS)
        context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        try:
            context.use_certificate(leaf)
            context.use_privatekey(key)  # type: ignore[arg-type]
            for link in chain:
                context.add_extra_chain_cert(link)
        except (SSL.Error, TypeError) as error:
            raise CertificateProblem(f"OpenSSL refuses {certificate_file}: {error}") from None
        return context, leaf.not_valid_after_utc.timestamp()

    def _check(self, leaf: x509.Certificate) -> None:
        subject = f"the certificate {self._files[0]}"
        try:
            if parse_address(self.hostname):
                verify_certificate_ip_address(leaf, str(ip_address(self.hostname)))
            else:
                verify_certificate_hostname(leaf, self.hostname)
        except (VerificationError, CertificateError, ValueError):
            covered = ", ".join(_names(leaf)) or "no host name"
            raise CertificateProblem(
                f"{subject} covers {covered}, and not {self.hostname!r}"
            ) from None
        if leaf.not_valid_after_utc.timestamp() <= self._date():
            raise CertificateProblem(f"{subject} expired on {leaf.not_valid_after_utc:%Y-%m-%d}")


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise CertificateProblem(f"{file} cannot be read: {error.strerror}") from None


def _names(leaf: x509.Certificate) -> list[str]:
    try:
        names = leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return []
    return [str(name.value) for name in names]
