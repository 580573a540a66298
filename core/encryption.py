"""Encryption at rest. The first of ENCRYPTION_KEYS encrypts; any of them decrypts, which allows rotation."""

import base64
import hashlib
from functools import cache

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings

from core.errors import NotConfigured


@cache
def _cipher(secrets: tuple[str, ...]) -> MultiFernet:
    digests = (hashlib.sha256(b"roofpay at rest:" + secret.encode()).digest() for secret in secrets)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])


def encrypt(clear: bytes) -> bytes:
    return _cipher(tuple(settings.ENCRYPTION_KEYS)).encrypt(clear)


def decrypt(token: bytes) -> bytes:
    try:
        return _cipher(tuple(settings.ENCRYPTION_KEYS)).decrypt(token)
    except InvalidToken:
        raise NotConfigured(
            "A stored secret was encrypted with a key that is not in ENCRYPTION_KEYS.", code="encryption_key_missing"
        ) from None
