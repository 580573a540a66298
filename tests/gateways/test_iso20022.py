import os
import time
from datetime import date

import msgspec
import pytest
from lxml import etree

from tests.support.gateways import ACCOUNT, BATCH_NO, payments, submission, verdicts
from tests.support.iso20022 import PUBLIC, lines_in, needs_public_files, status_report
from treasury.gateways import folders
from treasury.gateways.base import AccountFault, NotTaken, OutcomeUnknown
from treasury.gateways.registry import open_gateway
from treasury.statements.entries import UnreadableStatement

LINES = payments(3)
REPORT = status_report(BATCH_NO, [(LINES[0].serial, "ACSC")])
changed = msgspec.structs.replace


class Crash(BaseException):
    pass


def iso_gateway(folder, **settings):
    gateway = open_gateway("ISO20022", {"folder": str(folder), **settings})
    gateway.prepare()
    return gateway


def collect(folder):
    """What the bank's client does: take the files away."""
    taken = {path: path.read_bytes() for path in (folder / "outbox").iterdir()}
    for path in taken:
        path.unlink()
    return list(taken.values())


def deliver(folder, name, content, age_seconds=60):
    path = folder / "inbox" / name
    path.write_bytes(content)
    os.utime(path, (time.time() - age_seconds,) * 2)
    return path


def waiting(gateway):
    return list(gateway.statements(ACCOUNT, date.min, date.max))


@needs_public_files
@pytest.mark.parametrize("version", ["pain.001.001.09", "pain.001.001.03"])
@pytest.mark.parametrize("own_bank", [ACCOUNT.bank, ""])
def test_our_file_is_valid_against_the_schema(tmp_path, version, own_bank):
    banks = ["", "中国工商银行", "102100099996", "工商银行(102100099996)", "ICBKCNBJ"]
    lines = [changed(line, payee_bank=bank) for line, bank in zip(payments(5), banks, strict=True)]
    lines[0] = changed(lines[0], payee_name="买买提·<艾力>&𠮷" + "名" * 120, memo="租" * 300)
    lines[1] = changed(lines[1], payee_card="DE89370400440532013000", memo="")
    answer = iso_gateway(tmp_path, version=version).submit(submission(lines, changed(ACCOUNT, bank=own_bank)))
    assert verdicts(answer) == ["ACCEPTED"] * 5
    (content,) = collect(tmp_path)
    etree.XMLSchema(file=PUBLIC / "xsd" / f"{version}.xsd").assertValid(etree.fromstring(content))


def test_the_file_keeps_names_cards_clearing_codes_and_totals(tmp_path):
    line = changed(LINES[0], payee_name="买买提·<艾力>", payee_card="0012345678", payee_bank="工商银行(102100099996)")
    iso_gateway(tmp_path).submit(submission([line, LINES[1]]))
    (content,) = collect(tmp_path)
    assert lines_in(content)[0] == (line.serial, "100.01", "0012345678", "买买提·<艾力>")
    file = etree.fromstring(content)
    assert "".join(file.find(".//{*}CdtrAgt").itertext()).split() == ["CNAPS", "102100099996", "工商银行"]
    assert (file.findtext(".//{*}NbOfTxs"), file.findtext(".//{*}CtrlSum")) == ("2", "200.03")


@pytest.mark.parametrize("name", ["名" * 141, "张\x0b三"], ids=["too long", "control character"])
def test_a_name_that_does_not_fit_is_refused_and_never_cut(tmp_path, name):
    gateway, lines = iso_gateway(tmp_path), [changed(LINES[0], payee_name=name), LINES[1]]
    assert verdicts(gateway.submit(submission(lines))) == ["REFUSED", "ACCEPTED"]
    assert verdicts(gateway.query(ACCOUNT, BATCH_NO, lines)) == ["FAILED", "ACCEPTED"]
    assert [line[0] for line in lines_in(collect(tmp_path)[0])] == [LINES[1].serial]


@pytest.mark.parametrize("syncs_before_crash", range(7))
def test_a_batch_is_published_once_wherever_the_worker_dies(tmp_path, monkeypatch, syncs_before_crash):
    gateway, survived = iso_gateway(tmp_path), iter(range(syncs_before_crash))

    def sync_or_die(descriptor):
        if next(survived, None) is None:
            raise Crash

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync_or_die)
        with pytest.raises(Crash):
            gateway.submit(submission(LINES))
    at_bank = collect(tmp_path)
    assert verdicts(gateway.query(ACCOUNT, BATCH_NO, LINES)) == ["ACCEPTED" if at_bank else "NOT_FOUND"] * 3
    assert verdicts(gateway.submit(submission(LINES))) == ["ACCEPTED"] * 3
    assert [len(lines_in(content)) for content in at_bank + collect(tmp_path)] == [3]


def test_a_line_cancelled_after_a_failed_try_is_not_in_the_file(tmp_path):
    gateway = iso_gateway(tmp_path)
    (tmp_path / "outbox").rmdir()
    with pytest.raises(AccountFault):
        gateway.submit(submission(LINES))
    gateway.prepare()
    gateway.submit(submission(LINES[:1]))
    assert len(lines_in(collect(tmp_path)[0])) == 1


def test_a_second_worker_publishes_nothing_while_the_first_holds_the_batch(tmp_path):
    gateway = iso_gateway(tmp_path)
    with folders.OutgoingFile(tmp_path, BATCH_NO).locked(), pytest.raises(OutcomeUnknown):
        gateway.submit(submission(LINES))
    assert collect(tmp_path) == []


def test_a_lost_folder_is_not_an_empty_record(tmp_path):
    gateway = iso_gateway(tmp_path)
    gateway.submit(submission(LINES))
    (tmp_path / "sent").rename(tmp_path / "unmounted")
    with pytest.raises(NotTaken):
        gateway.query(ACCOUNT, BATCH_NO, LINES)
    with pytest.raises(AccountFault):
        gateway.submit(submission(LINES))
    assert len(collect(tmp_path)) == 1


def test_a_file_that_is_still_being_written_is_left_alone(tmp_path):
    gateway = iso_gateway(tmp_path)
    deliver(tmp_path, "fresh.xml", REPORT[:50], age_seconds=0)
    deliver(tmp_path, "report.xml.part", REPORT[:50])
    deliver(tmp_path, ".report.xml.Xq3", REPORT[:50])
    deliver(tmp_path, "done.xml", REPORT)
    assert [statement.name for statement in waiting(gateway)] == ["done.xml"]


def test_a_file_is_offered_until_it_is_acknowledged(tmp_path):
    gateway = iso_gateway(tmp_path)
    deliver(tmp_path, "report.xml", REPORT)
    assert [entry.outcome for entry in waiting(gateway)[0].entries] == ["PAID"]
    gateway.acknowledge(waiting(gateway)[0])
    assert waiting(gateway) == []
    assert [path.read_bytes() for path in (tmp_path / "read").iterdir()] == [REPORT]


@pytest.mark.parametrize("writer_resumes", [False, True])
def test_an_unreadable_file_is_set_aside_unless_its_writer_only_paused(tmp_path, writer_resumes):
    gateway = iso_gateway(tmp_path)
    path = deliver(tmp_path, "report.xml", REPORT[:150])
    (statement,) = waiting(gateway)
    with pytest.raises(UnreadableStatement) as refusal:
        list(statement.entries)
    if writer_resumes:
        path.write_bytes(REPORT)
    gateway.set_aside(statement, refusal.value.message)
    reasons = [path.read_text() for path in (tmp_path / "unreadable").glob("*.reason.txt")]
    assert (path.exists(), ["cut short" in reason for reason in reasons]) == (
        writer_resumes,
        [True] * (not writer_resumes),
    )
