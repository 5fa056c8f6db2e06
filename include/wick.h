/* libwick: normal maps, channel packing and lighting for 2D games, on the CPU.
 *
 * These comments are the contract; libwick(3) has a guided tour.
 *
 * Failure.    A call that can fail returns a wick_status and adds what went wrong to the caller's
 *             report, which may be NULL. A failed call leaves no output and nothing to free.
 * Ownership.  What a *_create, *_load or *_read call makes, the matching *_free releases; each
 *             takes NULL. Everything else is borrowed for the call unless its comment says more.
 * Settings.   Start from the struct's *_defaults function and change what you need.
 * Threads.    Any number of threads may share a context. Other objects serve one call at a time
 *             unless that call takes them as const.
 * Results.    Pixels are the same on every CPU, compiler and thread count.
 *
 * The library never prints and never exits. */
#ifndef WICK_H
#define WICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

#define WICK_VERSION "0.1.0"

/* ---- Limits ---- */

#define WICK_MAX_SIDE 65535
#define WICK_MAX_PIXELS (1 << 29)
#define WICK_MAX_JSON_BYTES (16 << 20)
#define WICK_MAX_JSON_VALUES 2000000
#define WICK_MAX_LIGHTS 65536
#define WICK_MAX_FRAMES 100000
#define WICK_MAX_THREADS 256

/* ---- Reports ---- */

typedef enum wick_status {
    WICK_OK,
    WICK_ERROR_USAGE, /* the call's arguments or settings are wrong */
    WICK_ERROR_FILE,  /* a file cannot be opened, read or written */
    WICK_ERROR_DATA,  /* a file's content is damaged, or does not suit the job */
    WICK_ERROR_LIMIT, /* past one of the limits above */
    WICK_ERROR_MEMORY,
    WICK_CANCELLED
} wick_status;

/* The strings are never NULL, and are empty where they do not apply. They hold users' text as it
 * came, so escape them for wherever they go. */
typedef struct wick_fault {
    wick_status code; /* WICK_OK marks a warning */
    const char *file;
    const char *place;   /* within the file, as in "lights[2].radius" */
    int line, column;    /* from 1; 0 where unknown */
    const char *message; /* the cause and the remedy */
} wick_fault;

/* Start it zeroed. Calls only add to it. */
typedef struct wick_report {
    wick_fault *faults;
    size_t count;
    size_t capacity;
} wick_report;

/* Releases the faults, and leaves the report ready for more. */
void wick_report_clear(wick_report *report);

/* A few words for a status, for when memory ran out before a fault could be added. */
const char *wick_status_text(wick_status status);

/* The name that `word` is most likely a slip for, or NULL. `names` ends with NULL. */
const char *wick_closest_name(const char *word, const char *const *names);

/* ---- Contexts ---- */

typedef enum wick_cpu {
    WICK_CPU_BASELINE, /* SSE2 or NEON */
    WICK_CPU_AVX2,
    WICK_CPU_AVX512
} wick_cpu;

/* "baseline", "avx2" and "avx512", then NULL. */
extern const char *const wick_cpu_names[];

/* Both are called from any thread. `allocate` returns NULL on failure. */
typedef struct wick_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block);
    void *user;
} wick_allocator;

typedef struct wick_context_options {
    int threads;              /* the caller's included; 0 for the cores that the process may use */
    wick_cpu cpu;             /* the highest instruction set to use */
    wick_allocator allocator; /* zeroed for malloc and free */
    /* Hears how far the outermost piece of work is, 0..1, from any thread but one at a time. */
    void (*progress)(void *user, double share);
    void *progress_user;
} wick_context_options;

/* Owns the threads, which start on first need. It must outlive all that was made with it. */
typedef struct wick_context wick_context;

wick_context_options wick_context_defaults(void);
/* `options` may be NULL. */
wick_status wick_context_create(const wick_context_options *options, wick_context **context);
void wick_context_free(wick_context *context);
wick_cpu wick_context_cpu(const wick_context *context);
int wick_context_threads(const wick_context *context);
/* While set, work on files ends early with WICK_CANCELLED. Safe in a signal handler. */
void wick_context_set_cancelled(wick_context *context, bool cancelled);
bool wick_context_cancelled(const wick_context *context);

/* ---- Views ---- */

/* Alpha is straight, not premultiplied. Wide samples are in the machine's byte order. */
typedef enum wick_format {
    WICK_GRAY8,
    WICK_GRAY_ALPHA8,
    WICK_RGB8,
    WICK_RGBA8,
    WICK_BGRA8,
    WICK_GRAY16,
    WICK_GRAY_ALPHA16,
    WICK_RGB16,
    WICK_RGBA16,
    WICK_RGB_FLOAT /* vectors, as PFM holds them; only for wick_encode and wick_decode */
} wick_format;

/* Borrowed pixels, with no demands on alignment. A zeroed view stands for "none". */
typedef struct wick_view {
    void *pixels; /* the top row */
    int width, height;
    ptrdiff_t stride; /* bytes from a row to the one below; may be negative */
    wick_format format;
} wick_view;

/* Empty when its width or height is 0. */
typedef struct wick_rect {
    int x, y, width, height;
} wick_rect;

typedef struct wick_size {
    int width, height;
} wick_size;

typedef struct wick_vector {
    double x, y, z;
} wick_vector;

/* 1 is full. */
typedef struct wick_color {
    double r, g, b;
} wick_color;

/* The part of `view` under `rect`, which must lie inside it. */
wick_view wick_view_crop(wick_view view, wick_rect rect);

/* ---- Fields ----
 *
 * A table of fields describes a settings struct, and ends with a zeroed row. Flags, JSON keys,
 * validation, help, the schema and shell completion all read these tables. */

typedef enum wick_field_type {
    WICK_FIELD_FLAG,    /* bool */
    WICK_FIELD_INTEGER, /* int */
    WICK_FIELD_NUMBER,  /* double */
    WICK_FIELD_CHOICE,  /* an enum: the index of the name */
    WICK_FIELD_TEXT,    /* const char * */
    WICK_FIELD_PATH,    /* const char * that names a file */
    WICK_FIELD_VECTOR,  /* wick_vector, typed as X,Y,Z */
    WICK_FIELD_SIZE,    /* wick_size, typed as WxH */
    WICK_FIELD_COLOR,   /* wick_color, typed as #rrggbb, #rgb, R,G,B or one number */
    WICK_FIELD_CUSTOM   /* whatever `parse` makes of it */
} wick_field_type;

/* Stands in a NUMBER field for the word "auto", where the field allows it. */
#define WICK_AUTO (-1.0)

typedef struct wick_field {
    const char *name; /* as a JSON key; a flag has '-' for each '_' */
    wick_field_type type;
    size_t offset;
    const char *help;
    const char *value_name; /* for help, as in "PX"; NULL to go by the type */
    double min, max;
    bool allows_auto;
    /* Ends with NULL. An empty name holds the place of a value that cannot be asked for. */
    const char *const *choices;
    /* Returns NULL, or what is expected, as in "WxH or a percentage". May borrow `text`. */
    const char *(*parse)(const char *text, void *value);
} wick_field;

/* Rows for a table. Further designated initialisers may follow the help. */
#define WICK_FIELD(kind, owner, member, ...)                                                       \
    {                                                                                              \
        .name = #member, .type = WICK_FIELD_##kind, .offset = offsetof(owner, member),             \
        .help = __VA_ARGS__                                                                        \
    }

/* Sets one field of `settings` from text as a person types it. Text fields borrow `text`. */
wick_status wick_field_parse(const wick_field *field, const char *text, void *settings,
                             wick_report *report);

/* Adds a fault for every field of `settings` that is out of its range. */
wick_status wick_fields_validate(const wick_field *fields, const void *settings,
                                 wick_report *report);

/* ---- Images, sources and sinks ----
 *
 * Every operation reads sources and writes a sink, so one call serves files and memory alike:
 *
 *     wick_normal(context, wick_from_file("h.png"), &options, wick_to_file("n.png"), &report);
 *     wick_normal(context, wick_from_view(height), &options, wick_to_image(&normal), &report);
 *
 * Files stream: reading, computing and writing overlap. Samples are taken as stored, with no gamma
 * or profile applied. A file appears whole or not at all, and missing folders are created. */

/* Pixels that the library owns. */
typedef struct wick_image wick_image;

/* A PNG, JPEG, TGA or BMP file ("-" is standard input), or else a view. Zeroed, it is "none". */
typedef struct wick_source {
    const char *path;
    wick_view view;
} wick_source;

typedef enum wick_compress {
    WICK_COMPRESS_DEFAULT,
    WICK_COMPRESS_FAST,
    WICK_COMPRESS_SMALL
} wick_compress;

/* A file ("-" is standard output), or else a new image that the caller frees. */
typedef struct wick_sink {
    const char *path;
    wick_image **image;
    wick_compress compress;
    bool no_clobber; /* keep a file that exists, and succeed */
} wick_sink;

wick_source wick_from_file(const char *path);
wick_source wick_from_view(wick_view view);
wick_sink wick_to_file(const char *path);
wick_sink wick_to_image(wick_image **image);

/* The pixels start as zeros. */
wick_status wick_image_create(wick_context *context, int width, int height, wick_format format,
                              wick_image **image, wick_report *report);
/* Palettes and depths under 8 become 8-bit samples; everything else stays as stored. */
wick_status wick_image_read(wick_context *context, const char *path, wick_image **image,
                            wick_report *report);
wick_status wick_image_write(wick_context *context, wick_view view, wick_sink sink,
                             wick_report *report);
wick_view wick_image_view(const wick_image *image);
void wick_image_free(wick_image *image);

/* ---- Users' text ---- */

/* Copies `text` with \xNN for each byte that could steer a terminal or is not UTF-8. Like snprintf,
 * it returns the length of the whole result, however little of that fits. */
size_t wick_printable(const char *text, char *safe, size_t capacity);

/* ---- Patterns ---- */

#define WICK_PATH_BYTES 4096

/* A path with blanks, and what fills them. It is filled in one pass, so braces or a % in a file's
 * name stay as they are. Other text in braces is no blank. */
typedef struct wick_pattern {
    const char *text;
    const char *input;   /* its stem stands for {name} and its folder for {dir}; may be NULL */
    const char *channel; /* for {channel}; may be NULL */
    bool numbered;       /* then `number` stands for %d or %03d, and % for %% */
    int number;
} wick_pattern;

/* Whether it has {name} or {dir}; whether it has %d or %03d. */
bool wick_pattern_needs_input(const char *text);
bool wick_pattern_has_number(const char *text);

/* Fails if a blank has nothing to fill it, or if the path would be too long. */
wick_status wick_pattern_expand(wick_pattern pattern, char path[WICK_PATH_BYTES],
                                wick_report *report);

/* ---- Batches ----
 *
 * One operation on many files. All of it is planned before any work, by the files' identity and not
 * their names: an input that is another's output or map is passed over, and an output that is
 * shared, or that would replace something which the batch reads, is refused. So is one that would
 * replace an image that is passed over, unless wick wrote that image. */

#define WICK_BATCH_MAPS 12
#define WICK_BATCH_CHANNELS 4

/* One input's share of a batch, with every pattern filled in. */
typedef struct wick_task {
    const char *input;                 /* NULL in a batch with no inputs */
    const char *maps[WICK_BATCH_MAPS]; /* NULL where the batch has none */
    /* One for each channel; or the first alone. Their paths are NULL under `own_outputs`, and if
     * the batch has no output. */
    wick_sink outputs[WICK_BATCH_CHANNELS];
    wick_pattern pattern; /* of the outputs, with "DIR/" spelt out, to number frames by */
} wick_task;

typedef struct wick_plan wick_plan;

typedef struct wick_batch {
    const char *const *inputs;
    size_t input_count; /* with none, there is one task that has no input */
    /* A pattern, a folder (one that exists, or any that ends in a separator), "-", or NULL if the
     * tasks write no files. */
    const char *output;
    const char *extension; /* what a name gets in a folder, and must have in place; NULL: ".png" */
    bool in_place;         /* instead of `output` */
    bool offers_in_place;  /* a refusal may suggest --in-place */
    bool no_clobber;
    wick_compress compress;
    const char *maps[WICK_BATCH_MAPS]; /* patterns for the other files that each task reads */
    const char *channels[WICK_BATCH_CHANNELS]; /* names for {channel}, one for each output */
    bool own_outputs; /* `describe` states all the outputs, as for numbered frames */

    /* Optional: states more of a task's files, with wick_plan_reads and wick_plan_writes. It is
     * called for each input in order, on the caller's thread. If it fails, that task is not run,
     * and its faults are reported unless the input is passed over. */
    wick_status (*describe)(void *user, const wick_task *task, wick_plan *plan,
                            wick_report *report);
    /* Optional: whether an input that is passed over may be replaced though wick did not write it.
     */
    bool (*may_replace)(wick_context *context, const char *path);
    /* Called from many threads at once, each with a report of its own. */
    wick_status (*run)(void *user, wick_context *context, const wick_task *task,
                       wick_report *report);
    void *user;
} wick_batch;

/* Both copy the path, and expand nothing in it. If memory runs out, the batch fails. */
void wick_plan_reads(wick_plan *plan, const char *path);
void wick_plan_writes(wick_plan *plan, const char *path);

/* A task that fails does not stop the rest. Faults come in the inputs' order, and the status is
 * that of the first task to fail in that order, or WICK_CANCELLED. */
wick_status wick_batch_run(wick_context *context, const wick_batch *batch, wick_report *report);

/* ---- Sheets ---- */

/* How an image divides into frames. Zeroed, it is one picture. Each frame comes out as if it had
 * been cut out, turned upright, processed alone and put back. */
typedef struct wick_sheet_options {
    wick_size grid;    /* the size of a cell */
    const char *atlas; /* an Aseprite or TexturePacker JSON file */
} wick_sheet_options;

/* ---- Normal maps from heights ----
 *
 * Red is right, green is up and blue is toward the viewer; `flip_green` makes green down. */

typedef enum wick_channel {
    WICK_CHANNEL_LUMA,
    WICK_CHANNEL_RED,
    WICK_CHANNEL_GREEN,
    WICK_CHANNEL_BLUE,
    WICK_CHANNEL_ALPHA
} wick_channel;

typedef enum wick_gradient {
    WICK_GRADIENT_SOBEL,
    WICK_GRADIENT_CENTRAL,
    WICK_GRADIENT_SCHARR
} wick_gradient;

typedef enum wick_wrap {
    WICK_WRAP_NONE,
    WICK_WRAP_X,
    WICK_WRAP_Y,
    WICK_WRAP_XY
} wick_wrap;

typedef enum wick_bevel_shape {
    WICK_BEVEL_ROUND,
    WICK_BEVEL_LINEAR
} wick_bevel_shape;

typedef enum wick_depth {
    WICK_DEPTH_DEFAULT, /* what the operation's comment says */
    WICK_DEPTH_8,
    WICK_DEPTH_16
} wick_depth;

/* How a picture is read as a surface. */
typedef struct wick_relief {
    wick_channel channel;
    bool invert;
    wick_gradient kernel;
    double blur;     /* the Gaussian's sigma, in pixels */
    double strength; /* pixels that white stands above black, or WICK_AUTO */
    wick_wrap wrap;
    double bevel; /* pixels wide and high, or WICK_AUTO */
    wick_bevel_shape bevel_shape;
} wick_relief;

typedef struct wick_normal_options {
    wick_relief relief;
    bool flip_green;
    wick_depth depth; /* 8 by default */
    wick_sheet_options sheet;
} wick_normal_options;

extern const wick_field wick_relief_fields[];

wick_relief wick_relief_defaults(void);
/* Settings that suit a sprite: what "auto" means in a scene. */
wick_relief wick_relief_for_sprites(void);
wick_normal_options wick_normal_defaults(void);

/* Makes the normal map of a height map or a texture. Alpha is copied, and colour under fully
 * transparent pixels has no effect. */
wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report);

/* ---- Vectors and their encodings ----
 *
 * A component v is stored as round((v + 1) / 2 * max), and read as 2 * stored / max - 1. */

typedef enum wick_encoding {
    WICK_ENCODING_XYZ,
    WICK_ENCODING_XY, /* red and green, as in BC5; Z is rebuilt, and blue is written as 0 */
    WICK_ENCODING_AG  /* X in alpha and Y in green, as in DXT5nm; red and blue are written full */
} wick_encoding;

typedef enum wick_green {
    WICK_GREEN_UNKNOWN,
    WICK_GREEN_OPENGL, /* up */
    WICK_GREEN_DIRECTX /* down */
} wick_green;

/* Choices for a field: "", "opengl" and "directx", then NULL. */
extern const char *const wick_green_names[];

typedef enum wick_vector_file {
    WICK_VECTORS_BY_NAME, /* by the extension; PFM where there is none */
    WICK_VECTORS_PFM,
    WICK_VECTORS_CSV
} wick_vector_file;

typedef struct wick_decode_options {
    wick_encoding encoding;
    bool flip_green;
    bool normalize;
    wick_vector_file format;
} wick_decode_options;

typedef struct wick_encode_options {
    wick_encoding encoding;
    bool flip_green;
    wick_depth depth; /* 8 by default */
} wick_encode_options;

extern const wick_field wick_decode_fields[], wick_encode_fields[];

wick_decode_options wick_decode_defaults(void);
wick_encode_options wick_encode_defaults(void);

/* Writes a normal map's vectors to a PFM or CSV file, or to an image of WICK_RGB_FLOAT. */
wick_status wick_decode(wick_context *context, wick_source map, const wick_decode_options *options,
                        wick_sink vectors, wick_report *report);
/* The vector of one pixel, counted from the top left. */
wick_status wick_decode_pixel(wick_context *context, wick_source map,
                              const wick_decode_options *options, int x, int y, wick_vector *vector,
                              wick_report *report);

/* Stores the vectors of a PFM file, or of a view of WICK_RGB_FLOAT. One that is more than 1% off
 * unit length is normalised, and one of no length is flat. NaN and infinity are refused. */
wick_status wick_encode(wick_context *context, wick_source vectors,
                        const wick_encode_options *options, wick_sink map, wick_report *report);
/* The red, green, blue and alpha that wick_encode stores for one vector. */
wick_status wick_encode_vector(wick_context *context, wick_vector vector,
                               const wick_encode_options *options, int samples[4],
                               wick_report *report);

/* ---- Converting and blending normal maps ---- */

/* What an sRGB conversion did to a normal map. */
typedef enum wick_gamma {
    WICK_GAMMA_NONE,
    WICK_GAMMA_LIGHTENED, /* linear to sRGB: flat is near 188 */
    WICK_GAMMA_DARKENED   /* sRGB to linear: flat is near 55 */
} wick_gamma;

typedef enum wick_mirror {
    WICK_MIRROR_NONE,
    WICK_MIRROR_X, /* left and right change places */
    WICK_MIRROR_Y
} wick_mirror;

/* Clockwise. */
typedef enum wick_rotation {
    WICK_ROTATE_NONE,
    WICK_ROTATE_90,
    WICK_ROTATE_180,
    WICK_ROTATE_270
} wick_rotation;

/* One of the two, or zeroed to keep the size. */
typedef struct wick_resize {
    wick_size size;
    double percent;
} wick_resize;

/* The steps run in the order of the members. */
typedef struct wick_convert_options {
    wick_gamma undo_gamma;
    wick_encoding from;
    /* If this is unknown, quarter turns and `to_world` go by the pixels, or else take OpenGL.
     * `to_green` goes by the pixels, and by this only where they cannot tell. */
    wick_green from_green;
    bool flip_green, flip_red;
    wick_green to_green;
    bool rebuild_z, normalize;
    double strength; /* multiplies the slopes */
    wick_mirror mirror;
    wick_rotation rotate;
    wick_resize resize;
    bool to_world, to_tangent;
    wick_vector surface,
        tangent; /* in world space; a zero tangent is +X, or -Z for a surface on X */
    wick_encoding to;
    wick_depth depth; /* the input's by default */
    bool force;       /* take an image that does not look like a normal map */
} wick_convert_options;

typedef struct wick_blend_options {
    double strength;  /* multiplies the detail's slopes */
    wick_depth depth; /* the deeper input's by default */
    bool force;       /* take images that do not look like normal maps, or whose greens differ */
} wick_blend_options;

extern const wick_field wick_convert_fields[], wick_blend_fields[];

wick_convert_options wick_convert_defaults(void);
wick_blend_options wick_blend_defaults(void);

/* Refuses settings that are out of range or at odds, as wick_convert would. */
wick_status wick_convert_validate(const wick_convert_options *options, wick_report *report);
/* Alpha is kept, unless an encoding needs it. Flips, mirrors and rotations lose nothing. */
wick_status wick_convert(wick_context *context, wick_source map,
                         const wick_convert_options *options, wick_sink converted,
                         wick_report *report);

/* Lays `detail` over `base` by reoriented normal mapping. Both have the same green direction. A
 * smaller detail repeats, and its alpha fades it; the base's alpha is kept. */
wick_status wick_blend(wick_context *context, wick_source base, wick_source detail,
                       const wick_blend_options *options, wick_sink blended, wick_report *report);

/* By its pixels; false if the file cannot be read. It suits a batch's `may_replace`. */
bool wick_could_be_normal_map(wick_context *context, const char *path);

/* ---- Packing channels ---- */

typedef enum wick_layout {
    WICK_LAYOUT_WICK,       /* specular, gloss, stencil */
    WICK_LAYOUT_ORM,        /* occlusion, roughness, metallic */
    WICK_LAYOUT_UNITY_MASK, /* metallic, occlusion, detail, smoothness */
    WICK_LAYOUT_RGBA        /* red, green, blue, alpha */
} wick_layout;

/* What fills one channel: an image, a constant or, zeroed, the layout's own value. */
typedef struct wick_pack_source {
    wick_source image;
    /* Without `selects`, the wick and rgba layouts take the channel that is being written (luma for
     * alpha that the image lacks), and the others take luma. */
    bool selects;
    wick_channel channel;
    bool is_constant;
    int constant; /* 0..255 */
    bool invert;
} wick_pack_source;

typedef struct wick_pack_options {
    wick_layout layout;
    wick_depth depth; /* the deepest input's by default */
} wick_pack_options;

extern const wick_field wick_pack_fields[];

wick_pack_options wick_pack_defaults(void);

/* The role of a layout's channel, 0..3, as in "gloss"; NULL if it has no such channel. */
const char *wick_layout_role(wick_layout layout, int channel);

/* `sources` are for red, green, blue and alpha, and at least one is an image. The wick layout's
 * stencil is stored as 0 or full: on from half scale up, and off where its image is transparent. */
wick_status wick_pack(wick_context *context, const wick_pack_source sources[4],
                      const wick_pack_options *options, wick_sink packed, wick_report *report);
/* Writes each channel of the layout as a grey image; a zeroed sink is passed over. So is the rgba
 * layout's alpha if `packed` has none, and then that sink's image is set to NULL. */
wick_status wick_unpack(wick_context *context, wick_source packed, const wick_pack_options *options,
                        const wick_sink channels[4], wick_report *report);

/* ---- Lights ----
 *
 * Axes are the image's: x right, y down, z toward the viewer, in pixels. wick-scene(5) has the
 * formula, and the meaning of each member under the key of the same name. */

typedef enum wick_light_type {
    WICK_LIGHT_POINT,
    WICK_LIGHT_SPOT,
    WICK_LIGHT_DIRECTIONAL,
    WICK_LIGHT_GLOW /* a moving source of tile light */
} wick_light_type;

typedef enum wick_falloff {
    WICK_FALLOFF_QUADRATIC,
    WICK_FALLOFF_SMOOTH,
    WICK_FALLOFF_LINEAR,
    WICK_FALLOFF_NONE
} wick_falloff;

/* One light at one moment. Colours are in the space that is lit: nothing decodes them. */
typedef struct wick_light {
    wick_light_type type;
    wick_vector position;
    wick_vector direction; /* the way the light travels; any length, and zero lights nothing */
    wick_color color;
    double intensity;
    double uv; /* of a glow, before `intensity` */
    wick_color ambient, diffuse, specular;
    double radius; /* INFINITY for no limit */
    double min_radius;
    wick_falloff falloff;
    double attenuation[3];
    wick_view cookie; /* borrowed for as long as the light is in use */
    double cone, softness;
    bool shadows;
    double size;
} wick_light;

/* A white point light at the origin, with no radius. */
wick_light wick_light_defaults(void);

/* ---- Tile light ---- */

/* One entry of a legend. The four channels are red, green, blue and ultraviolet. */
typedef struct wick_tile_kind {
    double opacity[4];
    double light[4];
    wick_color reflectance;
    bool solid;
} wick_tile_kind;

typedef struct wick_tile_map {
    int columns, rows;
    const uint16_t *cells; /* row by row, each an index into `kinds`; NULL for no tiles */
    const wick_tile_kind *kinds;
    int kind_count;
} wick_tile_map;

/* A map, and how its levels become pixels. */
typedef struct wick_tiles {
    wick_tile_map map;
    int size; /* pixels a tile */
    bool smooth;
    double occlusion, relief;
} wick_tiles;

wick_tile_kind wick_tile_kind_defaults(void);
wick_tiles wick_tiles_defaults(void);

/* ---- Bare tile levels ----
 *
 * For a game that draws its own tiles: edit a grid, solve it, and read the part on screen. Edits
 * take effect at the next solve, whose result depends on the present state alone and not on the way
 * to it. Nothing allocates after creation. wick-scene(5) has the equation. */

#define WICK_MAX_TILE_KINDS 65536
#define WICK_MAX_TILE_LIGHT 1e6

/* A source that moves freely, on the grid or off it. */
typedef struct wick_tile_glow {
    double x, y;     /* in tiles: the middle of the first is (0.5, 0.5) */
    double light[4]; /* all 0 for none */
} wick_tile_glow;

typedef struct wick_tile_grid wick_tile_grid;

/* Copies `map`, and makes room for `glow_count` glows, all dark. Opacities are 0..1; light and
 * reflectance are 0..WICK_MAX_TILE_LIGHT. */
wick_status wick_tile_grid_create(wick_context *context, const wick_tile_map *map, int glow_count,
                                  wick_tile_grid **grid, wick_report *report);
void wick_tile_grid_free(wick_tile_grid *grid);

/* Setting what is already there costs nothing. */
wick_status wick_tile_grid_set_cell(wick_tile_grid *grid, int column, int row, int kind,
                                    wick_report *report);
wick_status wick_tile_grid_set_kind(wick_tile_grid *grid, int index, const wick_tile_kind *kind,
                                    wick_report *report);
wick_status wick_tile_grid_set_glow(wick_tile_grid *grid, int index, const wick_tile_glow *glow,
                                    wick_report *report);

/* Works out the levels as far as light can carry from each edit, and returns a rectangle round
 * those tiles. Light under 1/16384 counts as none. */
wick_rect wick_tile_grid_solve(wick_tile_grid *grid);

/* Writes red, green, blue and ultraviolet for each tile of `area`, with the bounce and the lit
 * edges. `stride` is the floats from a row to the next: at least 4 * area.width. */
wick_status wick_tile_grid_read(const wick_tile_grid *grid, wick_rect area, float *levels,
                                size_t stride, wick_report *report);

/* ---- Rendering ---- */

typedef enum wick_model {
    WICK_MODEL_BLINN,
    WICK_MODEL_PHONG,
    WICK_MODEL_AGS
} wick_model;

typedef enum wick_space {
    WICK_SPACE_SRGB,
    WICK_SPACE_LINEAR
} wick_space;

typedef enum wick_tone {
    WICK_TONE_CLIP,
    WICK_TONE_SOFT
} wick_tone;

typedef enum wick_pass {
    WICK_PASS_LIT,
    WICK_PASS_LIGHT,  /* the same lighting on a white colour map */
    WICK_PASS_NORMAL, /* the normals in use, green up */
    WICK_PASS_SHADOW  /* the share of the shadow-casting lights that sees each pixel */
} wick_pass;

typedef enum wick_map {
    WICK_MAP_COLOR,
    WICK_MAP_NORMAL,
    WICK_MAP_HEIGHT,
    WICK_MAP_SPECULAR, /* read from red */
    WICK_MAP_GLOSS,    /* read from green */
    WICK_MAP_STENCIL,  /* read from blue */
    WICK_MAP_PACKED,   /* stands in for any of those three that is missing */
    WICK_MAP_EMISSIVE,
    WICK_MAP_FLUORESCENCE,
    WICK_MAP_COUNT
} wick_map;

typedef struct wick_material {
    wick_color ambient, diffuse, specular;
    double gloss;
} wick_material;

#define WICK_MAX_PALETTE 4096

typedef struct wick_palette {
    const uint8_t (*colors)[3]; /* red, green and blue, as stored in an image */
    int count;                  /* 0 for no palette */
} wick_palette;

typedef struct wick_style {
    int bands; /* 0 for smooth light */
    wick_palette palette;
    bool dither;
} wick_style;

/* All that a renderer starts from. The maps' pixels and the cookies stay borrowed until it is
 * freed; the rest is copied. */
typedef struct wick_setup {
    wick_size size; /* zeroed for that of the maps */
    wick_view maps[WICK_MAP_COUNT];
    bool flip_green;
    bool derive_normals; /* from the colour map by `relief`, if there is no normal map */
    wick_relief relief;
    double height_scale;
    wick_material material;
    wick_color ambient;
    double exposure;
    wick_tone tone;
    wick_model model;
    wick_space space;
    bool has_camera;
    wick_vector camera;
    const wick_light *lights;
    int light_count;
    wick_tiles tiles;
    wick_style style;
    wick_pass pass;
    size_t cache_bytes; /* the most to spend on what makes later frames quicker; 0 for a still */
} wick_setup;

/* Lights one set of maps, frame after frame, and works out again only what has changed. A frame
 * has the same pixels however it was arrived at. */
typedef struct wick_renderer wick_renderer;

/* No maps, no lights, a material with no specular, and a cache of up to 256 MiB. */
wick_setup wick_setup_defaults(void);

wick_status wick_renderer_create(wick_context *context, const wick_setup *setup,
                                 wick_renderer **renderer, wick_report *report);
void wick_renderer_free(wick_renderer *renderer);
wick_size wick_renderer_size(const wick_renderer *renderer);

/* Setting what is already there costs nothing. This allocates only when a light with shadows
 * reaches further than it ever has, so create each light at its largest radius. */
wick_status wick_renderer_set_light(wick_renderer *renderer, int index, const wick_light *light,
                                    wick_report *report);
wick_status wick_renderer_set_ambient(wick_renderer *renderer, wick_color ambient,
                                      wick_report *report);
wick_status wick_renderer_set_tile_kind(wick_renderer *renderer, int index,
                                        const wick_tile_kind *kind, wick_report *report);
wick_status wick_renderer_set_tile(wick_renderer *renderer, int column, int row, int kind,
                                   wick_report *report);
/* Says that the caller has changed the pixels of any of the maps within `rect`. */
void wick_renderer_invalidate(wick_renderer *renderer, wick_rect rect);

/* Brings `target` up to date, without allocating. If it is the same view as last time, it must
 * still hold that frame, and only what changed is drawn; any other view is drawn whole. `changed`,
 * which may be NULL, gets a rectangle round all that was drawn. */
wick_status wick_renderer_render(wick_renderer *renderer, wick_view target, wick_rect *changed,
                                 wick_report *report);

/* ---- Scenes ----
 *
 * A scene is a file of lights and their animation, as wick-scene(5) describes. A stage is a scene
 * with its maps and other files in memory, ready to drive a renderer:
 *
 *     wick_scene_load(context, "cave.json", NULL, &scene, &report);
 *     wick_stage_create(context, scene, NULL, &stage, &report);
 *     wick_renderer_create(context, wick_stage_setup(stage), &renderer, &report);
 *     ...
 *     wick_stage_show_time(stage, seconds, renderer, &report);
 *     wick_renderer_render(renderer, target, &changed, &report); */

/* What replaces a scene's own settings. Zeroed, it replaces nothing. */
typedef struct wick_scene_overrides {
    /* Relative to the working folder, and may have {name} and {dir}. The normal map may be "auto".
     */
    const char *maps[WICK_MAP_COUNT];
    bool flip_green;
    const char *ambient; /* as typed, since only a #colour is decoded in a linear scene */
    int frames;
    double fps;
    wick_pass pass;
} wick_scene_overrides;

/* Every member but the colour map, which a command takes as its input. */
extern const wick_field wick_scene_override_fields[];

typedef struct wick_timing {
    bool animated; /* if not, `frames` is 1 */
    int frames;
    double fps;
    bool loop;
} wick_timing;

/* It never changes once loaded. */
typedef struct wick_scene wick_scene;

/* Reports every fault, not only the first, and opens no file that the scene names. `path` may be
 * "-", and `overrides` NULL. */
wick_status wick_scene_load(wick_context *context, const char *path,
                            const wick_scene_overrides *overrides, wick_scene **scene,
                            wick_report *report);
/* The same for text in memory, as if it were the content of `path`. */
wick_status wick_scene_parse(wick_context *context, const char *path, const char *text,
                             size_t bytes, const wick_scene_overrides *overrides,
                             wick_scene **scene, wick_report *report);
void wick_scene_free(wick_scene *scene);
wick_timing wick_scene_timing(const wick_scene *scene);

/* Writes a JSON Schema for scenes, piece by piece. */
void wick_scene_schema(void (*write)(void *user, const char *text), void *user);

typedef struct wick_stage wick_stage;

/* Reads the files that the scene names. `maps` is NULL or has WICK_MAP_COUNT entries, and each that
 * is not zeroed stands in for the scene's. The scene and those views stay borrowed. */
wick_status wick_stage_create(wick_context *context, const wick_scene *scene,
                              const wick_source *maps, wick_stage **stage, wick_report *report);
/* Only after the renderers that were made from it. */
void wick_stage_free(wick_stage *stage);
/* The first frame, but with each light at its largest radius: show a frame before rendering. It
 * lasts until a frame is shown. */
const wick_setup *wick_stage_setup(wick_stage *stage);

/* Both set the lights, the ambient light and the tiles of a renderer that was made from the stage's
 * setup, without allocating. A scene that loops starts again after its last frame. */
wick_status wick_stage_show_frame(wick_stage *stage, int frame, wick_renderer *renderer,
                                  wick_report *report);
wick_status wick_stage_show_time(wick_stage *stage, double seconds, wick_renderer *renderer,
                                 wick_report *report);

/* ---- Baking ----
 *
 * The output's form follows from the scene, the options and the output's name:
 *
 *     a path with %d or %03d       one PNG a frame
 *     `sheet`                      one PNG of all the frames, and beside it their JSON
 *     a still scene, or `frame`    one PNG
 *     anything else                an animated PNG
 *
 * A frame has the same pixels in every form. */

#define WICK_ALL_FRAMES (-1)

/* From `first` up to, not including, `end`; or to the last frame if `end` is 0. */
typedef struct wick_range {
    int first, end;
} wick_range;

typedef struct wick_bake_options {
    int frame; /* from 0, or WICK_ALL_FRAMES */
    wick_range range;
    bool sheet;
    int columns; /* of a sheet; 0 to make it near square */
    /* How the maps divide into pictures, each lit alone. With `sheet`, that layout is the output's,
     * and each picture is lit at its own time. */
    wick_sheet_options cells;
    wick_depth depth; /* the colour map's by default */
} wick_bake_options;

/* The members from `frame` to `columns`. */
extern const wick_field wick_bake_fields[];

wick_bake_options wick_bake_defaults(void);

/* Lights a scene. `maps` is as for wick_stage_create. A sink that is an image takes a still or a
 * sheet. If numbered frames fail part of the way, those that are whole stay. */
wick_status wick_bake(wick_context *context, const wick_scene *scene, const wick_source *maps,
                      const wick_bake_options *options, wick_sink sink, wick_report *report);

/* All that `wick bake` is told. */
typedef struct wick_bake_order {
    const char *scene;
    wick_scene_overrides overrides;
    wick_bake_options options; /* the atlas may have {name} and {dir} */
    const char *const *colors; /* each is lit in place of the scene's colour map */
    size_t color_count;
    const char *output; /* as in a wick_batch */
    bool no_clobber;
    wick_compress compress;
    const char *depfile; /* for Make and Ninja, written once all has succeeded; may be NULL */
} wick_bake_order;

/* Bakes as a batch, so that no output replaces a file that is read. */
wick_status wick_bake_files(wick_context *context, const wick_bake_order *order,
                            wick_report *report);

/* Bakes now, and again whenever a file that is read changes, until the context is cancelled. After
 * each bake `heard` gets its status, with its faults in `report`, which it should clear. Only wrong
 * usage in the first bake ends the watch. */
wick_status wick_bake_watch(wick_context *context, const wick_bake_order *order,
                            void (*heard)(void *user, wick_status status), void *user,
                            wick_report *report);

/* ---- Previews ---- */

typedef struct wick_preview_options {
    wick_source color; /* zeroed for white, in the normal map's own silhouette */
    bool flip_green;
    bool contact; /* a still of 3x3 pictures, each lit from its own side of the sheet */
} wick_preview_options;

/* Makes an animated PNG of a light that circles a normal map. */
wick_status wick_preview(wick_context *context, wick_source normal,
                         const wick_preview_options *options, wick_sink sink, wick_report *report);

/* ---- Checking assets ----
 *
 * wick-check(1) says what each rule finds, and how a file's kind is told from its name. */

typedef enum wick_rule {
    WICK_RULE_UNREADABLE,
    WICK_RULE_SCENE,
    WICK_RULE_SIZE_MISMATCH,
    WICK_RULE_NOT_A_NORMAL_MAP,
    WICK_RULE_GAMMA,
    WICK_RULE_GREEN_DIRECTION,
    WICK_RULE_NON_UNIT,
    WICK_RULE_BACK_FACING,
    WICK_RULE_TILTED,
    WICK_RULE_COLOR_PROFILE,
    WICK_RULE_ALPHA_MISMATCH,
    WICK_RULE_STENCIL,
    WICK_RULE_GLOSS,
    WICK_RULE_BANDING,
    WICK_RULE_SEAM,
    WICK_RULE_DIMENSIONS,
    WICK_RULE_LIGHT
} wick_rule;

typedef enum wick_kind {
    WICK_KIND_BY_NAME, /* only in settings */
    WICK_KIND_NORMAL,
    WICK_KIND_HEIGHT,
    WICK_KIND_PACKED,
    WICK_KIND_COLOR,
    WICK_KIND_SPECULAR,
    WICK_KIND_GLOSS,
    WICK_KIND_STENCIL,
    WICK_KIND_EMISSIVE,
    WICK_KIND_DATA, /* any other map of numbers, such as roughness */
    WICK_KIND_SCENE /* only in results; also JSON that does not parse */
} wick_kind;

/* Both end with NULL. */
extern const char *const wick_rule_names[], *const wick_kind_names[];

/* What is asked of a file. Zeroed, it is the default. */
typedef struct wick_check_settings {
    wick_kind as;
    wick_green expect_green;
    wick_wrap wrap;
    bool power_of_two;
    int max_size;    /* 0 for any */
    bool strict;     /* warnings fail too */
    uint32_t ignore; /* a bit, 1 << rule, for each rule to leave out */
} wick_check_settings;

extern const wick_field wick_check_fields[];

typedef struct wick_check_options {
    wick_check_settings settings; /* what is not zero here wins over `config` */
    const char *config;           /* a JSON file of settings for each glob; may be NULL */
    const char *const *excludes;  /* globs */
    size_t exclude_count;
} wick_check_options;

/* As in a wick_fault, no string is NULL, and `message` holds users' text as it came. */
typedef struct wick_finding {
    wick_rule rule;
    bool is_error;
    const char *place; /* as in "lights[2]" or "pixel 3,4" */
    int line, column;
    const char *message;
    const char *repair; /* a command for a POSIX shell, or empty */
} wick_finding;

typedef struct wick_checked_file {
    const char *path;
    wick_kind kind;
    wick_green green; /* of a normal map, by its pixels */
    bool failed;      /* it has an error, or a warning under `strict` */
    const wick_finding *findings;
    size_t finding_count;
} wick_checked_file;

typedef struct wick_check_result {
    const wick_checked_file *files; /* in the byte order of their paths */
    size_t file_count;
    size_t passed_over;
    size_t errors, warnings;
    bool failed; /* a file did, or there was none to check */
} wick_check_result;

/* Checks images, scenes and whole folders. What is wrong with them is in the result, so the call
 * fails only for bad options, lack of memory or cancellation. `options` may be NULL. */
wick_status wick_check(wick_context *context, const char *const *paths, size_t path_count,
                       const wick_check_options *options, wick_check_result **result,
                       wick_report *report);
/* The rules that need only one image, on pixels in memory. `name` stands for its path. */
wick_status wick_check_view(wick_context *context, wick_view view, const char *name,
                            const wick_check_settings *settings, wick_check_result **result,
                            wick_report *report);
void wick_check_result_free(wick_check_result *result);

typedef enum wick_check_format {
    WICK_CHECK_TEXT,
    WICK_CHECK_JSON,
    WICK_CHECK_GITHUB,
    WICK_CHECK_JUNIT
} wick_check_format;

/* Hands the report to `take` piece by piece, as UTF-8 in which every name is safely escaped. */
void wick_check_print(const wick_check_result *result, wick_check_format format,
                      void (*take)(void *user, const char *text), void *user);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
