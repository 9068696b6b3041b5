import os
import socket
from functools import partial
from itertools import count, islice

import pytest

import tacitqa
from tacitqa import parallel_ray
from tacitqa.errors import InputError
from tacitqa.parallel import ordered_map


def squarer():
    """Made inside a function, so that it is pickled whole and needs no import of this file."""
    return lambda: lambda number: (number, {number**2})


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setenv("TACITQA_WORKERS", "2")


@pytest.fixture(scope="module")
def cluster():
    with parallel_ray._connected("local") as ray:
        yield ray


@pytest.mark.parametrize("processes", [False, True])
def test_results_keep_their_order(processes):
    found = ordered_map(squarer(), range(50), processes=processes, chunk_size=3)
    assert list(found) == [(number, {number**2}) for number in range(50)]


def test_endless_input_is_read_as_needed():
    assert list(islice(ordered_map(lambda: str, count()), 3)) == ["0", "1", "2"]


def test_ray_gives_the_same_results_over_several_rounds(cluster, monkeypatch):
    monkeypatch.setattr(parallel_ray, "_ROUND_BYTES", 200)
    mapped = partial(ordered_map, squarer(), range(50), chunk_size=3)
    assert list(mapped(ray="local")) == list(mapped())
    assert list(ordered_map(squarer(), [], ray="local")) == []


def test_an_error_on_ray_arrives_as_itself(cluster):
    def refuse(_):
        raise InputError(f"refused in {os.getpid()}", "row")

    with pytest.raises(InputError, match=r"^refused in \d+$") as caught:
        list(ordered_map(lambda: refuse, [1], ray="local"))
    assert str(os.getpid()) not in str(caught.value)


def test_predictions_on_ray_are_the_same(cluster):
    rows = [
        {"id": name, "question": f"What does {name} like?", "context": "Ida likes plums."}
        for name in ("Ida", "Omar")
    ]
    on_ray = tacitqa.predict(rows, graph=False, ray="local")
    assert on_ray.texts["Ida"] == "plums"
    assert on_ray.answers == tacitqa.predict(rows, graph=False).answers


def test_a_wrong_ray_address_is_refused():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unheard.getsockname()[1]}", "no-port", ""):
            with pytest.raises(InputError, match="cannot reach Ray"):
                list(ordered_map(squarer(), [1], ray=address))
