"""No reply can hold a request for long, or turn it into many."""

import time

import pytest

from umpire_pipeline.ingest.mlb import http, stats_api

TRICKLES = ["trickling headers", "trickling body", "trickling body of no length", "trickling chunk"]


@pytest.mark.parametrize("fault", TRICKLES)
def test_a_reply_that_trickles_ends_at_the_deadline(mlb, fault):
    mlb.faults["players"] = [fault] * 10
    started = time.monotonic()
    with pytest.raises(http.BadReply, match=r"not complete after 0\.5 seconds"):
        stats_api.players(http.Service(mlb.url, pause_s=0, deadline_s=0.5), 2024)
    assert time.monotonic() - started < 0.5 * http.TRIES + 3
    assert len(mlb.requests) == http.TRIES
    assert fault == "trickling headers" or mlb.hung_up.wait(5)


@pytest.mark.parametrize("fault", [*TRICKLES, "redirect", "redirect without end"])
def test_one_such_reply_costs_one_more_request(mlb, fault):
    mlb.people, mlb.faults["players"] = [{"id": 7, "fullName": "Ada Lee"}], [fault]
    found = stats_api.players(http.Service(mlb.url, pause_s=0, deadline_s=1), 2024)
    assert (found, len(mlb.requests)) == ([{"player_id": 7, "player_name": "Ada Lee"}], 2)


def test_a_redirect_loop_is_cut_short_and_not_tried_again(mlb):
    mlb.faults["players"] = ["redirect"] * 200
    with pytest.raises(http.BadReply, match="redirects the request more than 3 times"):
        stats_api.players(http.Service(mlb.url, pause_s=0), 2024)
    assert len(mlb.requests) == 4
