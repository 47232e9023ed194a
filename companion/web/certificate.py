"""The camera page's home-made certificate. It is kept, or the phone's warning would come back at every visit."""

import ipaddress
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.folders import settings_file
from companion.storage.saving import save

LIFE = timedelta(days=820)
"""Apple refuses more than 825 days."""
SLACK = timedelta(days=1)
"""For a phone whose clock is out, and so that none runs out during a game."""
RSA_BITS = 2048


def certificate_file() -> Path:
    return settings_file().with_name("camera-certificate.pem")


def tls_for(hosts: Sequence[str]) -> ssl.SSLContext:
    """A new certificate is made only when the kept one is old, damaged or not for the first of the hosts."""
    path = certificate_file()
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if _name(hosts[0]) in list(names) and datetime.now(UTC) + SLACK < kept.not_valid_after_utc:
            return _context(path)
    save(path, _made_for(hosts), private=True)
    return _context(path)


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _made_for(hosts: Sequence[str]) -> bytes:
    key = rsa.generate_private_key(65537, RSA_BITS)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    begins = datetime.now(UTC) - SLACK
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), begins, begins + LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_name, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
