import gzip

import pytest


def test_a_folder_is_searched_for_feeds_by_name_and_by_content(build, save_feed):
    folder = save_feed(1)
    save_feed(2, name="index.php")
    save_feed(3, name="old.xml.gz")
    (folder / "old.xml.gz").write_bytes(gzip.compress((folder / "old.xml.gz").read_bytes()))
    (folder / "README.txt").write_text("Saved in March from\nhttps://a.invalid/")
    (folder / "settings.json").write_text('{"a": 1}')
    result = build(folder, folder / "feed.rss", "--offline")
    assert (result.outcomes, result.stderr) == ({"kept": 3}, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b"Just some notes.", "not a feed"),
        (b"\x89PNG\0\0\1\2", "not a"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"<opml><body/></opml>", "lists no feed"),
        (b'<html><link type="application/rss+xml" href="https://a.example/f">', "a.example/f"),
    ],
)
def test_one_bad_feed_is_reported_and_the_rest_go_on(build, save_feed, tmp_path, content, message):
    bad = save_feed(1) / "bad.xml"
    bad.write_bytes(content)
    alone = build(bad, "--offline")
    assert (alone.exit_code, alone.stderr.count("\n")) == (1, 1)
    assert not (tmp_path / "corpus.jsonl").exists()
    result = build("feeds", "--offline")
    assert result.outcomes == {"kept": 1}
    assert message in result.stderr.partition("bad.xml: ")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_names_urls_and_files(build, save_feed, serve, story, rss, encoding):
    site = serve({"/x/f": rss(story(2).fields), "/x/2.html": story(2).page})
    listing = save_feed(1) / "list.txt"
    lines = ["# mine", "", f" {site.url}/x/f  # daily", "feed.rss", "list.txt", "../other.rss"]
    listing.write_bytes("\r\n".join(lines).encode(encoding))
    result = build(listing, "--allow-private")
    assert {record["url"] for record in result.records} == {"1.html", f"{site.url}/x/2.html"}
    assert "outside its folder" in result.stderr


def test_opml_folders_are_sections(build, serve, story, rss):
    opml = (
        '<opml><body><outline text="Homes"><outline xmlUrl="/f?a=1&b=2"/></outline></body></opml>'
    )
    site = serve({"/o": opml, "/f?a=1&b=2": rss(story(1).fields), "/1.html": story(1).page})
    assert [r["section"] for r in build(f"{site.url}/o", "--allow-private").records] == ["Homes"]


def test_a_list_is_not_trusted_with_private_addresses(build, serve, tmp_path):
    site = serve({})
    (tmp_path / "list.txt").write_text(f"{site.url}/feed")
    assert "--allow-private" in build("list.txt").stderr
    assert not site.requests


@pytest.mark.parametrize(
    "link", ["../1.html", "%2e%2e/1.html", "..\\1.html", "{}", "file://{}", "link.html"]
)
def test_a_link_may_not_leave_the_feeds_folder(build, save_feed, story, rss, tmp_path, link):
    (outside := tmp_path / "1.html").write_text(story(1).page)
    folder = save_feed()
    (folder / "link.html").symlink_to(outside)
    (folder / "feed.rss").write_text(rss(story(1, link=link.format(outside)).fields))
    assert build(folder, "--offline").outcomes == {"link leaves the folder": 1}


def test_a_fetched_feed_may_not_read_files(build, serve, story, rss, tmp_path):
    (page := tmp_path / "1.html").write_text(story(1).page)
    site = serve({"/f": rss(story(1, link=page.as_uri()).fields)})
    assert build(f"{site.url}/f", "--allow-private").records == []


def test_a_saved_page_may_be_zipped_and_have_a_space_in_its_name(build, save_feed, story, rss):
    folder = save_feed()
    (folder / "a b.html.gz").write_bytes(gzip.compress(story(1).page.encode("utf-16")))
    (folder / "feed.rss").write_text(rss(story(1, link="a%20b.html.gz#top").fields))
    assert build(folder, "--offline").outcomes == {"kept": 1}
