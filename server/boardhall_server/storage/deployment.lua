#!lua flags=allow-oom
-- Fill in whichever of the deployment's facts are not there yet, and return them all.
for at = 1, #ARGV, 2 do
  redis.call('HSETNX', KEYS[1], ARGV[at], ARGV[at + 1])
end
return redis.call('HGETALL', KEYS[1])
