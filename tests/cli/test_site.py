from bs4 import BeautifulSoup

PAGES = ["", "fleur", "pad/fleur", "pad/sheaf", "print/fleur", "print/sheaf", "rules/fleur", "rules/sheaf", "sheaf"]
PAGES += ["print/sheaf/cards"]


def test_every_page_carries_its_policy_and_links_only_to_files_of_the_site(run, tmp_path):
    site = tmp_path / "new" / "site"
    assert run("site", "new/site").status == 0
    assert sorted(site.rglob("index.html")) == sorted(site / page / "index.html" for page in PAGES)
    for folder in (site / page for page in PAGES):
        page = BeautifulSoup((folder / "index.html").read_text(encoding="utf-8"), "html.parser")
        assert "default-src 'self'" in page.find("meta", attrs={"http-equiv": "Content-Security-Policy"})["content"]
        for link in (tag[name] for name in ("href", "src", "action") for tag in page.select(f"[{name}]")):
            target = (folder / link.partition("#")[0]).resolve()
            assert target.is_relative_to(site) and target.exists(), link
    assert [path.name for path in tmp_path.iterdir()] == ["new"]


def test_it_replaces_its_own_site_but_nobody_elses_page(run, tmp_path):
    assert [run("site", "ours").status for _ in range(2)] == [0, 0]
    (tmp_path / "index.html").write_text("Mine")
    refused = run("site", ".")
    assert (refused.status, (tmp_path / "index.html").read_text()) == (1, "Mine")
    assert "index.html is not part of a site that this command wrote" in refused.err
