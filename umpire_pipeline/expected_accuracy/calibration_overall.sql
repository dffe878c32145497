select bucket,
    sum(curve.called_pitches)::bigint as called_pitches,
    round(sum(curve.expected_accuracy * curve.called_pitches) / sum(curve.called_pitches), 9) as expected_accuracy,
    round(sum(curve.accuracy * curve.called_pitches) / sum(curve.called_pitches), 9) as accuracy
from calibration_curve as curve
group by bucket
order by bucket
