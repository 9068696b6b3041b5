import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa.errors import InputError
from tacitqa.formats.documents import Document
from tacitqa.qa.retrieval import index as index_module
from tacitqa.qa.retrieval import open_index, ranking, store

FILLER = [f"Visitor number {number} walked through the hall." for number in range(60)]
KEY = "The key is under the blue pot."


def texts(index, question, graph=None, count=3):
    return [passage.text for passage in index.search(question, graph, count)]


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "notes"
    (root / "deep").mkdir(parents=True)
    (root / "deep" / "key.txt").write_text(KEY)
    (root / "lunch.md").write_text("Lunch is at *noon*.")
    return root


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Keeps the index of even a small folder, and gives the place where it is kept."""
    monkeypatch.setattr(index_module, "_KEPT_FROM_BYTES", 1)
    monkeypatch.setenv("TACITQA_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "cache" / "indexes"


def test_a_few_given_passages_come_back_whole_and_as_they_are():
    given = [Document("Ida sang.", id="a", metadata={"x": object()}), Document(KEY, id="b")]
    hits = open_index(given).search("Where is the key?", None, 5)
    assert [(hit.document, hit.text, hit.score) for hit in hits] == [(d, d.text, 1) for d in given]
    assert open_index([*given, *FILLER]).search("Who sang?", None, 1)[0].document is given[0]


def test_the_end_of_a_long_text_is_found_with_its_offsets():
    text = "filler " * 2000 + KEY
    [hit] = open_index([text]).search("Where is the key?", None, 5)
    assert (hit.document.text, hit.end) == (text, len(text))
    assert hit.text.endswith(KEY) and len(hit.text) <= 1500


def test_scores_are_relative_to_the_best_and_copies_count_once():
    index = open_index([KEY, KEY, "The pot is empty.", *FILLER])
    best, second = index.search("Which key is under the pot?", None, 5)
    assert (best.text, second.text) == (KEY, "The pot is empty.")
    assert best.score == 1 > second.score > 0


def test_a_word_in_most_of_a_tiny_collection_still_counts():
    index = open_index(["A red pot.", "A red key.", "A key.", "A hat."])
    assert texts(index, "red key", count=1) == ["A red key."]


@pytest.mark.parametrize(
    ("question", "passage"),
    [
        ("Where is the sofa?", "A couch stood by the window."),
        ("Why a notebook?", "Henry needs a laptop for school."),
        ("What did she buy?", "Ida bought plums."),
    ],
)
def test_the_graph_widens_the_question(graph, question, passage):
    index = open_index([*FILLER, passage])
    assert texts(index, question) == []
    assert texts(index, question, graph)[0] == passage


def test_the_questions_own_word_beats_its_synonym(graph):
    index = open_index([*FILLER, "The couch is red.", "The sofa is blue."])
    assert texts(index, "What about the sofa?", graph)[0] == "The sofa is blue."


def test_without_a_match_a_small_collection_gives_its_first_passages():
    assert texts(open_index(FILLER[:9]), "Why?") == FILLER[:3]


def test_a_question_of_only_very_common_words_is_still_searched(monkeypatch):
    monkeypatch.setattr(ranking, "_COMMONEST", 10)
    index = open_index([*FILLER, "The visitor left the hall."])
    assert texts(index, "visitor, hall?", count=1) == ["The visitor left the hall."]


@given(st.lists(st.sampled_from([*"\"*^:(){}-+'\0😀 ²_", " AND ", " NOT ", "NEAR", "body", "é"])))
def test_no_question_is_taken_for_query_syntax(pieces):
    index = open_index([KEY, *FILLER[:5]])
    assert texts(index, "".join(pieces) + " key") == [KEY]


def test_threads_get_what_one_thread_gets(graph):
    index = open_index(FILLER)
    questions = [f"Who was visitor {number}?" for number in range(60)] * 3
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda question: texts(index, question, graph, 1), questions))
    assert found == [[text] for text in FILLER] * 3


def test_a_folder_is_read_but_for_hidden_linked_and_unreadable_files(folder, tmp_path):
    (tmp_path / "outside.txt").write_text("The outside key.")
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    (folder / "loop").symlink_to(tmp_path)
    (folder / ".hidden.txt").write_text("The hidden key.")
    (folder / "half.jsonl").write_text('{"text": "A first key."}\n{"text": ')
    (folder / "empty.txt").touch()
    index = open_index([folder, folder / "deep" / "key.txt"])
    [hit] = index.search("Where is the key?", None, 5)
    assert (hit.text, hit.document.source) == (KEY, str(folder / "deep" / "key.txt"))
    assert index.skipped[0] == f"{folder / 'empty.txt'}: is empty"
    assert index.skipped[1].startswith(f"{folder / 'half.jsonl'}: line 2: not valid JSON")
    assert len(index.skipped) == 2


def test_having_nothing_to_read_is_an_error(tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "empty.txt").touch()
    for articles, message in [
        ([" "], "the text is empty"),
        ([KEY, tmp_path / "gone.txt"], "gone.txt: no such file"),
        ([tmp_path / "empty.txt"], "empty.txt: is empty"),
        ([tmp_path / "bare"], "bare: holds no files"),
        ([tmp_path], "empty.txt: is empty"),
        ([b"bytes"], "not bytes"),
    ]:
        with pytest.raises(InputError, match=message):
            open_index(articles)


def test_a_kept_index_is_private_and_reads_only_what_changed(folder, kept, monkeypatch):
    (folder / "old.txt").write_text("The old key is lost.")
    (folder / "empty.txt").touch()
    earlier = open_index([folder])
    [file] = kept.glob("*.db")
    if os.name == "posix":
        assert (stat.S_IMODE(kept.stat().st_mode), stat.S_IMODE(file.stat().st_mode)) == (
            0o700,
            0o600,
        )

    read, real = [], store.read_documents
    monkeypatch.setattr(store, "read_documents", lambda path: read.append(path.name) or real(path))
    assert open_index([folder]).skipped == earlier.skipped != ()
    assert read == []

    assert len(texts(earlier, "key")) == 2
    (folder / "old.txt").unlink()
    (folder / "deep" / "key.txt").write_text("The key is on the hook.")
    assert texts(open_index([folder]), "old key, blue pot") == ["The key is on the hook."]
    assert read == ["key.txt"]
    assert KEY not in texts(earlier, "key")
    assert b"old key is lost" not in file.read_bytes()


def test_a_kept_index_names_files_as_the_caller_does(folder, kept, monkeypatch):
    open_index([folder])
    monkeypatch.chdir(folder)
    [hit] = open_index([folder.relative_to(folder)]).search("lunch", None, 1)
    assert hit.document.source == "lunch.md"
    assert len(list(kept.glob("*.db"))) == 1


def test_an_interrupted_or_damaged_index_is_never_taken_as_whole(folder, kept, monkeypatch):
    def interrupted(path):
        yield Document("Half of a key.")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store, "read_documents", interrupted)
        open_index([folder])
    assert texts(open_index([folder]), "key") == [KEY]
    [file] = kept.glob("*.db")
    file.write_bytes(b"not a database" * 99)
    assert texts(open_index([folder]), "key") == [KEY]


def test_several_may_make_one_index_at_once(folder, kept):
    with ThreadPoolExecutor(4) as pool:
        indexes = list(pool.map(open_index, [[folder]] * 4))
    assert [texts(index, "key") for index in indexes] == [[KEY]] * 4


def test_without_a_usable_data_folder_the_index_is_temporary(folder, kept, caplog):
    kept.parent.parent.write_text("a file where the data folder should be")
    assert texts(open_index([folder]), "key") == [KEY]
    assert "will not be kept" in caplog.text


def test_interrupted_indexing_goes_on_where_it_stopped(folder, kept, monkeypatch):
    read, real = [], store.read_documents

    def stopping_once(path):
        read.append(path.name)
        if len(read) == 2:
            raise KeyboardInterrupt
        return real(path)

    monkeypatch.setattr(store, "_SECONDS_BETWEEN_COMMITS", -1)
    monkeypatch.setattr(store, "read_documents", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        open_index([folder])
    assert len(texts(open_index([folder]), "key, lunch")) == 2
    assert read == ["lunch.md", "key.txt", "key.txt"]
