"""Downloads, from a server on this machine."""

import bz2
import gzip
import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import tacitqa
from tacitqa import downloads
from tacitqa.builders import wordnet_files
from tacitqa.errors import DownloadError
from tacitqa.kg.sources import catalog

CONTENT = bytes(range(256)) * 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path[1:], self.headers["Range"]))
        if (body := server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        tag = f'"{hashlib.sha1(body).hexdigest()}"'
        resumed = self.headers["Range"] and self.headers["If-Range"] == tag
        body = body[int(self.headers["Range"][6:-1]) :] if resumed else body
        self.send_response(206 if resumed else 200)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(own_home, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut_at = {"file.bin": CONTENT}, [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TACITQA_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def no_wordnet(own_home, monkeypatch):
    monkeypatch.delenv("TACITQA_WORDNET")
    monkeypatch.setattr(wordnet_files, "usual_places", lambda: [downloads.folder() / "wordnet.zip"])


def publish(server, monkeypatch, source, content):
    server.files[catalog()[source]["url"].rpartition("/")[2]] = content
    if "sha256" in catalog()[source]:
        monkeypatch.setitem(catalog()[source], "sha256", hashlib.sha256(content).hexdigest())


@pytest.fixture
def wordnet_zip(small_wordnet, tmp_path):
    return Path(shutil.make_archive(tmp_path / "wn", "zip", small_wordnet)).read_bytes()


@pytest.mark.parametrize("then", [CONTENT, b"a newer file"])
def test_a_cut_download_resumes_unless_the_file_changed(server, then):
    server.cut_at = 1000
    with pytest.raises(DownloadError, match="cut short"):
        downloads.fetch(f"{server.url}/file.bin")
    server.cut_at, server.files["file.bin"] = None, then
    assert downloads.fetch(f"{server.url}/file.bin").read_bytes() == then
    assert server.requests == [("file.bin", None), ("file.bin", "bytes=1000-")]


def test_a_wrong_checksum_keeps_nothing(server):
    with pytest.raises(DownloadError, match="checksum"):
        downloads.fetch(f"{server.url}/file.bin", sha256="0" * 64)
    right = hashlib.sha256(CONTENT).hexdigest()
    assert downloads.fetch(f"{server.url}/file.bin", sha256=right).read_bytes() == CONTENT
    assert server.requests == [("file.bin", None)] * 2


def test_a_published_list_of_sums_is_checked(server):
    server.files |= {"wiki-latest-a.xml": CONTENT, "sums": b"0123  wiki-20260101-a.xml\n"}
    with pytest.raises(DownloadError, match="checksum"):
        downloads.fetch(f"{server.url}/wiki-latest-a.xml", sha1_list=f"{server.url}/sums")


def test_download_builds_from_all_three(server, no_wordnet, wordnet_zip, dump, monkeypatch, run):
    page = (
        "<page><title>Zorp</title><revision><text>A zorp is a red fruit.</text></revision></page>"
    )
    publish(server, monkeypatch, "wordnet", wordnet_zip)
    publish(server, monkeypatch, "conceptnet", gzip.compress(dump("RelatedTo zorp red 2").encode()))
    publish(
        server, monkeypatch, "wikipedia", bz2.compress(f"<mediawiki>{page}</mediawiki>".encode())
    )
    assert run("build", "--download", "--no-starter").exit_code == 0
    graph, asked = tacitqa.default_graph(), len(server.requests)
    assert graph.has_wordnet
    assert graph.lookup("zorp", "color")[0].sources == ("conceptnet", "wikipedia")
    assert run("build", "--download").exit_code == 0
    assert len(server.requests) == asked


def test_first_use_fetches_only_wordnet(server, no_wordnet, wordnet_zip, monkeypatch):
    publish(server, monkeypatch, "wordnet", wordnet_zip)
    assert tacitqa.default_graph().has_wordnet
    assert server.requests == [("wordnet.zip", None)]


def test_without_wordnet_the_starter_facts_serve(server, no_wordnet, wordnet_zip, run):
    for _ in range(2):
        result = run("lookup", "lemons", "--relation", "color")
        assert "(lemon, color, yellow)" in result.stdout
        assert result.stderr.count("\n") == 1
        assert "WordNet is missing" in result.stderr
    assert len(server.requests) == 1
    (downloads.folder() / "wordnet.zip").write_bytes(wordnet_zip)
    assert tacitqa.default_graph().has_wordnet
