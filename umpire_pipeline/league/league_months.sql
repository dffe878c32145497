-- A game whose copies give it dates in two months is stored with the earlier, and must not give the later a second row.
from measured_months as measured
qualify row_number() over (partition by month order by called_pitches desc, measured) = 1
