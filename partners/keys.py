"""Keys as people hand them over: an AES key in base64, RSA keys in PEM."""

import base64

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from core.errors import InvalidInput

AES_KEY_BYTES = 32
LEAST_RSA_BITS = 2048


def read_aes_key(text: str) -> bytes:
    try:
        key = base64.b64decode(text.strip(), validate=True)
    except ValueError:
        key = b""
    if len(key) != AES_KEY_BYTES:
        raise InvalidInput("The AES key must be 32 bytes, written in base64.", code="bad_aes_key")
    return key


def read_private_key(pem: str, *, checked_before: bool = False) -> rsa.RSAPrivateKey:
    """`checked_before` skips the primality tests, which take longer than sending a notice."""
    try:
        key = serialization.load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=checked_before)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPrivateKey) or key.key_size < LEAST_RSA_BITS:
        raise InvalidInput(
            "The signing key must be an RSA private key of at least 2048 bits, in PEM, without a password.",
            code="bad_signing_key",
        )
    return key


def read_public_key(pem: str) -> rsa.RSAPublicKey:
    try:
        key = serialization.load_pem_public_key(pem.encode())
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPublicKey) or key.key_size < LEAST_RSA_BITS:
        raise InvalidInput(
            "The partner's key must be an RSA public key of at least 2048 bits, in PEM.", code="bad_partner_key"
        )
    return key


def new_private_key() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=LEAST_RSA_BITS)
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


def public_half(private_pem: str) -> str:
    key = read_private_key(private_pem, checked_before=True).public_key()
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()
