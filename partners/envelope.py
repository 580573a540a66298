"""The sealed and signed envelope that carries every message to a partner, and its answer back."""

import base64
import os
from dataclasses import dataclass, field

import msgspec
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey, RSAPublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256

from core.errors import RoofpayError

NONCE_BYTES = 12


class BadEnvelope(RoofpayError):
    """The bytes are not an envelope that the other side made with the agreed keys."""


@dataclass(frozen=True)
class Keys:
    """What one side of the conversation holds."""

    org_code: str
    aes_key: bytes = field(repr=False)
    own_private_key: RSAPrivateKey
    peer_public_key: RSAPublicKey


class Envelope(msgspec.Struct, rename="camel"):
    org_code: str
    msg: str
    sign: str


def seal(plaintext: bytes, keys: Keys) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    msg = base64.b64encode(nonce + AESGCM(keys.aes_key).encrypt(nonce, plaintext, None)).decode()
    signature = keys.own_private_key.sign(_signed_bytes(keys.org_code, msg), PKCS1v15(), SHA256())
    return msgspec.json.encode(Envelope(keys.org_code, msg, base64.b64encode(signature).decode()))


def unseal(body: bytes, keys: Keys) -> bytes:
    """Return the plaintext. Nothing is decrypted before the signature has been checked."""
    try:
        envelope = msgspec.json.decode(body, type=Envelope)
        if envelope.org_code != keys.org_code:
            raise BadEnvelope("The envelope carries another orgCode.")
        signature = base64.b64decode(envelope.sign, validate=True)
        keys.peer_public_key.verify(signature, _signed_bytes(envelope.org_code, envelope.msg), PKCS1v15(), SHA256())
        sealed = base64.b64decode(envelope.msg, validate=True)
        return AESGCM(keys.aes_key).decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)
    except InvalidSignature:
        raise BadEnvelope("The envelope's signature is wrong.") from None
    except InvalidTag:
        raise BadEnvelope("The envelope was encrypted with another key.") from None
    except (ValueError, msgspec.DecodeError):
        raise BadEnvelope("The body is not an envelope.") from None


def _signed_bytes(org_code: str, msg: str) -> bytes:
    return f"{org_code}\n{msg}".encode()
