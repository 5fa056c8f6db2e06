#include "document/document.h"

#include "base/path.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"
#include "document/aseprite/aseprite.h"
#include "document/level/level.h"

/* These are asked before the codecs. It ends with NULL. */
static const struct document_reader *const readers[] = {&aseprite_reader, &ldtk_reader,
                                                        &tiled_reader, NULL};

const struct document_reader *document_reader_by_name(const char *path)
{
    for (const struct document_reader *const *reader = readers; *reader; reader++)
        if (text_find(path_extension(path), (*reader)->extensions) >= 0)
            return *reader;
    return NULL;
}

void wick_image_extensions(void (*visit)(void *user, const char *extension), void *user)
{
    for (size_t i = 0; codec_at(i); i++)
        for (const char *const *name = codec_at(i)->extensions; *name; name++)
            if (codec_reads_images(codec_at(i)))
                visit(user, *name);
    for (const struct document_reader *const *reader = readers; *reader; reader++)
        for (const char *const *name = (*reader)->extensions; *name; name++)
            visit(user, *name);
}

static const struct document_reader *probe(struct input *input)
{
    for (const struct document_reader *const *reader = readers; *reader; reader++)
        if (input->start_count && (*reader)->probe(input->path, input->start, input->start_count))
            return *reader;
    return NULL;
}

static wick_status open_codec(struct document *document, wick_report *report)
{
    const struct decoder *decoder = &document->decoder;
    const wick_status status = decoder_start(&document->decoder, report);
    document->info = decoder->info;
    if (status != WICK_OK || !decoder->info.animated)
        return status;
    const int count = decoder->info.frames;
    double *durations = arena_get(&document->arena, (size_t)count, sizeof *durations);
    if (!durations)
        return report_no_memory(report, document->path);
    for (int i = 0; i < count; i++)
        durations[i] = 1000 * decoder->seconds[i];
    document->timeline = (struct timeline){count, durations, decoder->info.plays};
    return WICK_OK;
}

static wick_status open_reader(struct document *document, wick_report *report)
{
    document->state = arena_get(&document->arena, 1, document->reader->state_bytes);
    if (!document->state)
        return report_no_memory(report, document->path);
    return document->reader->open(document, report);
}

enum purpose {
    FOR_DRAWING,
    FOR_LISTING,
    FOR_A_LEVEL
};

static wick_status open_document(wick_context *context, const char *path, const char *part,
                                 enum purpose purpose, struct document **document,
                                 wick_report *report)
{
    struct document *made = *document = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, path);
    *made = (struct document){
        context,         .input = &made->decoder.input, .arena = {context},
        .timeline = {1}, .decoder = {context},          .lock = PTHREAD_MUTEX_INITIALIZER};
    made->only_lists = purpose == FOR_LISTING;
    made->path = arena_format(&made->arena, "%s", path);
    made->part = part ? arena_format(&made->arena, "%s", part) : NULL;
    if (!made->path || (part && !made->part))
        return report_no_memory(report, path);
    wick_status status = input_open(context, made->path, made->input, report);
    if (status != WICK_OK)
        return status;
    if (!input_peek(made->input, DOCUMENT_PROBE_BYTES) && made->input->error)
        return input_fault(made->input, report);
    made->reader = probe(made->input);
    if (made->reader && made->reader->reads_other_files && purpose == FOR_A_LEVEL)
        return report_fault(
            report, WICK_ERROR_DATA, path,
            "is a level, which wick does not take as the image of another; export it as PNG");
    status = (made->reader ? open_reader : open_codec)(made, report);
    return status == WICK_OK ? document_classify_layers(made, report) : status;
}

wick_status document_open(wick_context *context, const char *path, const char *part,
                          struct document **document, wick_report *report)
{
    return open_document(context, path, part, FOR_DRAWING, document, report);
}

wick_status document_open_to_list(wick_context *context, const char *path, const char *part,
                                  struct document **document)
{
    return open_document(context, path, part, FOR_LISTING, document, NULL);
}

wick_status document_open_picture(wick_context *context, const char *path,
                                  struct document **document, wick_report *report)
{
    return open_document(context, path, NULL, FOR_A_LEVEL, document, report);
}

void document_close(struct document *document)
{
    if (!document)
        return;
    if (document->state && document->reader->close)
        document->reader->close(document);
    decoder_close(&document->decoder);
    pthread_mutex_destroy(&document->lock);
    memory_free(document->context, document->files.items);
    memory_free(document->context, document->pictures.items);
    arena_free(&document->arena);
    memory_free(document->context, document);
}

/* Each frame is drawn over those before it, so they must all be decoded in turn. */
static wick_status draw_codec_frame(struct decoder *decoder, int frame, wick_view view,
                                    wick_report *report)
{
    wick_view decoded = {0};
    wick_status status = WICK_OK;
    if (decoder->frames_read > frame)
        decoder->frames_read = 0;
    while (status == WICK_OK && decoder->frames_read <= frame)
        status = decoder_read_frame(decoder, &decoded, report);
    if (status == WICK_OK)
        view_convert(decoder->context, decoded, view);
    return status;
}

wick_status document_draw(struct document *document, int frame, struct layer_choice choice,
                          wick_view view, wick_report *report)
{
    if (wick_context_cancelled(document->context))
        return WICK_CANCELLED;
    if (!document->reader)
        return document->info.animated ? draw_codec_frame(&document->decoder, frame, view, report)
                                       : decoder_read(&document->decoder, view, report);
    pthread_mutex_lock(&document->lock);
    const wick_status status = document->reader->draw(document, frame, choice, view, report);
    pthread_mutex_unlock(&document->lock);
    return status;
}
