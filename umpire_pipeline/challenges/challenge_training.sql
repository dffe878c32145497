from wronged_sides
where may_be_fitted and can_challenge and wrong_by_in is not null and other_call_probability is not null
