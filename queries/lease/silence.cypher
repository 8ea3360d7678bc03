OPTIONAL MATCH (pulse:BylineLease {part: 'pulse'})
RETURN (datetime.realtime().epochMillis - coalesce(pulse.beat, 0)) / 1000.0 AS seconds
