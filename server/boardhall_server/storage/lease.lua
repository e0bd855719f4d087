#!lua flags=allow-oom
-- Lease the jobs that are due: each becomes due again when its lease ends.
-- A lease ends on a half millisecond and a commit writes whole ones, so the two are never equal.
-- ARGV: the most jobs to take, and the length of the lease.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local due = redis.call('ZRANGE', KEYS[1], '-inf', string.format('%d', now), 'BYSCORE', 'LIMIT', 0, ARGV[1])
local lease = string.format('%d.5', now + ARGV[2])
for _, job in ipairs(due) do
  redis.call('ZADD', KEYS[1], lease, job)
end
return {lease, due}
