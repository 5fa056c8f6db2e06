/* One file under check, and the rules that look at it. */
#ifndef CHECK_ASSET_H
#define CHECK_ASSET_H

#include "base/report.h"
#include "base/system.h"

#define KIND_BIT(kind) (1U << (kind))

struct asset {
    wick_context *context;
    const char *path;
    struct file_facts folder;
    wick_check_settings settings;
    bool is_asked_for; /* if not, it only completes the set of one that is, and is not reported */
    bool is_named;     /* on the command line, and not only found in a folder */
    bool is_json;
    bool is_done; /* it is not to be read, or not again */

    /* What it is taken for. A scene may use one image in several ways. */
    unsigned kinds;
    const char *set; /* NULL for a file that is in none */
    wick_green named_green;
    bool is_terse, is_adjective, is_variant; /* as in a name_meaning */
    bool is_declared;                        /* by a scene or a setting, and not by its name */
    bool is_doubted; /* the names around it suggest that it is one drawing of several */
    bool is_beside_normals;
    const struct asset *scene_by_green[WICK_GREEN_DIRECTX + 1]; /* one that reads it so */
    struct asset *partner; /* a normal map's colour map, or a gloss map's specular map */
    const struct asset *height, *south; /* of a normal map: its set's, and the one in _s */
    bool is_partner, is_in_scene;
    char *scene_maps[WICK_MAP_COUNT]; /* of a scene, the paths */
    bool scene_flips_green;

    /* What its pixels showed. */
    wick_size size; /* zeroed if it could not be read */
    wick_green green;
    bool holds_normals, has_clean_stencil, has_zero_gloss;
    bool seems_art;               /* only its name calls it a map, and its pixels disagree */
    bool may_be_art, is_animated; /* either way, no repair may replace it */
    bool needs_force; /* `wick convert` would not take it for the normals that it holds */
    uint32_t silhouette;

    const char *hint;      /* to follow the next fault that is found */
    char conversions[128]; /* of a file that is no PNG, the options of its one repair */
    char *conversion;      /* that repair */

    wick_finding *findings;
    size_t finding_count, finding_capacity;
    wick_status status; /* only lack of memory or cancellation */
};

static inline bool asset_is(const struct asset *asset, wick_kind kind)
{
    return asset->kinds & KIND_BIT(kind);
}

static inline bool asset_wants(const struct asset *asset, wick_rule rule)
{
    return asset->is_asked_for && !(asset->settings.ignore >> rule & 1);
}

/* ---- findings.c ---- */

/* Any member but the rule may be left out. */
struct finding_frame {
    wick_rule rule;
    bool is_error;
    struct location where;
    const char *repair;
    const char *conversion; /* or the options of `wick convert` that repair the file */
};

struct place {
    char text[32];
};

struct place place_of_pixel(int x, int y);
PRINTF_LIKE(3, 4)
void asset_find(struct asset *asset, struct finding_frame frame, const char *format, ...);
/* Turns a report's faults into errors, and clears it. */
void asset_find_faults(struct asset *asset, wick_rule rule, wick_status status,
                       wick_report *report);
/* Once there are no more findings, completes their repairs. */
void asset_conclude(struct asset *asset);
void asset_free(struct asset *asset);

/* ---- The rules ---- */

/* Reads a file, and applies the rules that need no other. */
void check_image_file(struct asset *asset);
void check_scene_file(struct asset *asset);
void check_pixels(struct asset *asset, wick_view view);
/* Once every file has been through those. */
void check_with_partner(struct asset *asset);

void check_normals(struct asset *asset, wick_view view);
void check_silhouettes(struct asset *asset, wick_view normals, wick_view color);
void check_banding(struct asset *asset, wick_view view);
void check_stencil(struct asset *asset, wick_view view);
void check_gloss(struct asset *asset, wick_view gloss, wick_view specular);
bool has_zero_gloss(wick_context *context, wick_view gloss);
void check_seams(struct asset *asset, wick_view view);
void check_lights(struct asset *asset, const wick_scene *scene, const wick_stage *stage);

#endif
