"""Work is cut into chunks for the cores, and leaves no worker behind."""

import multiprocessing

import pytest

from umpire_pipeline import parallel
from umpire_pipeline_tests.support import materialize


@pytest.mark.parametrize("cores", [1, 2, 3, 4])
def test_chunks_hold_every_item_once_and_load_the_cores_alike(cores, monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: cores)
    for count in range(80):
        chunks = parallel.in_chunks(range(count), 10)
        assert [item for chunk in chunks for item in chunk] == list(range(count))
        sizes = [len(chunk) for chunk in chunks]
        if count <= 10:
            assert sizes == ([count] if count else [])
        else:
            assert len(sizes) % cores == 0
            assert 0 < max(sizes) - 1 <= min(sizes) <= max(sizes) <= 10


def test_a_run_that_dagster_launched_leaves_no_worker_for_its_process_to_wait_for(small_copy, monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    assert list(parallel.each(abs, [-1, -2])) == [1, 2]
    assert multiprocessing.active_children()
    assert materialize(small_copy, 2024, "key:games").success
    assert multiprocessing.active_children() == []
    assert list(parallel.each(abs, [-3, -4])) == [3, 4]
