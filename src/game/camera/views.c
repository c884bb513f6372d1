// The list of views that a picture is drawn with.
#include "game/drawing/drawing.h"

#include <string.h>

static void list(drift_game *game, const drift_view *view, drift_entity owner)
{
    DRIFT_ARRAY_PUSH(game->desc.allocator, &game->cameras.views, *view);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &game->cameras.owners, owner);
}

static void list_camera(drift_game *game, drift_view view, drift_entity camera, float blend)
{
    drift_camera_memory *memory = drift_camera_recall(game, camera);
    view.cut |= memory->cut;
    memory->cut = false;
    list(game, &view, camera);
    if (!memory->filmed) {
        drift_hold_view_models(game, camera, blend);
    }
    if (game->cameras.director) {
        game->cameras.director->listed(game, camera);
    }
}

void drift_views_add_camera(drift_game *game, const drift_game_frame *frame, drift_entity camera,
                            drift_texture target)
{
    drift_view view = drift_camera_view(game, camera, frame);
    view.target = target;
    list_camera(game, view, camera, frame->blend);
}

void drift_views_begin(drift_game *game, const drift_game_frame *frame)
{
    const drift_entity first = frame->free_view ? (drift_entity){0} : drift_main_camera(game);
    if (!first.generation) {
        list(game, &frame->view, first);
        return;
    }
    list_camera(game, frame->view, first, frame->blend);
    for (drift_entity camera = drift_next_camera(game, first); camera.generation;
         camera = drift_next_camera(game, camera)) {
        drift_views_add_camera(game, frame, camera, (drift_texture){0});
    }
}

// The renderer keeps a view's past by its place, so another camera in that place is a cut. So is a
// game's own view that has moved along the list.
static void mark_cuts(drift_game *game, bool all)
{
    drift_cameras *cameras = &game->cameras;
    for (uint32_t i = 0; i < cameras->views.count; ++i) {
        cameras->views.items[i].cut |=
            all || i >= cameras->past.count ||
            !drift_entity_equal(cameras->past.items[i], cameras->owners.items[i]);
    }
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &cameras->past, cameras->owners.count);
    memcpy(cameras->past.items, cameras->owners.items,
           cameras->owners.count * sizeof(drift_entity));
}

void drift_views_finish(drift_game *game, const drift_game_frame *frame)
{
    drift_cameras *cameras = &game->cameras;
    for (uint32_t i = 0; i < cameras->views.count; ++i) {
        drift_view *view = &cameras->views.items[i];
        drift_lens_edit_apply(&cameras->last_word, view);
        if (!view->grade.generation && view->lens.grade.id) {
            view->grade =
                drift_grade_named(game, drift_text_read(game->entities, view->lens.grade));
        }
    }
    if (cameras->hiding) {
        cameras->director->finish(game);
    }
    mark_cuts(game, frame->view.cut || cameras->cut);
    cameras->cut = false;
    cameras->was_cut = cameras->views.items[0].cut;
}

void drift_views_end(drift_game *game)
{
    game->cameras.views.count = 0;
    game->cameras.owners.count = 0;
    game->cameras.held.count = 0;
    game->cameras.hiding = false;
}

void drift_cameras_release(drift_game *game)
{
    const drift_allocator *allocator = game->desc.allocator;
    DRIFT_ARRAY_FREE(allocator, &game->cameras.memories);
    DRIFT_ARRAY_FREE(allocator, &game->cameras.views);
    DRIFT_ARRAY_FREE(allocator, &game->cameras.owners);
    DRIFT_ARRAY_FREE(allocator, &game->cameras.past);
    DRIFT_ARRAY_FREE(allocator, &game->cameras.held);
}

drift_view *drift_game_views(drift_game *game, uint32_t *count)
{
    if (count) {
        *count = game->cameras.views.count;
    }
    return game->cameras.views.count > 0 ? game->cameras.views.items : NULL;
}

void drift_game_add_view(drift_game *game, const drift_view *view)
{
    const drift_view_owners *owners = &game->cameras.owners;
    if (owners->count == 0) {
        return;
    }
    // A null entity, whose slot counts the game's own views.
    const drift_entity last = owners->items[owners->count - 1];
    const drift_view copy = *view; // It may be one of the list's, which is about to move.
    list(game, &copy, (drift_entity){.slot = last.generation ? 1 : last.slot + 1});
}

void drift_game_cut(drift_game *game)
{
    if (game->silent) {
        return;
    }
    game->cameras.cut = true;
    for (uint32_t i = 0; i < game->cameras.memories.count; ++i) {
        game->cameras.memories.items[i].settled = false;
    }
    drift_cameras_unsettle_ears(game);
    if (game->cameras.views.count == 0) { // Within a picture, much has been placed already.
        drift_forget_transforms(game);
    }
}
