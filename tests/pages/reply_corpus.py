"""Files of replies, as people have them, that test both the command and the browser."""

import codecs
import csv
import gzip
import io
import json
import zipfile
from typing import NamedTuple

from tests.helpers import jsonl


class Case(NamedTuple):
    """`expected` counts the statuses other than missing, or is a phrase in the browser's refusal."""

    content: str | bytes
    expected: dict[str, int] | str
    set: str = "v0"
    column: str | None = None

    @property
    def data(self):
        return self.content if isinstance(self.content, bytes) else self.content.encode()


# By the published key, si-001 is Aquarius, and lo-001 is 169.3911412 within 0.001.
# es-001 is 272.5240441, and es-002 is 85.7017185.
REPLIES = {
    "si-001": 'At 309.7°, so "the water-bearer"; hence:\nAquarius',
    "si-002": "Not sure, but it is Leo or Virgo",
    "in-001": "1999-01-01",
}
PLAIN = {"right": 1, "no answer": 1, "wrong": 1}
RECORDS = [{"id": name, "reply": text} for name, text in REPLIES.items()]


def table(rows, heading=("id", "reply"), delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([heading, *rows])
    return buffer.getvalue()


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return buffer.getvalue()


def openai(name, body=None, status=200, error=None):
    return {"custom_id": name, "response": body and {"status_code": status, "body": body}, "error": error}


def chat(content, reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": reason}
    return {"choices": [choice], "usage": {"prompt_tokens": 40, "completion_tokens": 7}}


def response(part, **fields):
    return {"output": [{"type": "reasoning"}, {"type": "message", "content": [part]}], **fields}


def anthropic(name, text, reason="end_turn"):
    content = [{"type": "thinking", "thinking": "Leo?"}, {"type": "text", "text": text}]
    message = {"content": content, "stop_reason": reason, "usage": {"input_tokens": 9, "output_tokens": 3}}
    return {"custom_id": name, "result": {"type": "succeeded", "message": message}}


CSV = table(REPLIES.items())
TWO_MODELS = table([("si-001", "Aquarius", "Leo", "length")], ("id", "a_reply", "b_reply", "b_finish_reason"))
UNTYPED_PARTS = [{"text": "Aquarius"}, {"text": "Leo", "thought": True}]
OPENAI = [
    openai("si-001", chat("Aquarius")),
    openai("si-002", chat("It is in", "length")),
    openai("si-003", chat(None, refusal="No, Leo.")),
    openai("si-004", chat("Leo", "content_filter")),
    openai("si-005", {"error": {"message": "Busy"}}, 500),
    openai("si-006", error={"code": "batch_expired"}),
    openai("si-007", {"error": {"code": "content_filter", "message": "Filtered"}}, 400),
    openai("si-008", chat("", None)),
    openai("si-009", chat("<think>Hm</think>")),
    openai("si-010", chat(None, "tool_calls", tool_calls=[{"id": "1"}])),
    openai("si-011", response({"type": "output_text", "text": "It"}, status="incomplete")),
    openai("si-012", response({"type": "refusal", "refusal": "No"}, status="completed")),
]
ANTHROPIC = [
    anthropic("v2_lo-001", "169.3915"),
    anthropic("v2_lo-002", "It is near", "max_tokens"),
    anthropic("v2_lo-003", "", "refusal"),
    {"custom_id": "v2_lo-004", "result": {"type": "expired"}},
]
ENDINGS = [
    {"id": "si-001", "reply": "Aquarius", "cut_off": True, "seconds": 1.5},
    {"id": "si-002", "reply": "", "finishReason": "MAX_TOKENS"},
    {"id": "si-003", "reply": None, "error": "timeout"},
    {"id": "si-004", "reply": None, "refused": True, "refusal": "Leo is not for me"},
    {"id": "si-005", "reply": None},
    {"id": "si-006", "reply": "<think>Still going"},
    {"id": "si-007", "response_metadata": {"stop_reason": "length"}},
]
ESTIMATES = {
    "es-001": "Uranus was early in Capricorn.\n272.52 ± 0.01",
    "es-002": "85.9 +/- 0.05°",
    "es-003": "123.4",
    "es-004": "I cannot say.",
}
# A bar that holds is right, one that misses is wrong, and a longitude with no bar is off-form.
BARS = {"right": 1, "wrong": 1, "off-form": 1, "no answer": 1}
ESTIMATE_RECORDS = [{"id": name, "reply": text} for name, text in ESTIMATES.items()]
ESTIMATE_BATCH = [
    openai("v3_es-001", chat("272.52 ± 0.01")),
    openai("v3_es-002", chat("85.7 ± 0.1", "length")),
    openai("v3_es-003", chat("12 ± 180", "content_filter")),
]
ESTIMATE_TABLE = "| ID | Estimate |\n|--|--|\n| es-001 | **272.52 ± 0.01** |\n| es-002 | 85.9 ± 0.05 |"
HELD_AND_MISSED = {"right": 1, "wrong": 1}

READ_ALIKE = {
    "JSONL": Case(jsonl(RECORDS), PLAIN),
    "JSONL with a mark and CRLF": Case(codecs.BOM_UTF8 + jsonl(RECORDS).replace("\n", "\r\n").encode(), PLAIN),
    "JSONL with comments": Case(f"# a run\n{jsonl(RECORDS)}// end\n\x1a", PLAIN),
    "JSON array": Case(json.dumps(RECORDS, indent=2), PLAIN),
    "JSON by id": Case(json.dumps(REPLIES), PLAIN),
    "JSON in a wrapper": Case(json.dumps({"model": "m", "data": {"results": RECORDS}}), PLAIN),
    "JSON by column": Case(json.dumps({"id": [*REPLIES], "output": [*REPLIES.values()]}), PLAIN),
    "NaN from pandas": Case('{"id":"si-001","reply":"Aquarius"}\n{"id":"si-002","reply":NaN}', {"right": 1}),
    "ids as typed": Case(table([(" SI\u2011001", "aquarius"), ("zz-9", "Leo")]), {"right": 1}),
    "endings": Case(jsonl(ENDINGS), {"right": 1, "cut off": 2, "errored": 1, "refused": 1, "empty": 1}),
    "off-form": Case('{"id": "si-001", "reply": "It was in Aquarius then."}', {"off-form": 1}),
    "a key beside the replies": Case("id,expected answer,response\nsi-001,Aquarius,Leo", {"wrong": 1}),
    "reasoning beside the replies": Case("id,answer,reasoning_content\nsi-001,Aquarius,Leo", {"right": 1}),
    "CSV": Case(CSV, PLAIN),
    "CSV in UTF-16": Case(CSV.encode("utf-16"), PLAIN),
    "CSV in big-endian UTF-16": Case(codecs.BOM_UTF16_BE + CSV.encode("utf-16-be"), PLAIN),
    "CSV in Windows-1252": Case("id;reply\r\nlo-001;169,3911°\r\n".encode("cp1252"), {"right": 1}, "v2"),
    "semicolons and a title": Case("sep=;\nMy run\n\n" + table(REPLIES.items(), ("Item ID", "Output"), ";"), PLAIN),
    "TSV": Case(table(REPLIES.items(), delimiter="\t"), PLAIN),
    "TSV with no quoting": Case('id\treply\nsi-001\t"Aquarius\nsi-002\t"Leo" or Virgo', {"right": 1, "no answer": 1}),
    "no heading": Case("si-001,Aquarius\nsi-002,", {"right": 1, "errored": 1}),
    "dropped seconds": Case("id,reply\ncr-001,2001-01-01 12:00", {"wrong": 1}, "v2"),
    "a full cell": Case(table([("si-001", "x" * 32_767)]), {"cut off": 1}),
    "one model of two": Case(TWO_MODELS, {"right": 1}, column="a_reply"),
    "the other model": Case(TWO_MODELS, {"cut off": 1}, column="b_reply"),
    "OpenAI batch": Case(jsonl(OPENAI), {"right": 1, "cut off": 3, "refused": 4, "errored": 3, "empty": 1}),
    "parts with no type": Case(jsonl([openai("si-001", chat(UNTYPED_PARTS))]), {"right": 1}),
    "Anthropic batch": Case(jsonl(ANTHROPIC), {"right": 1, "cut off": 1, "refused": 1, "errored": 1}, "v2"),
    "pasted lines": Case("Sure!\n\n1. **si-001** – Aquarius\n2. in-001: 1999-01-01\n\nMore?", {"right": 1, "wrong": 1}),
    "pasted working": Case("### sl-001\nNear 180°.\n\nLibra\n\n---\n### rs-001\n", {"right": 1, "errored": 1}, "v1"),
    "pasted table": Case("Here:\n\n| ID | Sign |\n|--|--|\n| si-001 | **Aquarius** |\n\nDone.", {"right": 1}),
    "a table above a list": Case("| ID | Sign |\n|--|--|\n| si-001 | Leo |\n\nsi-001: Aquarius", {"wrong": 1}),
    "pasted code": Case(f"Here you are:\n```json\n{json.dumps(RECORDS, indent=1)}\n```\nMore?", PLAIN),
    "estimates in JSONL": Case(jsonl(ESTIMATE_RECORDS), BARS, "v3"),
    "estimates by id": Case(json.dumps(ESTIMATES, ensure_ascii=False), BARS, "v3"),
    "estimates in CSV": Case(table(ESTIMATES.items(), ("id", "estimate")), BARS, "v3"),
    "estimates in Windows-1252": Case(table(ESTIMATES.items(), delimiter=";").encode("cp1252"), BARS, "v3"),
    "estimates with decimal commas": Case("id;reply\nes-001;272,52 ± 0,01\nes-002;85,9 ± 0,05", HELD_AND_MISSED, "v3"),
    "an estimate as a number": Case('{"id": "es-001", "reply": 272.52}', {"off-form": 1}, "v3"),
    "bars in a column of their own": Case(
        "id,estimate,error bar\nes-001,272.52,0.01\nes-002,85.9,5e-2", HELD_AND_MISSED, "v3"
    ),
    "bars in arcseconds": Case("id;answer;± (″)\nes-001;272,52;36,5\nes-002;85,9;180", HELD_AND_MISSED, "v3"),
    "bars in a field": Case(
        '{"es-001": {"estimate": 272.52, "bar": 0.01}, "es-002": {"estimate": 85.9, "bar": 1e-7}}',
        HELD_AND_MISSED,
        "v3",
    ),
    "a bar beside our own fields": Case('{"id": "es-001", "reply": "272.52", "error_bar": 0.01}', {"right": 1}, "v3"),
    "bars in a pasted table": Case(
        "| ID | Longitude | Error bar |\n|--|--|--|\n| es-001 | 272.52° | ±3' |", {"right": 1}, "v3"
    ),
    "bars beside whole replies": Case(
        "id,reply,bar\nes-001,It is 272.52°. Good luck!,0.01\nes-002,85.9 ± 0.05,1\nes-003,123.4,\nes-004,No idea.,1",
        BARS,
        "v3",
    ),
    "a bar beside working": Case('id,estimate,bar\nes-001,"Near 270°.\n**272.52**",0.01', {"right": 1}, "v3"),
    "the bars of one of two models": Case(
        "id,a_reply,a_bar,b_reply,b_bar\nes-001,272,0.1,272,1", {"right": 1}, "v3", "b_reply"
    ),
    "a failure that is no bar": Case(
        "id,estimate,error\nes-001,272.52,\nes-002,,500", {"off-form": 1, "errored": 1}, "v3"
    ),
    "a bar where none is asked for": Case("id,reply,error_bar\nlo-001,169.3911,wide", {"right": 1}, "v2"),
    "quoted lines": Case('```\n"es-001: 272.52 ± 0.01"\n- “es-002: 85.9 ± 0.5”\n```', {"right": 2}, "v3"),
    "a quoted id, and arcseconds": Case('"es-001": 272.52 ± 1"\n"es-002: 85.9 ± 1""', {"wrong": 2}, "v3"),
    "estimates in a batch": Case(jsonl(ESTIMATE_BATCH), {"right": 1, "cut off": 1, "refused": 1}, "v3"),
    "pasted estimates": Case("Sure!\n\nes-001: 272.52 ± 0.01\nes-002: 85.9° ± 0.05°\n\nMore?", HELD_AND_MISSED, "v3"),
    "pasted working for estimates": Case(
        "### es-001\nNear 270°.\n\n272.52 ± 0.01\n\n### es-002\nIn Gemini.\n\n85.9 ± 0.05\n\nMore?",
        HELD_AND_MISSED,
        "v3",
    ),
    "a pasted table of estimates": Case(ESTIMATE_TABLE, HELD_AND_MISSED, "v3"),
}  # fmt: skip

REFUSED_ALIKE = {
    "empty": Case(" \n", "is empty"),
    "bad JSON": Case('{"id": "si-001", "reply": "Leo"}\n{"id": "si-002"\n{"id": "si-003"}', ":2: not valid JSON"),
    "a field twice": Case('{"si-001": "Leo", "si-001": "Aquarius"}', "a second time"),
    "a reply twice": Case("si-001: Leo\nSI-001: Aquarius", "a second reply"),
    "too deep": Case("[" * 300 + "]" * 300, "nested more than"),
    "other ids": Case("id,reply\nq1,Leo", "no id matches"),
    "another set": Case('{"id": "si-001", "reply": "Leo", "set": "private-0123abcd"}', "private-0123abcd"),
    "another set's batch": Case(jsonl([openai("private-0123abcd_si-001", chat("Leo"))]), "private-0123abcd"),
    "another set's prompt": Case("id,prompt,reply\nsi-001,Where was Mars?,Leo", "another set"),
    "requests": Case('{"custom_id": "si-001", "body": {}}', "batch of requests"),
    "a key by its name": Case('{"gold": {"si-001": "Aquarius"}}', "answer key"),
    "a key by its contents": Case("id,answer,gpt\nsi-001,Aquarius,Leo", "repeats the answer key"),
    "two models": Case(TWO_MODELS, "could each be the reply column"),
    "a rewritten date": Case("id,reply\nin-001,11/22/1957", "a spreadsheet rewrote"),
    "a rewritten longitude": Case("id;reply\nlo-001;1.693.911", "a spreadsheet rewrote", "v2"),
    "a rewritten instant": Case("id,reply\ncr-001,3532.5", "a spreadsheet rewrote", "v2"),
    "estimates that are the key": Case("id,answer,gpt\nes-001,272.5240441,270 ± 5", "repeats the answer key", "v3"),
    "estimates for another set": Case(jsonl([openai("private-0123abcd_es-001", chat("1 ± 2"))]), "0123abcd", "v3"),
    "a bar taken for a formula": Case("id,reply\nes-001,#NAME?", "formula", "v3"),
    "an unclear bar": Case("id,estimate,sigma\nes-001,272.52,0.01", "not clear whether “sigma”", "v3"),
    "an interval's ends": Case("id,estimate,lower,upper\nes-001,272.5,272,273", "not clear whether", "v3"),
    "a bar in another unit": Case("id,estimate,error_bar_mas\nes-001,272.52,10", "not clear whether", "v3"),
    "a column of units": Case("id,estimate,bar,unit\nes-001,272.52,36,arcsec", "other than degrees", "v3"),
    "a cell that is no bar": Case("id,estimate,bar\nes-001,272.52,1-2", "not clearly an error bar", "v3"),
    "a rewritten estimate": Case("id;estimate;bar\nes-001;272.524.044;1", "a spreadsheet rewrote", "v3"),
    "a formula": Case("id,reply\nsi-001,#NAME?", "formula"),
    "an unquoted comma": Case("id,reply\nsi-001,Well, Aquarius", "more cells than the heading"),
    "a swallowed row": Case('id,reply\nsi-001,"Leo\nsi-002,Virgo"', "takes in the row of si-002"),
    "a buried reply": Case("si-001: Leo, si-002: Virgo", "seems to hold the one to si-002"),
    "gzip": Case(gzip.compress(CSV.encode()), "gzip"),
}  # fmt: skip

LEFT_TO_THE_COMMAND = {
    "a router's error": Case(
        jsonl([openai("si-001", error={"message": "Failed", "metadata": {"raw": "Busy"}})]), "usual shape"
    ),
    "a workbook": Case(zipped(), "workbook"),
    "UTF-32": Case(CSV.encode("utf-32"), "not text in"),
    "UTF-16 with no mark": Case(CSV.encode("utf-16-le"), "not text in"),
    "an Inspect log": Case('{"eval": {}, "samples": []}', "Inspect log"),
    "lm-eval": Case('{"doc": {"id": "si-001"}, "resps": [["Leo"]]}', "lm-eval"),
    "samples": Case(jsonl({"id": "si-001", "reply": "Leo", "sample": n} for n in (1, 2)), "samples"),
    "nested": Case('[{"vars": {"id": "si-001"}, "response": {"output": "Leo"}}]', "deeper"),
    "an odd batch": Case(jsonl([openai("si-001", chat("Leo"), "200")]), "usual shape"),
}
