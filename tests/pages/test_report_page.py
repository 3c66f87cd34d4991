import pytest

from tests.helpers import RawSet, assert_one_message, jsonl, run, snapshot
from tests.pages.screens import PHONE, cut_off_in_print, table_faults, too_wide

MARKUP = '<script>document.title = "x"</script><img src=x.png> & *so* {{ 1 }}\n</div></details>'


@pytest.fixture
def replies(tmp_path):
    """Right on version 2, but for the first question."""
    rows = [{"id": name, "reply": entry["answer"]} for name, entry in RawSet("v2").key.items()]
    (tmp_path / "mine.jsonl").write_text(jsonl([rows[0] | {"reply": MARKUP}, *rows[1:]]))
    return tmp_path / "mine.jsonl"


@pytest.mark.parametrize("entries", [1, 2])
def test_the_page_stands_alone_and_keeps_text_as_text(new_page, replies, tmp_path, entries):
    names = ("--name", "<b>模型</b> $x$", "--name", "_" + "long" * 30)
    command = ("score", replies) if entries == 1 else ("leaderboard", replies, replies, *names)
    done = run(*command, "--set", "v2", "--html", tmp_path / "page.html")
    assert (done.returncode, done.stdout) == (0, run(*command, "--set", "v2").stdout)
    assert done.stderr.startswith(f"Wrote {tmp_path / 'page.html'}")
    page = new_page(viewport=PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert requests == [page.url]
    assert page.locator(".reply").all_text_contents() == [MARKUP] * entries
    assert (page.locator("script, img, b").count(), page.locator("svg").count()) == (0, 2)
    assert all(shown in page.locator("table").first.inner_text() for shown in ("99.8%", "0.0001°"))
    assert too_wide(page) + table_faults(page) + cut_off_in_print(page) == []


def test_only_a_page_is_overwritten(replies, tmp_path):
    (tmp_path / "link.html").symlink_to(replies)
    (tmp_path / "other.jsonl").write_bytes(replies.read_bytes())
    before = snapshot(tmp_path)
    for target, why in (("mine.jsonl", "inputs"), ("link.html", "inputs"), ("other.jsonl", "not a page")):
        assert_one_message(run("leaderboard", "--html", tmp_path / target, replies, "--set", "v2"), why)
    assert_one_message(run("score", replies, "--set", "v2", "--html", tmp_path), "not a regular file")
    assert snapshot(tmp_path) == before
    (tmp_path / "old.html").write_text("old")
    assert_one_message(
        run("score", replies, "--html", tmp_path / "old.html"), "not a page that skyfacts wrote"
    )
    for rung in (10, 1):
        assert run("score", replies, "--rung", rung, "--html", tmp_path / "new.html").returncode == 0
    assert "on the rung 1°" in (tmp_path / "new.html").read_text()
