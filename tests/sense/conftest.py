import pytest

from tacitqa import sense


@pytest.fixture(scope="session")
def small_t5():
    return "google/flan-t5-small"


@pytest.fixture(scope="session")
def small_nli():
    return "cross-encoder/nli-deberta-v3-small"


@pytest.fixture(scope="session")
def judge(graph, small_t5):
    return sense.Sense(small_t5, graph=graph)


@pytest.fixture
def write(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save
