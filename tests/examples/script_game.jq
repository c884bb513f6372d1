# Writes an --input that wins examples/script-game, by dead reckoning. A step of the route is a
# place [x, z] to walk to, "jump", a tick to wait for, or {at: [x, z]} where something else has
# moved the keeper, with the camera's `yaw` in a new scene.
def speed: 5.5 / 60;
def act($action; $value): .input += [{tick, action: $action, value: $value}];

def walk_to($goal):
    ($goal[0] - .at[0]) as $x | ($goal[1] - .at[1]) as $z | ($x * $x + $z * $z | sqrt) as $length
    | ($length / speed | ceil) as $ticks | ($ticks * speed) as $reach
    | act("move"; [($x * (.yaw | cos) + $z * (.yaw | sin)) / $reach, ($x * (.yaw | sin) - $z * (.yaw | cos)) / $reach])
    | .tick += $ticks | .at = $goal;

def follow($step):
    if $step == "jump" then act("jump"; 1) | .input += [{tick: (.tick + 1), action: "jump", value: 0}]
    elif ($step | type) == "number" then act("move"; [0, 0]) | .tick = ([.tick, $step] | max)
    elif ($step | type) == "object" then . + $step
    else walk_to($step) end;

def harbour: 10, {at: [0, 3], yaw: 0.15}, [-2.5, -2], [0, -6], [0, -17.5], 260,
    [-3, -23.4], [0, -25.2], [3, -23.4],
    [6.4, -23], "jump", [10.2, -23], "jump", [14.4, -23], "jump", [23.2, -23], [22.2, -23], 690,
    {at: [21.8, -23]}, "jump", [23.8, -23], 750, "jump", [25.4, -23], 810,
    [22, -27], 1100, [22, -30.2], 1360, {at: [22, -38.4]}, [22, -45.4], 1640;
def skerries: {at: [0, 3], yaw: 0}, [0, -5.2], "jump", [0, -9.2], "jump", [0, -13.4],
    1860, [2, -16], [-1, -19], [-4.5, -17], [1, -15], [4, -18], [4, -20], [-2, -22],
    [0, -23.5], [0, -32.5], [13.6, -32.5], 2590,
    [18.9, -36], [18.9, -37.8], 3055, [18.9, -40.1], 3300, {at: [18.9, -41.6]}, [18.9, -47.4], 3600;

reduce (harbour, skerries) as $step ({tick: 0, input: []}; follow($step))
| [{tick: 0, command: "scene", value: {scene: "levels/harbour.json"}}] + .input | sort_by(.tick)
