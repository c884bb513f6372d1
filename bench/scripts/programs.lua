-- lua5.4 programs.lua NAME AMOUNT [ENTITIES] prints its milliseconds and its answer. See programs.drs.
local STEP = 0.01
local sqrt = math.sqrt

local function fib(n)
    if n < 2 then return n end
    return fib(n - 1) + fib(n - 2)
end

local function advance(bodies)
    local count = #bodies
    for i = 1, count do
        local a = bodies[i]
        for j = i + 1, count do
            local b = bodies[j]
            local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            local square = dx * dx + dy * dy + dz * dz
            local pull = STEP / (square * sqrt(square))
            local on_a, on_b = b.mass * pull, a.mass * pull
            a.vx, a.vy, a.vz = a.vx - dx * on_a, a.vy - dy * on_a, a.vz - dz * on_a
            b.vx, b.vy, b.vz = b.vx + dx * on_b, b.vy + dy * on_b, b.vz + dz * on_b
        end
    end
    for i = 1, count do
        local a = bodies[i]
        a.x, a.y, a.z = a.x + STEP * a.vx, a.y + STEP * a.vy, a.z + STEP * a.vz
    end
end

local function orbit(steps)
    local bodies = {{x = 0.0, y = 0.0, z = 0.0, vx = 0.0, vy = 0.0, vz = 0.0, mass = 40.0}}
    for i = 1, 4 do
        local radius = 6.0 * i
        bodies[i + 1] = {x = radius, y = 0.0, z = 0.1, vx = 0.0, vy = sqrt(40 / radius), vz = 0.0, mass = 0.01}
    end
    for _ = 1, steps do advance(bodies) end
    return bodies[2].x
end

-- As flat arrays, which is the faster way in Lua.
local function make_move(count)
    local x, y, z, vx, vy, vz = {}, {}, {}, {}, {}, {}
    for i = 1, count do
        x[i], y[i], z[i], vx[i], vy[i], vz[i] = 0.0, 0.0, 0.0, 1.0, 2.0, 3.0
    end
    return function(ticks)
        local x, y, z, vx, vy, vz, step = x, y, z, vx, vy, vz, STEP
        for _ = 1, ticks do
            for i = 1, count do
                x[i] = x[i] + vx[i] * step
                y[i] = y[i] + vy[i] * step
                z[i] = z[i] + vz[i] * step
            end
        end
        return z[1]
    end
end

local program = ({fib = fib, orbit = orbit})[arg[1]] or make_move(tonumber(arg[3]))
local start = os.clock()
local answer = program(arg[1] == "fib" and tonumber(arg[2]) + 0.0 or tonumber(arg[2]))
print(string.format("%.3f,%.17g", (os.clock() - start) * 1000, answer))
