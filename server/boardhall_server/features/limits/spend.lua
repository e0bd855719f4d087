#!lua flags=allow-oom
-- Spend from a bucket, which is kept as the time at which it will be full again.
-- ARGV: the cost, and the most that may be owed after it ('' for no limit), in milliseconds.
-- Returns whether it was spent, and what is owed now.
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local owed = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now)
if ARGV[2] ~= '' and owed + ARGV[1] > tonumber(ARGV[2]) then
  return {0, string.format('%.3f', owed)}
end
owed = owed + ARGV[1]
redis.call('SET', KEYS[1], string.format('%.3f', now + owed), 'PX', string.format('%d', owed + 1))
return {1, string.format('%.3f', owed)}
