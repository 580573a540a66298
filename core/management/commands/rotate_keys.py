from typing import Any

from core.commands import PlainCommand, Result
from core.key_rotation import rotate_keys


class Command(PlainCommand):
    help = "Encrypt every stored secret again with the first of ENCRYPTION_KEYS."

    def result(self, **options: Any) -> Result:
        return {"rewritten": rotate_keys()}
