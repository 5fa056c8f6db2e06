/* What is known about one file. Discovery fills in what it is taken for and how it relates to other
 * files, the rules add what its pixels show and the findings, and the reports read the result. */
#ifndef CHECK_ASSET_H
#define CHECK_ASSET_H

#include "base/system.h"
#include "wick.h"

#define KIND_BIT(kind) (1U << (kind))

/* Why a file is in the check. Each value includes the work of those before it. */
enum scope {
    SCOPE_LISTED,    /* it is only in the same folder as a checked file, and is not read */
    SCOPE_COMPANION, /* it is in the set of a checked file, so it is read but not reported */
    SCOPE_FOUND,     /* it was found in a folder or a scene, and is reported */
    SCOPE_NAMED      /* the user named it */
};

/* How much the evidence for an image's kind is worth. */
enum certainty {
    CERTAINTY_LETTER,   /* one letter of its name, which may also be a size or a direction */
    CERTAINTY_WORD,     /* a word of its name */
    CERTAINTY_IMPORTED, /* the engine's import file, which may remember an earlier use */
    CERTAINTY_DECLARED  /* a setting or a scene says so */
};

/* What reading a file showed. */
enum content {
    CONTENT_UNKNOWN,    /* it has not been read */
    CONTENT_MAP,        /* it suits its kind */
    CONTENT_ART,        /* it is a drawing whose name only looks like a map's */
    CONTENT_FAULTY,     /* it cannot be read, or is not what it must be */
    CONTENT_FOREIGN,    /* it is another program's file, and is skipped */
    CONTENT_UNSUPPORTED /* it is an image of a type that wick cannot read, and is listed as such */
};

struct role {
    unsigned kinds; /* a KIND_BIT for each, since a scene may use one image in several ways */
    enum certainty certainty;
    const char *set;  /* the name that the maps of its set share, or NULL */
    wick_green green; /* as its name says */
};

enum engine {
    ENGINE_NONE,
    ENGINE_GODOT,
    ENGINE_UNITY
};

static inline const char *engine_name(enum engine engine)
{
    return engine == ENGINE_GODOT ? "Godot" : "Unity";
}

/* What the engine will do with the image; see discovery/engine.h. */
struct import {
    enum engine engine;
    wick_green green; /* what its shaders expect; unknown if the import rearranges the channels */
    bool flips_green;
    bool rebuilds_z;    /* it ignores blue */
    bool ignores_gamma; /* it does not apply a PNG's gAMA chunk */
    bool is_srgb;       /* it decodes the samples as colour */
};

struct relations {
    struct asset *partner; /* a normal map's colour map, or a gloss map's specular map */
    bool is_partner;
    bool has_variants; /* as walk_n has walk_w, so its last word may not be a kind at all */
    const struct asset *scene_by_green[WICK_GREEN_DIRECTX + 1]; /* a scene that reads it so */
    unsigned scene_kinds;                                       /* how scenes use it */
};

struct measures {
    wick_size size;
    wick_green green;
    uint32_t silhouette; /* see measure_silhouette */
    bool is_plain;       /* all of one colour */
    bool has_zero_gloss;
};

/* What a repair has to do; see repair.h. */
struct conversion {
    char flags[96];       /* of `wick convert`, for all the faults that need a new file */
    uint64_t version;     /* the file_version before it was read */
    bool needs_force;     /* `wick convert` would not accept the image by itself */
    bool can_be_replaced; /* its format is written without loss */
    bool is_impossible;   /* it is in memory, or is one of several layers or frames */
};

struct scene_maps {
    wick_green green;
    char paths[]; /* one string for each wick_map in turn, empty if the scene names none */
};

struct asset {
    wick_context *context;
    const char *path;
    struct file_facts folder;
    wick_check_settings settings;
    enum scope scope;
    struct role role;
    struct import import;
    struct relations relations;
    struct scene_maps *scene; /* only for a scene that loads */

    enum content content;
    struct measures measures;
    struct conversion conversion;
    wick_finding *findings;
    size_t finding_count, finding_capacity;
    wick_status status; /* only lack of memory or cancellation */
};

static inline bool asset_is(const struct asset *asset, wick_kind kind)
{
    return asset->role.kinds & KIND_BIT(kind);
}

static inline bool asset_holds_normals(const struct asset *asset)
{
    return asset_is(asset, WICK_KIND_NORMAL) && asset->content == CONTENT_MAP;
}

/* Whether a finding of this rule would be reported, so that work for it is worth doing. */
static inline bool asset_wants(const struct asset *asset, wick_rule rule)
{
    return asset->scope >= SCOPE_FOUND && !(asset->settings.ignore >> rule & 1) &&
           asset->settings.severity[rule] != WICK_CHECK_OFF;
}

/* Keeps a status that must stop the whole check. Any other failure is a finding. */
static inline void asset_note_status(struct asset *asset, wick_status status)
{
    if (status == WICK_ERROR_MEMORY || status == WICK_CANCELLED)
        asset->status = status;
}

#endif
