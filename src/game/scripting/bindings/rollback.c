// drift/rollback: what rewinding has done on this machine.
#include "game/scripting/bindings/bindings.h"

static const drift_rewinds *rewinds_of(const drift_script_call *call)
{
    return &drift_game_of(call)->rewinds;
}

static double as_i32(double count)
{
    return drift_within(count, -1, INT32_MAX);
}

DRS_FUNCTION(call_tick, number,
             as_i32((double)drift_game_ticks(drift_game_of(call)) - !drift_game_of(call)->stepping))
DRS_FUNCTION(call_earliest, number,
             rewinds_of(call)->depth > 0 ? as_i32((double)rewinds_of(call)->earliest) : -1)
DRS_FUNCTION(call_depth, number, as_i32((double)rewinds_of(call)->depth))
DRS_FUNCTION(call_replays, number, as_i32((double)rewinds_of(call)->count))
DRS_FUNCTION(call_replayed_ticks, number, as_i32((double)rewinds_of(call)->ticks_played_again))
DRS_FUNCTION(call_is_replaying, truth, drift_game_of(call)->replaying)

#define LOCAL "nondeterministic local"
static const drift_script_function functions[] = {
    {"tick(rewind: Rewind) -> i32", "nondeterministic", call_tick,
     "The one that is running, or else the last; from 0, and -1 before the first"},
    {"earliest(rewind: Rewind) -> i32", LOCAL, call_earliest,
     "The oldest that is kept to go back to, as by `--check-rollback`; or -1"},
    {"depth(rewind: Rewind) -> i32", LOCAL, call_depth, "How many are kept"},
    {"replays(rewind: Rewind) -> i32", LOCAL, call_replays, "How often the game has gone back"},
    {"replayedTicks(rewind: Rewind) -> i32", LOCAL, call_replayed_ticks,
     "How many ticks it has played again"},
    {"isReplaying(rewind: Rewind) -> bool", LOCAL, call_is_replaying,
     "Whether a recording is being played. A tick always gets the answer that it first got, and "
     "its "
     "outputs happen once without asking"},
};
static const char *const types[] = {"Rewind", NULL};
const drift_script_library drift_script_rollback = {"drift/rollback", types, functions,
                                                    .function_count = DRIFT_COUNT(functions)};
