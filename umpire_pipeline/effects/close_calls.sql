from season_calls
where network_log_odds is not null and is_lob is not true
