"""Streams the wanted parts of an XML document, in any namespace, without building its tree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO

from lxml import etree

from treasury.statements.entries import UnreadableStatement

CHUNK_BYTES = 1 << 16
MAX_DEPTH = 64
MAX_VALUE_LENGTH = 1 << 16


@dataclass(frozen=True)
class Layout:
    """One kind of record. The keys are paths of element names, where `A|B` is either."""

    kind: str
    values: Mapping[str, str]
    children: Mapping[str, "Layout"] = field(default_factory=dict)


class Record(dict[str, str]):
    """A value that is absent reads as empty, repeated ones are joined, and `x@Ccy` is the currency of `x`."""

    __slots__ = ("kind", "parent")

    def __init__(self, kind: str, parent: "Record | None") -> None:
        self.kind = kind
        self.parent = self if parent is None else parent

    def __missing__(self, name: str) -> str:
        return ""


def read_records(stream: IO[bytes], messages: Mapping[str, Layout]) -> Iterator[Record]:
    """Each record as it ends, so children come before their parent. A message may stand inside any envelope."""
    collector = _Collector(messages)
    # The stubs want every callback of a target; lxml calls only those that it has.
    parser = etree.XMLParser(target=collector, resolve_entities=False, no_network=True, load_dtd=False)  # type: ignore[call-overload]
    try:
        while chunk := stream.read(CHUNK_BYTES):
            parser.feed(chunk)
            yield from collector.take()
        parser.close()
    except etree.XMLSyntaxError as error:
        raise UnreadableStatement(
            "The XML is broken or cut short at line {line}.", code="statement_broken_xml", line=error.lineno or 1
        ) from None
    yield from collector.take()
    if not collector.found_message:
        raise UnreadableStatement("The XML is not a pain.002, camt.053 or camt.054.", code="statement_unknown_xml")


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    record_kind: str = ""
    value_name: str = ""

    def descend(self, path: str) -> list["_Node"]:
        nodes = [self]
        for step in path.split("/"):
            nodes = [node.children.setdefault(name, _Node()) for node in nodes for name in step.split("|")]
        return nodes

    def lay_out(self, children: Mapping[str, Layout]) -> None:
        for path, layout in children.items():
            for node in self.descend(path):
                node.record_kind = layout.kind
                node.lay_out(layout.children)
                for value_path, name in layout.values.items():
                    for leaf in node.descend(value_path):
                        leaf.value_name = name


class _Collector:
    """lxml's parser target."""

    def __init__(self, messages: Mapping[str, Layout]) -> None:
        self.found_message = False
        self._envelope, self._unwanted = _Node(), _Node()
        self._envelope.lay_out(messages)
        self._node = self._envelope
        self._above: list[_Node] = []
        self._record = Record("document", None)
        self._ended: list[Record] = []
        self._text = ""

    def take(self) -> list[Record]:
        ended, self._ended = self._ended, []
        return ended

    def doctype(self, *declaration: str | None) -> None:
        raise UnreadableStatement("XML with a DOCTYPE or entities is not accepted.", code="statement_has_doctype")

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent = self._node
        self._above.append(parent)
        node = parent.children.get(tag.rpartition("}")[2])
        if node is None:
            if len(self._above) > MAX_DEPTH:
                raise UnreadableStatement("The XML is nested too deeply.", code="statement_too_deep")
            node = parent if parent is self._envelope else self._unwanted
        elif node.value_name:
            self._text = ""
            if attributes:
                self._record[f"{node.value_name}@Ccy"] = attributes.get("Ccy", "")
        elif node.record_kind:
            self._record = Record(node.record_kind, self._record)
            self.found_message = True
        self._node = node

    def data(self, text: str) -> None:
        if self._node.value_name:
            self._text = _bounded(self._text + text)

    def end(self, tag: str) -> None:
        node, self._node = self._node, self._above.pop()
        if name := node.value_name:
            record, text, self._text = self._record, self._text.strip(), ""
            if text:
                record[name] = _bounded(f"{record[name]} {text}") if name in record else text
        elif node.record_kind:
            self._ended.append(self._record)
            self._record = self._record.parent

    def close(self) -> None:
        pass


def _bounded(text: str) -> str:
    if len(text) > MAX_VALUE_LENGTH:
        raise UnreadableStatement("A value in the XML is too long.", code="statement_value_too_long")
    return text
