/* Limits, reports, contexts and views: what every other header uses. */
#ifndef WICK_BASE_H
#define WICK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Declarations between these two have C linkage, and are exported from the shared library. */
#if defined(__GNUC__) && !defined(_WIN32)
#define WICK_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define WICK_END_EXPORTS _Pragma("GCC visibility pop")
#else
#define WICK_BEGIN_EXPORTS
#define WICK_END_EXPORTS
#endif
#ifdef __cplusplus
#define WICK_BEGIN_API                                                                             \
    extern "C" {                                                                                   \
    WICK_BEGIN_EXPORTS
#define WICK_END_API                                                                               \
    WICK_END_EXPORTS                                                                               \
    }
#else
#define WICK_BEGIN_API WICK_BEGIN_EXPORTS
#define WICK_END_API WICK_END_EXPORTS
#endif

WICK_BEGIN_API

/* ---- Version ---- */

#define WICK_VERSION "0.2.0"
#define WICK_VERSION_MAJOR 0
#define WICK_VERSION_MINOR 2
#define WICK_VERSION_PATCH 0
/* One number that grows with each release, for #if: 0.1.0 is 100, and 1.2.3 is 10203. */
#define WICK_VERSION_NUMBER                                                                        \
    (WICK_VERSION_MAJOR * 10000 + WICK_VERSION_MINOR * 100 + WICK_VERSION_PATCH)

/* The WICK_VERSION_NUMBER of the library that is running, which may be newer than the headers. */
int wick_version(void);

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

typedef enum wick_severity {
    WICK_SEVERITY_ERROR,  /* the call, or one task of a batch, has failed */
    WICK_SEVERITY_WARNING /* the work went on, but its result may not be what was meant */
} wick_severity;

/* The causes that a program may want to act on. Branch on these, since the words of a message may
 * change. Later versions add more. */
typedef enum wick_reason {
    WICK_REASON_OTHER,
    WICK_REASON_SIZE_MISMATCH,    /* maps that belong together differ in size */
    WICK_REASON_FIRST_FRAME_ONLY, /* an animation was read as a still */
    WICK_REASON_GREEN_DIRECTION,  /* a normal map's green is not as stated, or cannot be told */
    WICK_REASON_UNSUPPORTED       /* a file is sound, but uses a feature that wick cannot read */
} wick_reason;

/* Where a message names a setting, as `flip_green` in backquotes, so that a program can show its
 * own name for it. Both are in bytes, and the backquotes count. */
typedef struct wick_mention {
    size_t start, length;
} wick_mention;

/* The strings are never NULL, and are empty where they do not apply. They hold users' text as it
 * came, so escape them for wherever they go. */
typedef struct wick_fault {
    wick_status code; /* the status that it gives the call, so WICK_OK for a warning */
    const char *file;
    const char *place;   /* within the file, as in "lights[2].radius" */
    int line, column;    /* from 1; 0 where unknown */
    const char *message; /* the cause and the remedy */
    wick_severity severity;
    wick_reason reason;
    const wick_mention *mentions; /* in the order in which they come in `message` */
    size_t mention_count;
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

/* The name that a mistyped `word` was most likely meant to be, or NULL. `names` ends with NULL. */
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
    /* Gets the fraction of the outermost task that is done, on any thread but one at a time. */
    void (*progress)(void *user, double fraction);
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

/* A view of constant pixels, for use as a source or a map, which the library only reads. A `stride`
 * of 0 means that the rows follow each other without a gap. */
wick_view wick_view_read_only(const void *pixels, int width, int height, ptrdiff_t stride,
                              wick_format format);
/* The part of `view` under `rect`, which must lie inside it. */
wick_view wick_view_crop(wick_view view, wick_rect rect);

/* ---- Users' text ---- */

/* Copies `text` with \xNN for each byte that could steer a terminal or is not UTF-8. Like snprintf,
 * it returns the length of the whole result, however little of that fits. */
size_t wick_printable(const char *text, char *safe, size_t capacity);

WICK_END_API

#endif
