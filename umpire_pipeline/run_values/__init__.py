"""What a ball or a strike is worth in runs, from two Stan posteriors."""
