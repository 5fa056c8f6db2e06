#include "document/atlas_polygons.h"

#include "base/maths.h"
#include "base/rect.h"
#include "fields/json.h"

#include <math.h>

struct point {
    double x, y;
};

struct painting {
    struct json *json;
    int *owners;
    int sheet_width;
    /* The rows and pixels that may yet be visited. Triangles that really are apart stay far within
     * it, and it keeps a file full of overlapping ones from taking hours. */
    int64_t budget;
    int frame;
    wick_rect place;
};

/* Claims the free pixels whose centres are inside the triangle or on its edge. */
static void fill_triangle(struct painting *painting, const struct point corners[3])
{
    const wick_rect place = painting->place;
    const double top = fmin(fmin(corners[0].y, corners[1].y), corners[2].y);
    const double bottom = fmax(fmax(corners[0].y, corners[1].y), corners[2].y);
    const int end = min_int((int)floor(bottom + 0.5), place.y + place.height);
    for (int y = max_int((int)ceil(top - 0.5), place.y); y < end; y++) {
        double left = WICK_MAX_SIDE, right = 0;
        for (int i = 0; i < 3; i++) {
            const struct point a = corners[i], b = corners[(i + 1) % 3];
            if (a.y == b.y || (a.y - y - 0.5) * (b.y - y - 0.5) > 0)
                continue;
            const double x = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
            left = fmin(left, x);
            right = fmax(right, x);
        }
        int *row = painting->owners + (size_t)y * (size_t)painting->sheet_width;
        const int first = max_int((int)ceil(left - 0.5), place.x);
        const int past = min_int((int)floor(right + 0.5), place.x + place.width);
        for (int x = first; x < past; x++)
            row[x] = row[x] ? row[x] : painting->frame + 1;
        painting->budget -= 1 + max_int(past - first, 0);
    }
}

static bool is_tuple(struct json *json, const cJSON *node, int length, const char *wanted)
{
    return (cJSON_IsArray(node) && cJSON_GetArraySize(node) == length) ||
           json_expected(json, node, wanted);
}

static void fill_mesh(struct painting *painting, const cJSON *vertices, const cJSON *triangles,
                      struct point *points)
{
    struct json *json = painting->json;
    int count = 0;
    for (const cJSON *node = vertices->child; node; node = node->next, count++)
        if (is_tuple(json, node, 2, "[x, y]")) {
            json_number(json, node->child, -WICK_MAX_SIDE, WICK_MAX_SIDE, &points[count].x);
            json_number(json, node->child->next, -WICK_MAX_SIDE, WICK_MAX_SIDE, &points[count].y);
        }
    for (const cJSON *node = triangles->child; node && painting->budget >= 0; node = node->next) {
        struct point corners[3];
        if (!is_tuple(json, node, 3, "three vertex numbers"))
            return;
        for (int i = 0, vertex; i < 3; i++) {
            if (!json_integer(json, cJSON_GetArrayItem(node, i), 0, count - 1, &vertex))
                return;
            corners[i] = points[vertex];
        }
        fill_triangle(painting, corners);
    }
}

static void fill_frame(struct painting *painting, const cJSON *node)
{
    struct json *json = painting->json;
    const cJSON *vertices = json_require(json, node, "verticesUV");
    const cJSON *triangles = json_require(json, node, "triangles");
    if (!json_is_list(json, vertices) || !json_is_list(json, triangles))
        return;
    struct point *points =
        memory_zeroed(json->context, (size_t)cJSON_GetArraySize(vertices) + 1, sizeof *points);
    if (points)
        fill_mesh(painting, vertices, triangles, points);
    else
        json_no_memory(json);
    memory_free(json->context, points);
}

void atlas_read_polygons(struct atlas *atlas, const cJSON *frames)
{
    const size_t pixels = (size_t)atlas->size.width * (size_t)atlas->size.height;
    struct painting painting = {atlas->json, arena_get(&atlas->arena, pixels, sizeof(int)),
                                atlas->size.width, 16 * (int64_t)pixels + (1 << 20)};
    atlas->owners = painting.owners;
    if (!painting.owners)
        json_no_memory(atlas->json);
    for (const cJSON *node = frames->child; node && atlas->json->status == WICK_OK;
         node = node->next, painting.frame++) {
        const struct atlas_frame *frame = &atlas->frames[painting.frame];
        if (frame->original != painting.frame)
            continue;
        painting.place = frame->place;
        painting.budget -= (int64_t)rect_area(frame->place) / 4;
        fill_frame(&painting, node);
        if (painting.budget < 0)
            json_fault(atlas->json, node, "overlaps other frames; pack the sheet again");
    }
}
