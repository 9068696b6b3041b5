import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import tacitqa
from tacitqa import home
from tacitqa.builders import starter
from tacitqa.errors import GraphError, InputError, StorageError
from tacitqa.kg import writer

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "graph-format-1.db"


@pytest.fixture
def starter_file(tmp_path, monkeypatch):
    monkeypatch.setattr(starter, "FOLDER", tmp_path / "starter")
    starter.FOLDER.mkdir()
    (file := starter.FOLDER / "facts.txt").write_text("zorp, zarp | - | color: red, pink\n")
    return file


def schema(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall()
        return {t: connection.execute(f"PRAGMA table_info({t})").fetchall() for (t,) in tables}


def test_a_format_1_graph_opens_and_takes_updates(own_home, tmp_path, write, answers):
    path = Path(shutil.copy(VERSION_1, tmp_path))
    graph = tacitqa.build(path, facts=write("subject,relation,object\nzorp,size,tiny\n", "csv"))
    assert answers(graph, "zorps", "color") == ["purple"]
    assert answers(graph, "zorp", "size") == ["tiny"]
    assert answers(graph, "quince", "color") == ["yellow"]
    assert graph.lemmas("geese") == ("goose",)


def test_the_schema_changes_only_with_the_format(build):
    assert schema(build().path) == schema(VERSION_1)


def test_unusable_graphs_get_one_line(build, write, run, tmp_path):
    whole = build().path.read_bytes()
    newer = whole[:63] + b"\x09" + whole[64:]
    files = {
        "upgrade": write(newer),
        "damaged": write(whole[: len(whole) // 2]),
        "not a graph": write("some text, long enough to be taken for a database " * 9),
        "not a tacitqa graph": write(""),
        "no graph at": tmp_path / "missing.db",
    }
    for message, path in files.items():
        result = run("lookup", "snow", "--graph", path)
        assert result.exit_code == 1
        assert message in result.stderr
        assert result.stderr.count("\n") == 1
    # Without -o, the advice would start the default graph over.
    damaged = files["damaged"]
    assert f"--fresh -o {damaged}" in run("info", "--graph", damaged).stderr


def test_a_build_replaces_no_other_file(own_home, write):
    thesis = write("my thesis")
    with pytest.raises(GraphError, match="not a tacitqa graph"):
        tacitqa.build(thesis, fresh=True)
    assert thesis.read_text() == "my thesis"


def test_a_build_replaces_only_the_sources_named(build, write, dump):
    build(conceptnet=write(dump("IsA zorp toy 2")), atomic=write("PersonX naps\txReact\trested\n"))
    graph = build(conceptnet=write(dump("IsA zorp tool 2")))
    assert [fact.object for fact in graph.lookup("zorp")] == ["tool"]
    assert graph.lookup("PersonX naps")
    assert graph.subjects(["reaction", "intent"]) == ["personx naps"]
    assert build(fresh=True).lookup("PersonX naps") == []


def test_the_same_inputs_give_the_same_bytes(own_home, tmp_path, write, dump):
    edges = write(dump("IsA zorp toy 2", "RelatedTo snow white 1"))
    for name in "ab":
        command = [sys.executable, "-m", "tacitqa", "build", "-o", name, "--conceptnet", edges]
        subprocess.run([*command, "--no-starter"], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_full_disk_leaves_the_old_graph(build, write, dump, monkeypatch):
    path = build().path
    before, connect = path.read_bytes(), sqlite3.connect

    def connect_to_small_disk(*args, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(writer.sqlite3, "connect", connect_to_small_disk)
    with pytest.raises(StorageError, match="full"):
        build(conceptnet=write(dump(*(f"IsA zorp{n} toy 2" for n in range(2000)))))
    assert path.read_bytes() == before
    assert not list(path.parent.glob("*.part"))


def test_a_killed_build_leaves_the_old_graph_and_is_cleared_up(build):
    path = build().path
    before = path.read_bytes()
    killed = (
        "import os, sys, pathlib; from tacitqa.kg import evidence, writer\n"
        "with writer.updating(pathlib.Path(sys.argv[1]), fresh=False) as draft:\n"
        "    draft.remove(evidence.Source.wordnet); draft.so_far(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", killed, path], check=False).returncode == 9
    assert path.read_bytes() == before
    assert build().has_wordnet
    assert not list(path.parent.glob("*.part"))


def test_builds_at_once_lose_nothing(build, write):
    files = [write(f"subject,relation,object\nzorp,part,part{n}\n", "csv") for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda file: build(facts=file).close(), files))
    assert len(build().lookup("zorp")) == 4


def test_the_default_graph_follows_the_starter_facts(own_home, starter_file, write, answers):
    assert answers(tacitqa.default_graph(), "zarps", "color") == ["red", "pink"]
    tacitqa.build(facts=write("subject,relation,object\nzorp,size,tiny\n", "csv"))
    starter_file.write_text("zorp | - | color: blue\n")
    graph = tacitqa.default_graph()
    assert [fact.object for fact in graph.lookup("zorp")] == ["tiny", "blue"]
    assert graph.has_wordnet


def test_a_stale_graph_serves_where_it_cannot_be_refreshed(own_home, starter_file, answers):
    tacitqa.default_graph()
    starter_file.write_text("zorp | - | color: blue\n")
    lock = own_home / ".graph.db.lock"
    lock.unlink(missing_ok=True)
    lock.mkdir()  # stands in for a read-only folder, which would not stop root
    with pytest.raises(StorageError), home.locked(own_home / "graph.db"):
        pass
    assert answers(tacitqa.default_graph(), "zorp", "color") == ["red", "pink"]


def test_leaving_out_the_starter_facts_lasts(own_home, starter_file):
    tacitqa.build(starter=False)
    assert tacitqa.default_graph().lookup("zorp") == []
    assert tacitqa.build(starter=True).lookup("zorp")


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_wordnet_from_an_archive(build, small_wordnet, tmp_path, kind):
    archive = shutil.make_archive(tmp_path / "wn", kind, small_wordnet.parent, small_wordnet.name)
    assert list(build(wordnet=Path(archive)).facts()) == list(build(fresh=True).facts())


def test_a_wrong_wordnet_is_named(build, small_wordnet, tmp_path):
    with pytest.raises(InputError, match="is not WordNet"):
        build(wordnet=tmp_path)
    (shutil.copytree(small_wordnet, tmp_path / "cut") / "data.noun").write_text("00000000 cut\n")
    with pytest.raises(InputError, match="damaged"):
        build(wordnet=tmp_path / "cut")


def test_atomic_layouts_agree(build, write):
    rows = "PersonX buys ___\txIntent\tto eat\nPersonX buys ___\txNeed\tnone\n"
    table = 'event,xIntent,xNeed\nPersonX buys ___,"[""to eat""]","[""none""]"\n'
    for file in (write(rows, "tsv"), write(table, "csv")):
        facts = build(atomic=file).lookup("PersonX buys something")
        assert [(f.relation, f.object, f.sources) for f in facts] == [
            ("intent", "to eat", ("atomic",))
        ]


SQUAD = {"id": "1", "context": "Two geese flew.", "question": "Who flew?", "answers": []}


@pytest.mark.parametrize(
    ("name", "content"),
    [("txt", "Goose\n"), ("txt", "We watched the geese fly south."), ("jsonl", json.dumps(SQUAD))],
)
def test_subjects_narrow_the_attributes(build, write, dump, answers, name, content):
    edges = write(dump("HasProperty geese white 4", "HasProperty snow white 4"))
    graph = build(conceptnet=edges, subjects=write(content, name))
    assert answers(graph, "goose", "color") == ["white"]
    assert graph.lookup("snow", "color") == []
    with pytest.raises(InputError, match="name some"):
        build(subjects=write(content, name))


def test_files_may_be_named_by_strings_or_left_out(build, write, small_wordnet):
    graph = build(wordnet=str(small_wordnet), subjects=str(write("lemon\n")), conceptnet=None)
    assert graph.has_wordnet
