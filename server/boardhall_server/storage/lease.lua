#!lua flags=allow-oom
-- Take the jobs that are due, by making them due again when the lease ends.
-- A lease ends on a half millisecond, so no due time that a commit writes can be taken for one.
-- ARGV: the most jobs to take, and the length of the lease.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local due = redis.call('ZRANGE', KEYS[1], '-inf', string.format('%d', now), 'BYSCORE', 'LIMIT', 0, ARGV[1])
local lease = string.format('%d.5', now + ARGV[2])
for _, job in ipairs(due) do
  redis.call('ZADD', KEYS[1], lease, job)
end
return {lease, due}
