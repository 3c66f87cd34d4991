"""A version for data tools: one flat JSONL file, and Croissant metadata that describes it."""

import json

from skyfacts.base.files import Json, jsonl_bytes, sha256
from skyfacts.formats.sets import Item
from skyfacts.publication.citation import AUTHOR, bibtex, version_number
from skyfacts.sets import SetFolder

_COLUMNS = {
    "id": "The question's id, unique within a version.",
    "set": "The version.",
    "family": "The family of questions.",
    "kind": "The kind of answer that the prompt asks for.",
    "prompt": "The text to send to a model, word for word.",
    "answer": "The exact answer.",
    "accepted": "For a sign, a date or a yes or no, every answer that scores. For the kinds degrees, instant and "
    "estimate it holds only the exact answer, so an exact match is no way to score them: use the scorer.",
    "rung": "For the kinds degrees and instant, the precision that is asked for, in degrees. Otherwise null.",
    "tolerance": "For the kinds degrees and instant, how far from the exact answer one may be and still score: in "
    "degrees the shortest way round, or in seconds. Otherwise null. An estimate earns points by its error bar.",
    "facts": "The values that decide the answer, as JSON text, since their fields differ between families.",
    "canary": "A string by which to keep this file out of training data.",
}
_CROISSANT = "http://mlcommons.org/croissant/"
_CROISSANT_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileObject", "fileProperty", "fileSet"),
    *("format", "includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField", "path", "recordSet"),
    *("references", "regex", "repeated", "replace", "samplingRate", "separator", "source", "subField"),
    "transform",
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": _CROISSANT,
    "rai": f"{_CROISSANT}RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _CROISSANT_TERMS},
}


def _flat_row(questions: SetFolder, item: Item) -> Json:
    entry = questions.key[item.id]
    return {
        "id": item.id,
        "set": questions.version,
        "family": item.family,
        "kind": item.answer,
        "prompt": item.prompt,
        "answer": entry.answer,
        "accepted": entry.accepted,
        # A data tool wants one type in a column, so a whole number is written as a float too.
        "rung": float(item.rung) if item.rung else None,
        "tolerance": float(item.tolerance) if item.tolerance else None,
        "facts": json.dumps(entry.facts.as_json()),
        "canary": questions.document.canary,
    }


def flat_jsonl(questions: SetFolder) -> bytes:
    return jsonl_bytes(_flat_row(questions, item) for item in questions.items)


def _field(column: str, file: str) -> Json:
    return {
        "@type": "cr:Field",
        "@id": f"questions/{column}",
        "name": column,
        "description": _COLUMNS[column],
        "dataType": "sc:Float" if column in ("rung", "tolerance") else "sc:Text",
        **({"repeated": True} if column == "accepted" else {}),
        "source": {"fileObject": {"@id": file}, "extract": {"column": column}},
    }


def croissant(questions: SetFolder, file: str, site_url: str) -> Json:
    """Describe the flat file. With no address for the site, `file` is looked for beside the metadata."""
    document = questions.document
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": f"{_CROISSANT}1.0",
        "name": f"skyfacts-{questions.version}",
        "description": f"{document.count} questions about the sky that a calculation settles, with their answers. "
        "It measures calculation, and makes no claim for astrology.",
        "version": version_number(document),
        "datePublished": str(document.reference),
        "license": "https://spdx.org/licenses/MIT.html",
        "creator": {"@type": "sc:Organization", "name": AUTHOR},
        "citeAs": bibtex(document, site_url),
        **({"url": site_url} if site_url else {}),
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": file,
                "name": file,
                "contentUrl": f"{site_url}downloads/{file}" if site_url else file,
                "encodingFormat": "application/jsonlines",
                "sha256": sha256(flat_jsonl(questions)),
            }
        ],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": "questions",
                "name": "questions",
                "field": [_field(c, file) for c in _COLUMNS],
            }
        ],
    }
