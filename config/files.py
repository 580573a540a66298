"""Every kind of file that can be read and imported, and everything that can be exported."""

from payments.imports.kinds import FileKind

KINDS: list[FileKind] = []
