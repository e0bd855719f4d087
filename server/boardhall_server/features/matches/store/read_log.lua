#!lua flags=no-writes
-- A match's record and a range of its events, at the same instant.
return {redis.call('GET', KEYS[1]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}
