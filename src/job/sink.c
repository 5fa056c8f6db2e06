#include "job/sink.h"

#include "base/path.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"
#include "job/finish.h"

wick_sink wick_to_file(const char *path)
{
    return (wick_sink){.path = path};
}

wick_sink wick_to_image(wick_image **image)
{
    return (wick_sink){.image = image};
}

/* The format that an image is written in, or NULL if the path's extension names none. */
static const struct codec *sink_codec(wick_sink sink)
{
    if (!sink.path || !*path_extension(sink.path))
        return codec_default();
    const struct codec *named = codec_of_path(sink.path);
    if (codec_writes_images(named))
        return named;
    return system_file_facts(sink.path).kind == FILE_SPECIAL ? codec_default() : NULL;
}

static wick_status validate_for(wick_sink sink, const struct codec *codec, wick_report *report)
{
    char extensions[CODEC_LIST_BYTES];
    if (!sink.path == !sink.image)
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "the sink needs either a path or an image");
    if ((unsigned)sink.compress > WICK_COMPRESS_SMALL)
        return report_fault(report, WICK_ERROR_USAGE, sink.path, "unknown level of compression");
    if (!codec)
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "cannot write %s files; name it %s", path_extension(sink.path),
                            codec_list_extensions(codec_writes_images, extensions));
    return WICK_OK;
}

wick_status sink_validate(wick_sink sink, wick_report *report)
{
    return validate_for(sink, sink_codec(sink), report);
}

static const struct codec *codec_of_output(const struct job_output *output)
{
    return output->codec ? output->codec : sink_codec(output->sink);
}

wick_status sink_validate_output(const struct job_output *output, wick_report *report)
{
    const struct codec *codec = codec_of_output(output);
    const struct image_info *info = &output->info;
    const char *path = output->sink.path;
    const wick_status status = validate_for(output->sink, codec, report);
    if (status != WICK_OK)
        return status;
    if (path && info->format == WICK_RGB_FLOAT && !codec->holds_vectors)
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "a %s cannot hold vectors; wick_encode makes an image of them",
                            codec->name);
    return finish_validate(&output->sink.options, info, path, report);
}

wick_status sink_open(wick_context *context, const struct job_output *output,
                      struct open_sink *open, wick_report *report)
{
    const wick_sink sink = output->sink;
    const struct codec *codec = codec_of_output(output);
    const bool is_text = codec->band_writer && codec->band_writer->is_text;
    const unsigned flags = is_text ? 0 : OUTPUT_BINARY;
    *open = (struct open_sink){sink,
                               output->info,
                               {context, codec, NULL, finish_info(&sink.options, output->info),
                                sink.compress, sink.in_place != 0}};
    open->encoder.info.animated = false;
    open->encoder.info.frames = 1;
    return sink.path ? output_open_sink(context, sink, flags, &open->encoder.output, report)
                     : WICK_OK;
}

bool sink_is_kept(const struct open_sink *open)
{
    return open->encoder.output && output_is_kept(open->encoder.output);
}

static wick_status allocate_image(struct open_sink *open, const struct image_info *info,
                                  wick_report *report)
{
    return image_allocate(open->encoder.context, info->width, info->height, info->format,
                          open->sink.path, &open->image, report);
}

wick_status sink_begin(struct open_sink *open, struct destination *destination, wick_report *report)
{
    *destination = (struct destination){0};
    if (sink_is_kept(open))
        return WICK_OK;
    if (open->sink.path && !finish_is_needed(&open->sink.options) &&
        encoder_can_stream(&open->encoder)) {
        destination->encoder = &open->encoder;
        return encoder_begin_bands(&open->encoder, (wick_view){0}, report);
    }
    const wick_status status = allocate_image(open, &open->drawn, report);
    destination->view = wick_image_view(open->image);
    return status;
}

static wick_status produce_still(void *view, struct encoder *encoder, wick_report *report)
{
    return encoder_add_frame(encoder, *(const wick_view *)view, (wick_rect){0}, 0, report);
}

static wick_status encode_view(struct encoder *encoder, wick_view view, wick_report *report)
{
    if (!encoder->codec->band_writer)
        return encoder_write_frames(encoder, produce_still, &view, report);
    const struct job job = {.outputs = {{encoder->info, {.compress = encoder->compress}}},
                            .output_count = 1};
    const wick_status status = encoder_begin_bands(encoder, view, report);
    return status == WICK_OK
               ? runner_run(encoder->context, &job, &(struct destination){view, encoder}, report)
               : status;
}

/* Takes the whole picture as the job made it, which may be the sink's own image. */
static wick_status write_view(struct open_sink *open, wick_view view, wick_report *report)
{
    if (sink_is_kept(open))
        return WICK_OK;
    if (finish_is_needed(&open->sink.options) || (!open->sink.path && !open->image)) {
        wick_image *drawn = open->image;
        const wick_status status = allocate_image(open, &open->encoder.info, report);
        if (status == WICK_OK)
            finish_apply(open->encoder.context, &open->sink.options, view, view_bounds(view),
                         wick_image_view(open->image));
        wick_image_free(drawn);
        if (status != WICK_OK)
            return status;
        view = wick_image_view(open->image);
    }
    return open->sink.path ? encode_view(&open->encoder, view, report) : WICK_OK;
}

wick_status sink_finish(struct open_sink *open, wick_report *report)
{
    const wick_status status =
        open->image ? write_view(open, wick_image_view(open->image), report) : WICK_OK;
    return status == WICK_OK && open->sink.path ? output_finish(open->encoder.output, report)
                                                : status;
}

wick_status sink_commit(struct open_sink *open, wick_report *report)
{
    return open->sink.path ? output_commit(open->encoder.output, report) : WICK_OK;
}

void sink_close(struct open_sink *open, bool succeeded)
{
    if (open->sink.image && succeeded)
        *open->sink.image = open->image;
    else
        wick_image_free(open->image);
    encoder_close(&open->encoder);
    output_close(open->encoder.output);
}

wick_status job_write_view(wick_context *context, wick_view view, const struct image_info *info,
                           wick_sink sink, wick_report *report)
{
    struct job_output output = {info ? *info : (struct image_info){0}, sink};
    struct open_sink open = {0};
    output.info.width = view.width;
    output.info.height = view.height;
    output.info.format = view.format;
    if (sink.image)
        *sink.image = NULL;
    wick_status status = view_validate(view, sink.path, report);
    if (status == WICK_OK)
        status = sink_validate_output(&output, report);
    if (status == WICK_OK)
        status = sink_open(context, &output, &open, report);
    if (status == WICK_OK)
        status = write_view(&open, view, report);
    if (status == WICK_OK)
        status = sink_commit(&open, report);
    sink_close(&open, status == WICK_OK);
    return status;
}

wick_status wick_image_write(wick_context *context, wick_view view, wick_sink sink,
                             wick_report *report)
{
    return job_write_view(context, view, NULL, sink, report);
}

wick_status job_write_animation(wick_context *context, const struct image_info *info,
                                wick_sink sink, frame_producer *produce, void *data,
                                wick_report *report)
{
    const struct job_output output = {*info, sink};
    struct open_sink open = {0};
    if (!sink.path || info->frames < 1)
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "an animation needs at least one frame, and a file to go to");
    wick_status status = sink_validate_output(&output, report);
    if (status == WICK_OK)
        status = sink_open(context, &output, &open, report);
    open.encoder.info.animated = true;
    open.encoder.info.frames = info->frames;
    if (status == WICK_OK && !sink_is_kept(&open))
        status = encoder_write_frames(&open.encoder, produce, data, report);
    if (status == WICK_OK)
        status = sink_commit(&open, report);
    sink_close(&open, status == WICK_OK);
    return status;
}
