// Each pass's time, by EXT_disjoint_timer_query. Its queries cannot nest, so a frame's is their
// sum.
#include "device/gpu/gles/context.h"

enum {
    FIRST_TIMERS = 64
};

static const double nanoseconds_a_millisecond = 1e6;

void drift_gl_open_timing(drift_gl *gl)
{
    for (uint32_t i = 0; gl->features.timers && i < DRIFT_GL_TIMED_FRAMES; i++) {
        DRIFT_ARRAY_RESERVE(gl->allocator, &gl->timed[i].timers, FIRST_TIMERS);
        DRIFT_ARRAY_RESERVE(gl->allocator, &gl->timings, FIRST_TIMERS);
    }
}

void drift_gl_close_timing(drift_gl *gl, bool alive)
{
    for (uint32_t i = 0; i < DRIFT_GL_TIMED_FRAMES; i++) {
        drift_gl_timed_frame *frame = &gl->timed[i];
        for (uint32_t timer = 0; alive && timer < frame->timers.count; timer++) {
            gl->DeleteQueries(1, &frame->timers.items[timer].query);
        }
        DRIFT_ARRAY_FREE(gl->allocator, &frame->timers);
    }
    DRIFT_ARRAY_FREE(gl->allocator, &gl->timings);
}

drift_gl_timed_frame *drift_gl_time_frame(drift_gl *gl)
{
    drift_gl_collect_timings(gl);
    if (!gl->features.timers || gl->frames_timed - gl->timings_collected == DRIFT_GL_TIMED_FRAMES) {
        return NULL;
    }
    drift_gl_timed_frame *frame = &gl->timed[gl->frames_timed % DRIFT_GL_TIMED_FRAMES];
    frame->used = 0;
    return frame;
}

void drift_gl_time_pass(drift_gl *gl, drift_gl_timed_frame *frame, const char *label)
{
    if (frame->used == frame->timers.count) {
        drift_gl_timer made = {0};
        gl->GenQueries(1, &made.query);
        DRIFT_ARRAY_PUSH(gl->allocator, &frame->timers, made);
    }
    drift_gl_timer *timer = &frame->timers.items[frame->used++];
    timer->label = label;
    gl->BeginQuery(GL_TIME_ELAPSED_EXT, timer->query);
}

static GLuint ask(const drift_gl *gl, const drift_gl_timer *timer, GLenum question)
{
    GLuint answer = 0;
    gl->GetQueryObjectuiv(timer->query, question, &answer);
    return answer;
}

static bool is_finished(const drift_gl *gl, const drift_gl_timed_frame *frame)
{
    return frame->used == 0 ||
           ask(gl, &frame->timers.items[frame->used - 1], GL_QUERY_RESULT_AVAILABLE);
}

void drift_gl_collect_timings(drift_gl *gl)
{
    const drift_gl_timed_frame *newest = NULL;
    while (gl->timings_collected < gl->frames_timed &&
           is_finished(gl, &gl->timed[gl->timings_collected % DRIFT_GL_TIMED_FRAMES])) {
        newest = &gl->timed[gl->timings_collected++ % DRIFT_GL_TIMED_FRAMES];
    }
    if (!newest) {
        return;
    }
    // As after a change of the GPU's clock, which spoils the times.
    GLint disjoint = GL_FALSE;
    gl->GetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
    if (disjoint) {
        return;
    }
    DRIFT_ARRAY_RESIZE(gl->allocator, &gl->timings, newest->used);
    for (uint32_t i = 0; i < newest->used; i++) {
        const drift_gl_timer *timer = &newest->timers.items[i];
        gl->timings.items[i] = (drift_gpu_timing){timer->label, ask(gl, timer, GL_QUERY_RESULT) /
                                                                    nanoseconds_a_millisecond};
    }
}

void drift_gl_get_timings(void *device, drift_gpu_stats *stats)
{
    const drift_gl *gl = device;
    stats->timings = gl->timings.items;
    stats->timing_count = gl->timings.count;
    for (uint32_t i = 0; i < gl->timings.count; i++) {
        stats->milliseconds += gl->timings.items[i].milliseconds;
    }
}
