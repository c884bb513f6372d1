// In Chromium, beside three.js and Rapier. web/run.js does the measuring.
#include "bench.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define DOWNLOAD_KILOBYTES 870.0
#define SHARE_OF_THREE (1.0 / 3)

enum {
    DOWNLOAD,
    THREE,
    WEBGL2,
    WEBGPU,
    PILE,
    PILE_HEIGHT,
    RAPIER,
    RAPIER_HEIGHT,
    FIGURES,
};

static bool measure(double figures[FIGURES])
{
    char line[DRIFT_MESSAGE_SIZE] = "";
    FILE *output = popen("node bench/web/run.js", "r");
    const bool read = output && fgets(line, sizeof(line), output);
    line[strcspn(line, "\n")] = 0;
    return output && pclose(output) == 0 && read &&
           drift_parse_numbers(line, figures, FIGURES) == FIGURES;
}

void bench_web(bench_run *run)
{
    double figures[FIGURES];
    char peer[DRIFT_MESSAGE_SIZE];
    if (!measure(figures)) {
        bench_fail(run, "web",
                   "bench/web/run.js did not finish; use `make bench`, from the project's root");
        return;
    }
    bench_report(run, (bench_figure){"first-game's download, gzipped", figures[DOWNLOAD], "KB",
                                     NULL, DOWNLOAD_KILOBYTES});
    snprintf(peer, sizeof(peer), "three.js %.2f", figures[THREE]);
    bench_report(run, (bench_figure){"5,000 moving objects, WebGL2", figures[WEBGL2], "ms", peer,
                                     figures[THREE] * SHARE_OF_THREE});
    bench_report(run, (bench_figure){"5,000 moving objects, WebGPU", figures[WEBGPU], "ms", peer,
                                     figures[THREE] * SHARE_OF_THREE});
    bench_note("the page's own thread, moving and submitting them under a sun with shadows");
    snprintf(peer, sizeof(peer), "Rapier %.2f", figures[RAPIER]);
    bench_report(run, (bench_figure){"pile in WebAssembly, a tick", figures[PILE], "ms", peer,
                                     figures[RAPIER]});
    bench_note("mean height %.3f m, and Rapier's %.3f m", figures[PILE_HEIGHT],
               figures[RAPIER_HEIGHT]);
}
