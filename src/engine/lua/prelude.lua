-- Turns lua-redis-wasm's environment into that of Redis 7.0.15. It runs once, before any snapshot.
-- host(NAME, ...) asks machine.ts while this file runs, and loader.ts or runtime.ts afterwards.

local host, protocol = redis.pcall, 2
local pcall, format, tonumber, random = pcall, string.format, tonumber, math.random
local randomseed, floor = math.randomseed, math.floor
local type, select, unpack, error = type, select, unpack, error
local protected = {_G, getmetatable(_G), redis, string, math, cjson, struct}

host('enable-native', tostring(redis.log), tostring(pcall), tostring(error))
for _, t in ipairs(protected) do host('unlock', tostring(t)) end

-- Makes a C function of f, which returns the C function to carry on as, and then its arguments.
-- internals.ts says why.
local function native(f)
  local closure = coroutine.wrap(f)
  host('native', tostring(closure))
  return closure
end

local function returning(...) return select, 1, ... end
local function errorTable(text) return {err = 'ERR ' .. text} end
local function raising(text) return error, errorTable(text) end
local function isText(value) return type(value) == 'string' or type(value) == 'number' end
local function cString(text) return (text:match('^%Z*')) end
local function truncate(number) return number < 0 and -floor(-number) or floor(number) end
local function int32(number) return (truncate(number) + 2^31) % 2^32 - 2^31 end

-- '%d' prints a count the same, and much sooner. Dividing by the number tells 0 from -0.
local function allDigits(number)
  local isCount = number % 1 == 0 and number < 2^31 and 1 / number > 0
  return format(isCount and '%d' or '%.17g', number)
end

-- The redis table

local function withNils(reply)
  if type(reply) ~= 'table' then return reply or nil end
  for i = 1, #reply do reply[i] = withNils(reply[i]) end
  return reply
end

local function sendCommand(request, ...)
  local count, argv = select('#', ...), {...}
  if count == 0 then
    return errorTable('Please specify at least one argument for this redis lib call')
  end
  for i = 1, count do
    local kind = type(argv[i])
    if kind == 'number' then
      argv[i] = allDigits(argv[i])
    elseif kind ~= 'string' then
      return errorTable('Lua redis lib command arguments must be strings or integers')
    end
  end
  local reply = host(request, unpack(argv))
  if protocol == 3 then reply = withNils(reply) end
  if type(reply) == 'table' and reply.err then reply.ignore_error_stats_update = true end
  return reply
end

local function raisingOrReturning(reply)
  if type(reply) == 'table' and reply.err then return error, reply end
  return select, 1, reply
end

local function replyMaker(make)
  return function(...)
    if select('#', ...) == 1 and type((...)) == 'string' then return returning(make(...)) end
    return returning(errorTable('wrong number or type of arguments'))
  end
end

local api = {
  call = function(...) return raisingOrReturning(sendCommand('call', ...)) end,
  pcall = function(...) return returning(sendCommand('call', ...)) end,
  status_reply = replyMaker(function(text) return {ok = text} end),
  error_reply = replyMaker(function(text)
    text = cString(text):gsub('^%-', '')
    local code, rest = text:match('^([^ ]*) (.*)')
    rest = (rest or text):match('[^\r\n].*') or ''
    return {err = (code or 'ERR') .. ' ' .. (rest:match('^.*[^\r\n]') or '')}
  end),
  replicate_commands = function() return returning(true) end,
  breakpoint = function() return returning(false) end,
  debug = function() return returning() end,
}

function api.acl_check_cmd(...)
  local reply = sendCommand('permitted', ...)
  return raisingOrReturning(reply == 1 or reply)
end

function api.sha1hex(...)
  if select('#', ...) ~= 1 then return raising('wrong number of arguments') end
  return returning(host('sha1', isText(...) and (...) or ''))
end

function api.log(...)
  if select('#', ...) < 2 then return raising('redis.log() requires two arguments or more.') end
  local level = tonumber((...))
  if not level then return raising('First argument must be a number (log level).') end
  if level <= -1 or level >= 4 then return raising('Invalid debug level.') end
  return returning()
end

function api.setresp(...)
  if select('#', ...) ~= 1 then return raising('redis.setresp() requires one argument.') end
  local version = truncate(tonumber(...) or 0)
  if version ~= 2 and version ~= 3 then return raising('RESP version must be 2 or 3.') end
  protocol = version
  host('setresp', version)
  return returning()
end

function api.set_repl(...)
  if select('#', ...) ~= 1 then return raising('redis.set_repl() requires two arguments.') end
  local flags = tonumber(...) or 0
  if flags > -1 and flags < 4 then return returning() end
  return raising('Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.')
end

for name, f in pairs(api) do redis[name] = native(f) end
redis.REPL_NONE, redis.REPL_AOF, redis.REPL_SLAVE, redis.REPL_REPLICA, redis.REPL_ALL = 0, 1, 2, 2, 3
redis.REDIS_VERSION, redis.REDIS_VERSION_NUM = '7.0.15', 0x07000f

-- The standard library

cjson.decode_array_with_array_mt = nil

getmetatable(_G).__index = native(function(_, name)
  if not isText(name) then
    return error, 'Second argument to luaProtectedTableError must be a string or number'
  end
  return error, "Script attempted to access nonexistent global variable '" .. name .. "'"
end)

local function flattenError(ok, ...)
  local thrown = ...
  if ok or type(thrown) ~= 'table' then return returning(ok, ...) end
  if isText(thrown.err) then return returning(false, thrown.err) end
  return returning(false, thrown, thrown.err)
end

_G.pcall = native(function(...)
  if select('#', ...) == 0 then return returning(pcall(true)) end
  return flattenError(pcall(...))
end)

math.random = native(function(...)
  local count, first, second = select('#', ...), ...
  local fraction = tonumber(host('random'))
  if count == 0 then return returning(fraction) end
  local low, high = tonumber(count == 1 and 1 or first), tonumber(count == 1 and first or second)
  if count > 2 or not (low and high) then return random, ... end
  low, high = int32(low), int32(high)
  if low <= high then return returning(floor(fraction * (high - low + 1)) + low) end
  if count == 1 then return random, 0 end
  return random, 1, 0
end)

math.randomseed = native(function(...)
  local seed = tonumber((...))
  if not seed then return randomseed, ... end
  host('seed', allDigits(int32(seed)))
  return returning()
end)

-- A C long has 32 bits in WebAssembly, and 64 where Redis runs.

string.format = native(function(...)
  local count, args, index = select('#', ...), {...}, 1
  if type(args[1]) ~= 'string' then return format, ... end
  args[1] = args[1]:gsub('%%([-+ #0]*)(%d*)(%.?%d*)(.?)', function(flags, width, dot, kind)
    if kind == '%' then return end
    index = index + 1
    local number = #flags < 6 and #width < 3 and #dot < 4 and kind:find('[diouxX]')
      and tonumber(args[index])
    if not number or number > -1 and number < 2^31 then return end
    args[index] = host('format', flags, width, dot, kind, allDigits(number))
    return '%s'
  end)
  return format, unpack(args, 1, count)
end)

_G.tonumber = native(function(...)
  local text, base = ...
  if base == nil then return tonumber, ... end
  local valid, number = pcall(tonumber, text, base)
  if not (valid and number) or number == 0 or tonumber(base) == 10 then return tonumber, ... end
  local sign, digits = tostring(text):match('([+-]?)(%w+)')
  if tonumber(base) == 16 then digits = digits:gsub('^0[xX]', '') end
  number = 0
  for digit in digits:gmatch('.') do number = number * base + tonumber(digit, base) end
  return returning(number >= 2^64 and 2^64 or sign == '-' and 2^64 - number or number)
end)

for name, original in pairs(struct) do
  struct[name] = native(function(...)
    local layout = type((...)) == 'string' and (...) or ''
    if layout:find('[lLT]') or layout:find('[iI][5-9]') or layout:find('[iI]%d%d') then
      return error, "multi-exec's struct lacks integers wider than 4 bytes, which real Redis has"
    end
    return original, ...
  end)
end

-- Running a script

local function field(from, name, wanted)
  local found = from and rawget(from, name)
  return type(found) == wanted and found
end

local function sendResult(value)
  local kind = type(value)
  if kind == 'string' then return host('bulk', value) end
  if kind == 'number' then return host('integer', allDigits(value)) end
  if kind ~= 'table' then return host(kind == 'boolean' and tostring(value) or 'nil') end

  local err, ok = field(value, 'err', 'string'), field(value, 'ok', 'string')
  if err then return host('error', cString(err)) end
  if ok then return host('status', cString(ok)) end
  local double, big = field(value, 'double', 'number'), field(value, 'big_number', 'string')
  if double then return host('bulk', allDigits(double)) end
  if big then return host('bulk', (big:gsub('[\r\n]', ' '))) end
  local verbatim = field(value, 'verbatim_string', 'table')
  local text = field(verbatim, 'format', 'string') and field(verbatim, 'string', 'string')
  if text then return host('bulk', text) end

  host('open')
  local map, set = field(value, 'map', 'table'), field(value, 'set', 'table')
  if map or set then
    for key, item in next, map or set do
      sendResult(key)
      if map then sendResult(item) end
    end
  else
    for _, item in ipairs(value) do sendResult(item) end
  end
  host('close')
end

-- There is no debug library, but error() writes out the position of any level.
local function describeError(thrown)
  local _, where = pcall(error, '', 3)
  if where == '' then _, where = pcall(error, '', 4) end
  local source, line = where:match('^(.*):(%d+): $')
  source = source == 'user_script' and '@user_script' or source and source:match('^%[string "(.*)"%]$')
  local text = 'ERR unknown error'
  if type(thrown) ~= 'table' then text = 'ERR ' .. tostring(thrown)
  elseif isText(thrown.err) then text = tostring(thrown.err) end
  return {cString(text), source or '=[C]', line or '-1'}
end

local script

local function compile()
  local problem
  script, problem = loadstring(host('source'), '@user_script')
  if script then host('compiled') else host('compiled', problem) end
end

local function execute()
  local input = host('arguments')
  for i, key in ipairs(input[1]) do KEYS[i] = key end
  for i, argument in ipairs(input[2]) do ARGV[i] = argument end
  local ok, result = xpcall(script, describeError)
  if ok then return sendResult(result) end
  host('thrown', unpack(type(result) == 'table' and result or {result}))
end

-- The first call compiles a script, and the second runs it. No tail calls here: only its place on
-- the stack keeps this function from the collector.
local function main()
  if script then execute() else compile() end
end

for _, t in ipairs(protected) do host('lock', tostring(t)) end
host('main', tostring(main))
-- After a full collection, a small script ends before the collector has more to do.
collectgarbage()
