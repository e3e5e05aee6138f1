-- Builds the library that scripts see. It leaves out all that reaches beyond the match, and replaces
-- what depends on addresses, the clock or the C library, or could run for long without being counted.
local list_keys, sorted_next, charge, draw_bits, sine_of_degrees, angle_in_degrees = ...

local function expect(value, kind, name)
  if type(value) ~= kind then
    error(name .. ": expected a " .. kind .. ", but found " .. type(value), 0)
  end
end

local function sorted_pairs(t)
  expect(t, "table", "pairs")
  local keys, i = list_keys(t), 0
  return function()
    repeat
      i = i + 1
    until keys[i] == nil or t[keys[i]] ~= nil
    if keys[i] ~= nil then return keys[i], t[keys[i]] end
  end
end

local function plain_text(value)
  local kind = type(value)
  if kind == "table" or kind == "function" or kind == "userdata" then return kind end
  if value ~= value then return "nan" end
  return tostring(value)
end

-- Once a limit has been reached, any charge raises it again. Catching an error is slow.
local function guarded_call(...)
  local results = table.pack(pcall(...))
  charge(results[1] and 0 or 500)
  return table.unpack(results, 1, results.n)
end

-- Charges for work in C on the values that a function gives, and passes them on.
local function counted_results(...)
  charge(select("#", ...) // 2)
  return ...
end

-- Tables. The library's own loops are in C, over a length that a sparse table can make huge.

-- `insert` and `remove` move the items after their position, if they are given one.
local function counted_shift(name, arguments_with_position)
  local original = table[name]
  return function(t, ...)
    expect(t, "table", "table." .. name)
    local position = select("#", ...) >= arguments_with_position and tonumber((...))
    if position and position >= 1 then charge((#t - position) // 4) end
    return original(t, ...)
  end
end

local function counted_concat(t, separator, first, last)
  expect(t, "table", "table.concat")
  local text = table.concat(t, separator, first, last)
  charge((last or #t) - (first or 1))
  return text
end

local function merge_sort(list, is_before)
  expect(list, "table", "table.sort")
  is_before = is_before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local merged = {}
    for first = 1, size, 2 * width do
      local middle, last = math.min(first + width, size + 1), math.min(first + 2 * width, size + 1)
      local left, right = first, middle
      for i = first, last - 1 do
        if right < last and (left == middle or is_before(list[right], list[left])) then
          merged[i], right = list[right], right + 1
        else
          merged[i], left = list[left], left + 1
        end
      end
    end
    table.move(merged, 1, size, 1, list)
    width = 2 * width
  end
end

-- Strings. This is the table that their methods come from, so it is changed in place.

local byte, find, format = string.byte, string.find, string.format
local gmatch, gsub, rep = string.gmatch, string.gsub, string.rep

-- Lua makes a table for its buffers when it first builds a long string. If that fell in a call, the
-- call would cost more in a new Lua state than in an old one.
rep(" ", 10000)

-- The count shows the sandbox that an iterator which is kept outside `state` has moved on.
function string.gmatch(...)
  local following, count = gmatch(...), 0
  return function()
    count = count + 1
    return following()
  end
end

function string.byte(text, first, last)
  if last == nil then return byte(text, first) end
  return counted_results(byte(text, first, last))
end

function string.format(pattern, ...)
  if type(pattern) ~= "number" then expect(pattern, "string", "string.format") end
  if find(pattern, "%%[-%d]*p") and find(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
    error("string.format: a script may not print addresses", 0)
  end
  local values = table.pack(...)
  for i = 1, values.n do
    local value, kind = values[i], type(values[i])
    if kind == "table" or kind == "function" or kind == "userdata" then values[i] = kind end
    if value ~= value then values[i] = math.abs(value) end -- The sign of NaN depends on the CPU.
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

function string.rep(text, count, separator)
  expect(tonumber(count), "number", "string.rep")
  if text == "" then charge(count) end
  return rep(text, count, separator)
end

string.dump, string.pack, string.packsize, string.unpack = nil, nil, nil, nil

-- Numbers.

local function random(low, high)
  local unit = draw_bits() / (1 << 53)
  if low == nil then return unit end
  if high == nil then low, high = 1, low end
  if math.tointeger(low) == nil or math.tointeger(high) == nil or low > high then
    error("math.random: expected whole numbers, the least first", 0)
  end
  return math.tointeger(low) + math.floor(unit * (high - low + 1))
end

local safe_math = {
  random = random,
  sin = function(radians) return sine_of_degrees(math.deg(radians)) end,
  cos = function(radians) return sine_of_degrees(math.deg(radians) + 90) end,
  atan = function(y, x) return math.rad(angle_in_degrees(y, x or 1)) end,
}
for _, name in ipairs({
  "abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf",
  "pi", "rad", "sqrt", "tointeger", "type",
}) do
  safe_math[name] = math[name]
end

local library = {
  assert = assert,
  error = error,
  ipairs = ipairs,
  next = sorted_next,
  pairs = sorted_pairs,
  pcall = guarded_call,
  select = select,
  tonumber = tonumber,
  tostring = plain_text,
  type = type,
  math = safe_math,
  string = string,
  table = {
    concat = counted_concat,
    insert = counted_shift("insert", 2),
    remove = counted_shift("remove", 1),
    pack = table.pack,
    unpack = function(...) return counted_results(table.unpack(...)) end,
    sort = merge_sort,
  },
}

function library.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = plain_text(words[i])
  end
  library.emit("print", { text = table.concat(words, " ", 1, words.n) })
end

return library
