#!lua flags=allow-oom
-- Give a leased job its next due time, or remove it (''), unless a commit has rescheduled it.
-- ARGV: the job, the lease that is held, and the next due time.
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then
  return 0
end
if ARGV[3] == '' then
  redis.call('ZREM', KEYS[1], ARGV[1])
else
  redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
end
return 1
