"""Write a small set beside copies of the scorers, and run the two as programs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from skyfacts.scoring.editions import released_scorer, scorer_folder
from tests.tools import require

scorer, SOURCE = released_scorer(1), scorer_folder(1)
CASES = json.loads(Path(__file__).with_name("reply-cases.json").read_text(encoding="utf-8"))
KINDS = ("sign", "sign-or-depends", "yes-no-depends", "date")
INSTRUCTION = "Answer Leo, YES or DEPENDS."


def question(id_, kind="sign", accepted=("Leo",), family="signs"):
    prompt = f"Was it in Aries on 1 May 2000? {INSTRUCTION}"
    return {"id": id_, "family": family, "answer": kind, "prompt": prompt, "accepted": list(accepted)}


def documents(questions):
    """The contents of items.json and key.json."""
    label = {"name": "sample", "version": "v0"}
    items = [{field: one[field] for field in ("id", "family", "answer", "prompt")} for one in questions]
    answers = [{"id": one["id"], "accepted": one["accepted"]} for one in questions]
    instructions = dict.fromkeys(KINDS, INSTRUCTION)
    return {**label, "instructions": instructions, "items": items}, {**label, "items": answers}


def write_set(folder, questions):
    folder.mkdir(exist_ok=True)
    for name, document in zip(("items.json", "key.json"), documents(questions), strict=True):
        (folder / name).write_text(json.dumps(document))
    for name in ("scorer.mjs", "scorer.py"):
        shutil.copy(SOURCE / name, folder)
    return folder


def jsonl(replies):
    return "".join(json.dumps({"id": id_, "reply": reply}) + "\n" for id_, reply in replies.items())


def run_both(folder, *arguments, **options):
    """Run both scorers, insist that they agree to the byte, and give (exit code, stdout, stderr)."""
    options = {"cwd": folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    # -S leaves out site-packages, which the scorer must not need.
    commands = ([require("node"), folder / "scorer.mjs"], [sys.executable, "-S", folder / "scorer.py"])
    running = [subprocess.Popen([*command, *arguments], **options) for command in commands]
    node, python = [(*process.communicate(), process.returncode) for process in running]
    assert node == python
    stdout, stderr, code = node
    return code, (stdout or b"").decode(), stderr.decode()


def score_both(folder, content):
    (folder / "replies.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
    return run_both(folder, "replies.jsonl")


def call_node(function, inputs, source=SOURCE):
    """Map inputs through a JavaScript function that can use the imported `scorer`."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as scorer from {json.dumps((source / "scorer.mjs").as_uri())};
        const inputs = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(await Promise.all(inputs.map({function}))));
    """
    command = [require("node"), "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(inputs).encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)
