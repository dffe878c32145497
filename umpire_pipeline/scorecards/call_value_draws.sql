select draws from run_posterior where quantity = 'call_value' order by element
