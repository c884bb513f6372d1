// Streaming: five vases arrive over a slow line, while the game goes on drawing.
//
// Each is a .drft that is fed to the asset manager a little at a time. It shows as a box once its
// size is known, then as its outline, and at last as itself. For a file on the disk,
// drift_assets_load_model() takes the place of all the feeding.
#include "common/builder.h"

#include <stdio.h>

#define TURN (2 * DRIFT_PIF)
#define SPACING 1.3f
#define PLINTH_HEIGHT 0.5f

enum {
    VASES = 5,
    FINE_STEPS = 96,
    COARSE_STEPS = 9,
    GLAZE_SIDE = 256,
    TICKS_A_VASE = 240,
    TICKS_BETWEEN = 70,
    TICKS_A_ROUND = 720,
};

static const uint32_t glazes[VASES] = {0x1f4e9c, 0xb5402a, 0x2d7d6b, 0xd09a2c, 0x5a3d86};

typedef struct vase {
    drift_data file;
    drift_asset asset;
    size_t fed;
} vase;

typedef struct gallery {
    vase vases[VASES];
    uint64_t round;
} gallery;

static drift_geometry turn_vase(uint32_t number, uint32_t steps)
{
    const float belly = 0.3f + 0.1f * (float)(number % 3);
    const float height = 1.0f + 0.15f * (float)(number * 2 % 3);
    drift_vec2 outline[FINE_STEPS + 2];
    for (uint32_t i = 0; i <= steps; ++i) {
        const float up = (float)i / (float)steps;
        const float swell = (up - belly) / 0.3f;
        const float lip = drift_max(up - 0.85f, 0);
        outline[i] = (drift_vec2){0.1f + 0.27f * expf(-swell * swell) + 4 * lip * lip, up * height};
    }
    outline[steps + 1] = (drift_vec2){0, 0.8f * height};
    return drift_geometry_lathe(NULL, outline, steps + 2, steps);
}

static drift_image paint_glaze(uint32_t number)
{
    const uint32_t slip = 0xf2ead8;
    drift_image image;
    drift_image_create(&image, NULL, GLAZE_SIDE, GLAZE_SIDE, DRIFT_IMAGE_RGBA8, NULL);
    uint8_t *pixel = image.pixels;
    for (uint32_t i = 0; i < GLAZE_SIDE * GLAZE_SIDE; ++i, pixel += 4) {
        const uint32_t row = i / GLAZE_SIDE;
        const float round = (float)(i % GLAZE_SIDE) / (float)GLAZE_SIDE;
        const float wave = sinf((float)row / 5 + 1.5f * sinf(TURN * round * (float)(number + 5)));
        const float share = drift_clamp((wave - 0.6f) * 5, 0, 1);
        for (uint32_t channel = 0; channel < 3; ++channel) {
            const uint32_t shift = 16 - 8 * channel;
            pixel[channel] = (uint8_t)drift_lerp((float)(glazes[number] >> shift & 0xff),
                                                 (float)(slip >> shift & 0xff), share);
        }
        pixel[3] = UINT8_MAX;
    }
    return image;
}

// What `drift bake` would have made, and a server would hold.
static drift_data bake_vase(uint32_t number, drift_error *error)
{
    drift_model *model = drift_model_create(NULL);
    drift_image glaze = paint_glaze(number);
    drift_model_material material = drift_model_material_defaults();
    material.surface.color = drift_vec3_splat(1);
    material.surface.roughness = 0.2f;
    material.maps[DRIFT_MAP_COLOR].image = drift_model_add_image(model, &glaze);
    drift_geometry fine = turn_vase(number, FINE_STEPS);
    drift_model_add_node(
        model, drift_model_add_mesh(model, &fine, drift_model_add_material(model, &material)),
        NULL);

    drift_geometry coarse = turn_vase(number, COARSE_STEPS);
    drift_geometry outline = {0};
    drift_geometry_append(&outline, &coarse, NULL, linear_color(glazes[number]));
    drift_geometry_make_flat_normals(&outline);
    const drift_data file = drift_drft_encode(
        model, &(drift_drft_writing){.quantise = true, .outline = &outline}, error);
    drift_geometry_release(&outline);
    drift_geometry_release(&coarse);
    drift_model_destroy(model);
    return file;
}

static bool start(drift_game *game, drift_error *error)
{
    gallery *self = drift_game_user(game);
    bool baked = true;
    for (uint32_t i = 0; baked && i < VASES; ++i) {
        self->vases[i].file = bake_vase(i, error);
        baked = self->vases[i].file.bytes;
    }
    return baked;
}

static void feed(drift_assets *assets, vase *each, double share)
{
    const size_t due = (size_t)((double)each->file.size * (share < 1 ? share : 1));
    if (!each->asset.generation) {
        each->asset = drift_assets_stream_model(assets, "vase.drft");
        each->fed = 0;
    }
    if (due > each->fed) {
        drift_asset_feed(assets, each->asset, each->file.bytes + each->fed, due - each->fed);
        each->fed = due;
    }
}

static void show_progress(const drift_game_frame *frame, drift_assets_status status)
{
    char text[64];
    snprintf(text, sizeof(text), status.loading ? "%u to come, %.0f%%" : "All here", status.loading,
             100 * status.progress);
    drift_label label = drift_label_defaults();
    label.size = (float)frame->height / 20;
    label.position = (drift_vec2){(float)frame->width / 2, (float)frame->height * 0.94f};
    label.anchor = (drift_vec2){0.5f, 1};
    drift_render_text(frame->renderer, &label, text);
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    gallery *self = drift_game_user(game);
    drift_assets *assets = drift_game_assets(game);
    const uint64_t ticks = drift_game_ticks(game);
    for (uint32_t i = 0; i < VASES; ++i) {
        vase *each = &self->vases[i];
        if (self->round != ticks / TICKS_A_ROUND) {
            drift_asset_release(assets, each->asset);
            each->asset = (drift_asset){0};
        }
        const double since = (double)(ticks % TICKS_A_ROUND) - i * TICKS_BETWEEN;
        // A slow start, so that the first few bytes can be seen by themselves.
        feed(assets, each, since > 0 ? pow(since / (double)TICKS_A_VASE, 3) : 0);
        drift_draw draw = drift_draw_defaults();
        draw.transform.origin = (drift_dvec3){SPACING * (i - (VASES - 1) / 2.0), PLINTH_HEIGHT, 0};
        drift_asset_draw(assets, each->asset, &draw);
    }
    self->round = ticks / TICKS_A_ROUND;
    show_progress(picture, drift_assets_get_status(assets));
}

int main(int argc, char **argv)
{
    gallery self = {0};
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Streaming";
    desc.scene = "streaming-scenes/gallery.json";
    desc.user = &self;
    desc.start = start;
    desc.frame = frame;
    const int status = drift_main(&desc, argc, argv);
    for (uint32_t i = 0; i < VASES; ++i) {
        drift_data_release(&self.vases[i].file);
    }
    return status;
}
