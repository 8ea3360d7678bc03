OPTIONAL MATCH (heartbeat:BylineLease {part: 'heartbeat'})
RETURN (datetime.realtime().epochMillis - coalesce(heartbeat.time, 0)) / 1000.0 AS seconds
