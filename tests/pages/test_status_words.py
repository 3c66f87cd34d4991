import json
import subprocess

from skyfacts.formats.reports import Status
from skyfacts.kinds import KINDS
from tests.helpers import REPOSITORY
from tests.tools import require

SCRIPT = """
import { KINDS } from "./kinds.js";
import { STATUSES } from "./terms.js";
const wordsOf = ({ grading }) => Object.keys(STATUSES).map((status) => grading.statusInWords(status));
console.log(JSON.stringify(Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [name, wordsOf(kind)]))));
"""


def test_the_browser_names_and_defines_each_status_as_the_package_does():
    command = [require("node"), "--input-type=module", "--eval", SCRIPT]
    printed = subprocess.check_output(command, cwd=REPOSITORY / "site_src/assets/scoring")
    assert json.loads(printed) == {
        name: [
            {"name": kind.grading.status_in_words(each), "meaning": kind.grading.status_meanings[each]}
            for each in Status
        ]
        for name, kind in KINDS.items()
    }
