#!lua flags=allow-oom
-- Store each of the deployment's values that is missing, and return all of them.
for at = 1, #ARGV, 2 do
  redis.call('HSETNX', KEYS[1], ARGV[at], ARGV[at + 1])
end
return redis.call('HGETALL', KEYS[1])
