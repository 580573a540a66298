"""Keeps card numbers out of pages, logs and stored messages."""

import re

_CARD_LIKE = re.compile(r"(?<![0-9A-Za-z])(?:\d{13,34}|\d{4}(?: \d{4}){2,6} \d{1,4})(?![0-9A-Za-z])")


def mask_card(card: str) -> str:
    """Leave the last four characters, which is how payees recognise their card."""
    if not card:
        return card
    return "****" + card[-4:] if len(card) > 6 else "****"


def mask_cards_in(text: str) -> str:
    return _CARD_LIKE.sub(lambda found: mask_card(found[0].replace(" ", "")), text)


def storable(text: str) -> str:
    """PostgreSQL stores neither a NUL nor half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()
