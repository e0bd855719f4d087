#!lua flags=allow-oom
-- Remove a player from a leaderboard. Store the time as a "forgotten mark", so that a match that
-- began earlier does not add the player again when it is rated.
-- KEYS: the ratings, the leaderboard, the player's mark. ARGV: the player, the mark's life.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('SET', KEYS[3], string.format('%d', now), 'PX', ARGV[2])
