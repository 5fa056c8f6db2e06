/* A file that is read as frames with durations and tags, made of named layers. A plain picture is
 * one frame with no layers. Every codec is a document; the formats that have more to them than
 * frames, such as Aseprite's, have a reader of their own in the table of document.c. */
#ifndef DOCUMENT_DOCUMENT_H
#define DOCUMENT_DOCUMENT_H

#include "base/memory.h"
#include "base/path_list.h"
#include "codec/decoder.h"
#include "document/timeline.h"

#include <pthread.h>

struct layer {
    const char *name;
    int parent;   /* the index of its group, which comes earlier; -1 at the top level */
    bool visible; /* its own switch, whatever its group's is */
};

struct document {
    wick_context *context;
    const char *path;
    struct input *input; /* at its first byte when a reader's `open` is called */
    struct arena arena;  /* freed with the document; readers may keep anything here */
    /* What follows the '#' in the name, or NULL. A reader whose file holds several pictures, such
     * as levels, picks one by this in `open`, and leaves the rest: a layer's name, or NULL. */
    const char *part;
    bool only_lists; /* only `files` and `pictures` are wanted, so a reader may skip the rest */

    /* ---- Set by the reader's `open` ---- */
    struct image_info info; /* of every frame; `info.palette` stays empty */
    struct timeline timeline;
    const struct layer *layers; /* from the bottom up */
    int layer_count;
    wick_palette palette;
    /* The other files that it reads, such as tile sets, and those that it would read if they
     * existed. Add each before opening it: the list is used after a failed `open` too. */
    struct path_list files;
    /* The names of the pictures that `part` picks from, such as a project's levels. With several
     * and no `part`, `open` fails, but this list is still valid. */
    struct path_list pictures;
    /* The maps that the reader can draw for any layers, as a level does from its tile sets' maps.
     */
    bool draws_map[WICK_MAP_COUNT];

    const struct document_reader *reader; /* NULL for a codec's file, which `decoder` reads */
    void *state;                          /* the reader's own, which starts zeroed */
    struct decoder decoder;
    const struct layer_role *roles;
    pthread_mutex_t lock; /* held while a reader draws */
};

/* What to draw of a frame. */
struct layer_choice {
    /* One for each layer, with visibility already worked out: draw just those that are true. The
     * groups around a chosen layer are true too. NULL if the document has no layers. */
    const bool *shown;
    wick_map map;       /* WICK_MAP_COLOR, or one for which `draws_map` is true */
    bool green_is_down; /* for the caller to set; a level needs it to turn a tile's normals */
};

/* Reads enough to describe the document. It keeps copies of `path` and `part`, which may be NULL,
 * and lists the layers if `part` names none. Even after a failure the document must be closed, and
 * its `files` are valid. */
wick_status document_open(wick_context *context, const char *path, const char *part,
                          struct document **document, wick_report *report);
/* The same, but only for its `files` and `pictures`. It cannot be drawn. */
wick_status document_open_to_list(wick_context *context, const char *path, const char *part,
                                  struct document **document);
/* The same for an image that a level uses. It may not be a level, which could lead back to the
 * first. */
wick_status document_open_picture(wick_context *context, const char *path,
                                  struct document **document, wick_report *report);
/* Takes NULL. */
void document_close(struct document *document);

/* Pass this for `map` to get all the visible layers, as the editor shows them. */
#define EVERY_LAYER WICK_MAP_COUNT

/* Whether the reader draws this map, or layers are named as it and others show the colour. */
bool document_has_map(const struct document *document, wick_map map);
/* Chooses the layers named as `map`, within the layer or group that `part` names. For
 * WICK_MAP_COLOR, and for a map that the document lacks, it chooses the visible layers that are no
 * map. The choice lasts as long as the document. */
wick_status document_choose(struct document *document, wick_map map, struct layer_choice *choice,
                            wick_report *report);
/* Fills `view`, which has the size and format of `info`. Frames may be drawn in any order, but
 * going back in a GIF or an APNG decodes it again from the start. */
wick_status document_draw(struct document *document, int frame, struct layer_choice choice,
                          wick_view view, wick_report *report);

/* ---- For the formats ---- */

enum {
    DOCUMENT_PROBE_BYTES = 1024
};

struct document_reader {
    const char *name;              /* for messages, as in "Aseprite" */
    const char *const *extensions; /* with the dot; ends with NULL */
    /* `start` is the file's first DOCUMENT_PROBE_BYTES, or all of a shorter file. */
    bool (*probe)(const char *path, const uint8_t *start, size_t count);
    bool reads_other_files; /* it adds to the document's `files` */
    bool holds_pictures;    /* it adds to the document's `pictures` */
    size_t state_bytes;
    wick_status (*open)(struct document *document, wick_report *report);
    /* Fills all of `view`, which is not cleared. */
    wick_status (*draw)(struct document *document, int frame, struct layer_choice choice,
                        wick_view view, wick_report *report);
    /* Also called after a failed `open`. May be NULL. */
    void (*close)(struct document *document);
};

/* By the file's extension, or NULL. */
const struct document_reader *document_reader_by_name(const char *path);
/* Works out which map each layer is, and whether `part` includes it. */
wick_status document_classify_layers(struct document *document, wick_report *report);

#endif
