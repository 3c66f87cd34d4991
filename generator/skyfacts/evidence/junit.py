"""An engine's rows as JUnit XML, for CI. The file has a failure or an error exactly when the command fails."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skyfacts.base.errors import printable
from skyfacts.evidence.report import grouped
from skyfacts.evidence.verdict import Verdict
from skyfacts.formats.evidence import ConformanceRow, RowStatus

_NAME = "skyfacts conformance"
# Every such file that skyfacts writes has this near its start.
JUNIT_MARK = f'<testsuites name="{_NAME}"'.encode()
_COUNTED_TAGS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def _xml_text(text: str) -> str:
    """XML has no form for most controls, which `printable` spells out, or for these two characters."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))


def _add_outcome(case: Element, tag: str, message: str, *details: str) -> None:
    outcome = SubElement(case, tag, message=_xml_text(message))
    outcome.text = "\n".join(map(_xml_text, filter(None, (message, *details))))


def _add_row(suite: Element, group: str, row: ConformanceRow, verdict: Verdict) -> None:
    case = SubElement(suite, "testcase", classname=f"skyfacts.{group}", name=_xml_text(row.name))
    if row.passed:
        return
    failure = verdict.failure([row])
    if verdict.is_broken(row):
        tag = "error" if row.status is RowStatus.ERRORED else "failure"
        _add_outcome(case, tag, failure.words, failure.title, failure.request)
    else:
        why = "known failure" if row.is_fault else "unsupported"
        _add_outcome(case, "skipped", f"{why}: {failure.words}")


def _add_whole_engine(root: Element, name: str, tag: str, message: str) -> None:
    """Add a case for a failure that is no one row's."""
    suite = SubElement(root, "testsuite", name="The engine")
    _add_outcome(SubElement(suite, "testcase", classname="skyfacts.engine", name=name), tag, message)


def _as_bytes(root: Element) -> bytes:
    for element in (root, *root):
        for attribute, tag in _COUNTED_TAGS.items():
            element.set(attribute, str(len(list(element.iter(tag)))))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def junit_of(verdict: Verdict) -> bytes:
    root = Element("testsuites", name=_NAME)
    for name, group in grouped(verdict.rows).items():
        suite = SubElement(root, "testsuite", name=group.title)
        for row in group.rows:
            _add_row(suite, name, row, verdict)
    if not verdict.has_a_pass:
        _add_whole_engine(root, "passes some row", "failure", verdict.conclusion)
    return _as_bytes(root)


def junit_of_breach(message: str) -> bytes:
    """Return the file for a program that broke the protocol, and so has no rows."""
    root = Element("testsuites", name=_NAME)
    _add_whole_engine(root, "follows the protocol", "error", message)
    return _as_bytes(root)
