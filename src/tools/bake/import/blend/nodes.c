// Finding the way through a tree of shader nodes.
#include "tools/bake/import/blend/shaders.h"

#include <string.h>

#define PREFIX "ShaderNode"

enum {
    LINK_MUTED = 1 << 4,
    NODE_IS_OUTPUT = 1 << 6,
    NODE_MUTED = 1 << 9,
    MOST_HOPS = 256,
    FLOAT_SOCKET = 0,
    VECTOR_SOCKET = 1,
    COLOR_SOCKET = 2,
};

bool drift_blend_node_is(drift_blend_item node, const char *kind)
{
    drift_words name = drift_blend_text(node, "idname");
    name.at += drift_words_size(name) > strlen(PREFIX) ? strlen(PREFIX) : 0;
    return drift_words_are(name, kind);
}

drift_blend_item drift_blend_input(drift_blend_item node, const char *identifier)
{
    drift_blend_item socket = drift_blend_follow(node, "inputs.first");
    while (socket.at && !drift_words_are(drift_blend_text(socket, "identifier"), identifier)) {
        socket = drift_blend_next(socket);
    }
    return socket;
}

static drift_blend_item nearest_link(drift_blend_item tree, drift_blend_item socket)
{
    drift_blend_item link = drift_blend_follow(socket.at ? tree : socket, "links.first");
    while (link.at && (drift_blend_follow(link, "tosock").at != socket.at ||
                       drift_blend_integer(link, "flag") & LINK_MUTED)) {
        link = drift_blend_next(link);
    }
    return link;
}

drift_blend_item drift_blend_link_to(drift_blend_item tree, drift_blend_item socket)
{
    drift_blend_item link = nearest_link(tree, socket);
    for (uint32_t hops = 0; link.at && hops < MOST_HOPS; ++hops) {
        const drift_blend_item node = drift_blend_follow(link, "fromnode");
        if (!(drift_blend_integer(node, "flag") & NODE_MUTED) &&
            !drift_words_are(drift_blend_text(node, "idname"), "NodeReroute")) {
            break;
        }
        // A muted texture passes on nothing, and not its coordinates.
        const bool passes = !drift_blend_node_is(node, "TexImage");
        link.at = NULL;
        DRIFT_BLEND_EACH (input, node, "inputs") {
            link = link.at || !passes ? link : nearest_link(tree, input);
        }
    }
    return link;
}

drift_blend_item drift_blend_surface(drift_blend_item tree)
{
    drift_blend_item output = {.file = tree.file};
    DRIFT_BLEND_EACH (node, tree, "nodes") {
        if ((drift_blend_node_is(node, "OutputMaterial") ||
             drift_blend_node_is(node, "OutputLight")) &&
            (!output.at || drift_blend_integer(node, "flag") & NODE_IS_OUTPUT)) {
            output = node;
        }
    }
    return drift_blend_input(output, "Surface");
}

drift_vec3 drift_blend_socket_value(drift_blend_item socket)
{
    static const char *const types[] = {[FLOAT_SOCKET] = "bNodeSocketValueFloat",
                                        [VECTOR_SOCKET] = "bNodeSocketValueVector",
                                        [COLOR_SOCKET] = "bNodeSocketValueRGBA"};
    const uint32_t type = (uint32_t)drift_blend_integer(socket, "type");
    if (type >= DRIFT_COUNT(types)) {
        return (drift_vec3){0};
    }
    const drift_blend_column value = drift_blend_column_of(
        drift_blend_as(drift_blend_follow(socket, "default_value"), types[type]), "value");
    const drift_vec3 parts = drift_blend_row(&value, 0);
    return type == FLOAT_SOCKET ? drift_vec3_splat(parts.x) : parts;
}
