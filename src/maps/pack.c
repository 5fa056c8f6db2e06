/* Putting grey maps into the channels of one image, and taking them out again. Floats hold every
 * sample closely enough that it comes back exactly. */
#include "base/rect.h"
#include "base/report.h"
#include "job/operation.h"
#include "job/source_state.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"
#include "maps/resize.h"
#include "maps/storage.h"

#include <string.h>

enum {
    RED = 0,
    BLUE = 2,
    ALPHA = 3,
    CHANNELS = 4
};

static const struct layout {
    const char *roles[CHANNELS];
    int fills[CHANNELS];
    bool matches_channels; /* a colour image gives the channel being written, and not its luma */
    bool has_stencil;      /* in blue */
    bool optional_alpha;
} layouts[] = {
    [WICK_LAYOUT_WICK] = {{"specular", "gloss", "stencil"},
                          {0, 16, 255},
                          .matches_channels = true,
                          .has_stencil = true},
    [WICK_LAYOUT_ORM] = {{"occlusion", "roughness", "metallic"}, {255, 255, 0}},
    [WICK_LAYOUT_UNITY_MASK] = {{"metallic", "occlusion", "detail", "smoothness"},
                                {0, 255, 0, 128}},
    [WICK_LAYOUT_RGBA] = {{"red", "green", "blue", "alpha"},
                          {0, 0, 0, 255},
                          .matches_channels = true,
                          .optional_alpha = true},
};

static const char *const layout_names[] = {"wick", "orm", "unity-mask", "rgba", NULL};

const wick_field wick_pack_fields[] = {WICK_FIELD(CHOICE, wick_pack_options, layout,
                                                  "what each channel holds",
                                                  .choices = layout_names),
                                       {0}};

wick_pack_options wick_pack_defaults(void)
{
    return (wick_pack_options){0};
}

const char *wick_layout_role(wick_layout layout, int channel)
{
    const bool known = (size_t)layout < COUNT_OF(layouts) && channel >= 0 && channel < CHANNELS;
    return known ? layouts[layout].roles[channel] : NULL;
}

/* ---- Packing ---- */

struct filling {
    wick_channel taken; /* from the image, if there is one */
    float constant;
    bool invert, is_stencil;
    bool fills_hidden; /* the image's alpha says where the map is, and `constant` goes elsewhere */
    const char *gray_name; /* the image's name if it has to be grey, or else NULL */
};

struct packing {
    wick_context *context;
    struct filling fillings[CHANNELS];
};

static void adjust(wick_context *context, struct filling filling, float *plane, int count)
{
    if (filling.invert)
        KERNELS(context, channel)->invert(plane, count);
    if (filling.is_stencil)
        KERNELS(context, channel)->threshold(plane, count);
}

/* False if the pixels had to be grey and are not. */
static bool fill_from_pixels(wick_context *context, struct filling filling, wick_format format,
                             const uint8_t *pixels, int count, float plane[SPAN])
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    float own[CHANNELS][SPAN], *planes[CHANNELS] = {NULL};
    for (int i = 0; i < CHANNELS; i++)
        if (filling.gray_name || (i == ALPHA && filling.fills_hidden))
            planes[i] = own[i];
    if (filling.taken == WICK_CHANNEL_LUMA)
        kernels->load_luma(format, pixels, count, plane);
    else
        planes[filling.taken - WICK_CHANNEL_RED] = plane;
    if (planes[ALPHA] || filling.taken != WICK_CHANNEL_LUMA)
        kernels->load(format, pixels, count, planes);
    adjust(context, filling, plane, count);
    if (filling.fills_hidden)
        KERNELS(context, channel)->fill_hidden(plane, planes[ALPHA], count, filling.constant);
    return !filling.gray_name || KERNELS(context, channel)->is_gray(planes, count);
}

static wick_status pack_band(void *data, const struct band *band, wick_report *report)
{
    const struct packing *packing = data;
    const wick_view packed = band->outputs[0], *inputs = band->inputs;
    _Alignas(MAX_LANES * sizeof(float)) float planes[CHANNELS][SPAN];
    for (int i = 0; i < CHANNELS; i++) {
        for (int at = 0; at < SPAN; at++)
            planes[i][at] = packing->fillings[i].constant;
        adjust(packing->context, packing->fillings[i], planes[i], SPAN);
    }
    for (int y = 0; y < packed.height; y++)
        for (int x = 0; x < packed.width; x += SPAN) {
            const int count = min_int(packed.width - x, SPAN);
            for (int i = 0; i < CHANNELS; i++)
                if (inputs[i].pixels &&
                    !fill_from_pixels(packing->context, packing->fillings[i], inputs[i].format,
                                      view_at(inputs[i], x, y), count, planes[i]))
                    return storage_refuse_color(packing->fillings[i].gray_name, report);
            KERNELS(packing->context, pixel)
                ->store(packed.format, view_at(packed, x, y), count,
                        (const float *const[]){planes[0], planes[1], planes[2], planes[3]});
        }
    return WICK_OK;
}

static bool has_image(const wick_pack_source *source)
{
    return source_is_given(source->image);
}

static bool is_given(const wick_pack_source *source)
{
    return has_image(source) || source->is_constant;
}

static wick_status validate_sources(const wick_pack_source sources[CHANNELS],
                                    const struct layout *layout, wick_report *report)
{
    bool any_image = false;
    for (int i = 0; i < CHANNELS; i++) {
        const wick_pack_source *source = &sources[i];
        any_image |= has_image(source);
        if (is_given(source) && !layout->roles[i])
            return report_fault(report, WICK_ERROR_USAGE, NULL, "this layout has no alpha to fill");
        if ((has_image(source) && source->is_constant) || source->constant < 0 ||
            source->constant > 255 || (unsigned)source->channel > WICK_CHANNEL_ALPHA)
            return report_fault(report, WICK_ERROR_USAGE, NULL,
                                "a source is one channel of an image, or a number from 0 to 255");
    }
    if (!any_image)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "at least one source must be an image, to give the size");
    return WICK_OK;
}

/* The sources, with any selectors moved out of their paths, so that a file is read only once
 * however many of its channels are used. */
struct recipe {
    wick_context *context;
    const wick_pack_options *options;
    wick_pack_source sources[CHANNELS];
    char paths[CHANNELS][WICK_PATH_BYTES];
    int inputs[CHANNELS]; /* which of the operation's sources each image is */
};

static wick_status take_selectors(wick_pack_source *source, char path[WICK_PATH_BYTES],
                                  wick_report *report)
{
    struct image_name name;
    image_name_parse(source->image.path, &name);
    const size_t length = strlen(name.file) + (*name.part ? 1 + strlen(name.part) : 0);
    snprintf(path, WICK_PATH_BYTES, "%.*s", (int)length, name.text);
    source->image.path = path;
    source->invert ^= name.invert;
    source->selects |= name.has_channel;
    source->channel = name.has_channel ? name.channel : source->channel;
    return image_name_validate(&name, report);
}

static wick_status open_images(struct recipe *recipe, struct operation *operation,
                               wick_report *report)
{
    wick_status status = WICK_OK;
    for (int i = 0, count = 0; i < CHANNELS && status == WICK_OK; i++) {
        wick_pack_source *source = &recipe->sources[i];
        recipe->inputs[i] = count;
        if (source->image.path)
            status = take_selectors(source, recipe->paths[i], report);
        for (int earlier = 0; earlier < i && source->image.path; earlier++)
            if (strcmp(recipe->paths[earlier], recipe->paths[i]) == 0)
                recipe->inputs[i] = recipe->inputs[earlier];
        if (status == WICK_OK && has_image(source) && recipe->inputs[i] == count)
            status = source_open_map(recipe->context, source->image, EVERY_LAYER,
                                     &operation->sources[count++], report);
    }
    return status;
}

static struct filling filling_of(const wick_pack_source *source, const struct source *opened,
                                 const struct layout *layout, int channel)
{
    const int constant = source->is_constant ? source->constant : layout->fills[channel];
    struct filling filling = {WICK_CHANNEL_LUMA, (float)constant / 255, source->invert,
                              layout->has_stencil && channel == BLUE};
    if (!opened)
        return filling;
    const wick_format format = source_info(opened)->format;
    if (source->selects)
        filling.taken = source->channel;
    else if (layout->matches_channels && (channel != ALPHA || format_has_alpha(format)))
        filling.taken = (wick_channel)(WICK_CHANNEL_RED + channel);
    else if (!format_is_gray(format))
        filling.gray_name = source_name(opened);
    /* A channel that is picked out of a file is data, and so is that file's alpha. A stencil is off
     * wherever its file is transparent, unless it is that very alpha, which may be inverted. */
    filling.fills_hidden = format_has_alpha(format) &&
                           (filling.is_stencil ? filling.taken != WICK_CHANNEL_ALPHA
                                               : !source->selects && !layout->optional_alpha);
    if (filling.is_stencil)
        filling.constant = 0;
    return filling;
}

static wick_status pack_same_size(const struct recipe *recipe, const struct picture *picture,
                                  wick_report *report)
{
    const wick_pack_source *sources = recipe->sources;
    const struct layout *layout = &layouts[recipe->options->layout];
    struct packing packing = {recipe->context};
    struct job job = {.output_count = 1, .compute = pack_band, .data = &packing};
    struct image_info deepest = {0};
    for (int i = 0; i < CHANNELS; i++) {
        struct source *image = has_image(&sources[i]) ? picture->sources[recipe->inputs[i]] : NULL;
        job.sources[i] = image;
        packing.fillings[i] = filling_of(&sources[i], image, layout, i);
        if (image && format_depth(source_info(image)->format) >= format_depth(deepest.format))
            deepest = *source_info(image);
    }
    const bool alpha =
        layout->optional_alpha ? is_given(&sources[ALPHA]) : layout->roles[ALPHA] != NULL;
    const int depth = storage_depth(recipe->options->depth, format_depth(deepest.format));
    job.outputs[0] = (struct job_output){
        {deepest.width, deepest.height, format_of(3 + alpha, depth)}, picture->sinks[0]};
    return job_run(recipe->context, &job, report);
}

static wick_size size_of(const struct source *source)
{
    return (wick_size){source_info(source)->width, source_info(source)->height};
}

/* The sources fill the start of their list. */
static wick_size largest_size(struct source *const *sources)
{
    wick_size largest = size_of(sources[0]);
    for (int i = 1; i < CHANNELS && sources[i]; i++)
        if (size_of(sources[i]).width > largest.width)
            largest = size_of(sources[i]);
    return largest;
}

static bool have_one_aspect(struct source *const *sources)
{
    for (int i = 0; i < CHANNELS && sources[i]; i++)
        if (!same_aspect(size_of(sources[i]), largest_size(sources)))
            return false;
    return true;
}

/* Smaller sources are first enlarged to the size of the largest. */
static wick_status pack_picture(void *data, const struct picture *picture, wick_report *report)
{
    const struct recipe *recipe = data;
    const wick_size size = largest_size(picture->sources);
    struct picture resampled = *picture;
    struct source enlarged[CHANNELS];
    wick_image *images[CHANNELS] = {NULL};
    wick_status status = WICK_OK;
    for (int i = 0; i < CHANNELS && picture->sources[i] && status == WICK_OK; i++) {
        wick_view view;
        if (size_of(picture->sources[i]).width == size.width)
            continue;
        status = sources_read_whole(&picture->sources[i], 1, &view, report);
        if (status == WICK_OK)
            status = resample_image(recipe->context, view, size, false, &images[i], report);
        enlarged[i] = source_part(picture->sources[i], wick_image_view(images[i]));
        resampled.sources[i] = &enlarged[i];
    }
    if (status == WICK_OK)
        status = pack_same_size(recipe, &resampled, report);
    for (int i = 0; i < CHANNELS; i++)
        wick_image_free(images[i]);
    return status;
}

wick_status wick_pack(wick_context *context, const wick_pack_source sources[4],
                      const wick_pack_options *options, wick_sink packed, wick_report *report)
{
    const wick_pack_options defaults = wick_pack_defaults();
    options = options ? options : &defaults;
    struct recipe recipe = {context, options, {sources[0], sources[1], sources[2], sources[3]}};
    struct operation operation = {context, .sinks = {packed}, .run = pack_picture, .data = &recipe};
    int first = 0;
    while (first + 1 < CHANNELS && !has_image(&sources[first]))
        first++;
    storage_clear_sink(packed);
    wick_status status = storage_validate(wick_pack_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = validate_sources(sources, &layouts[options->layout], report);
    if (status == WICK_OK)
        status = open_images(&recipe, &operation, report);
    /* A grid or an atlas is in pixels, so it fits only one resolution. */
    if (status == WICK_OK &&
        (atlas_wanted(&sources[first].image.sheet) || !have_one_aspect(operation.sources)))
        status = sources_same_size(operation.sources, CHANNELS, report);
    if (status == WICK_OK)
        status = operation_prepare(&operation, sources[first].image, report);
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}

/* ---- Unpacking ---- */

struct unpacking {
    const struct pixel_kernels *kernels;
    int count, channels[CHANNELS]; /* of each output */
};

static wick_status unpack_band(void *data, const struct band *band, wick_report *report)
{
    const struct unpacking *unpacking = data;
    const wick_view packed = band->inputs[0];
    _Alignas(MAX_LANES * sizeof(float)) float planes[CHANNELS][SPAN];
    (void)report;
    for (int y = 0; y < packed.height; y++)
        for (int x = 0; x < packed.width; x += SPAN) {
            const int count = min_int(packed.width - x, SPAN);
            unpacking->kernels->load(packed.format, view_at(packed, x, y), count,
                                     (float *const[]){planes[0], planes[1], planes[2], planes[3]});
            for (int i = 0; i < unpacking->count; i++)
                unpacking->kernels->store(
                    band->outputs[i].format, view_at(band->outputs[i], x, y), count,
                    (const float *const[CHANNELS]){planes[unpacking->channels[i]]});
        }
    return WICK_OK;
}

struct unpack_request {
    wick_context *context;
    const wick_pack_options *options;
};

static wick_status unpack_picture(void *data, const struct picture *picture, wick_report *report)
{
    const struct unpack_request *request = data;
    wick_context *context = request->context;
    const wick_pack_options *options = request->options;
    struct source *source = picture->sources[0];
    const wick_sink *sinks = picture->sinks;
    const struct layout *layout = &layouts[options->layout];
    const struct image_info *info = source_info(source);
    const wick_format gray =
        format_of(1, storage_depth(options->depth, format_depth(info->format)));
    struct unpacking unpacking = {KERNELS(context, pixel)};
    struct job job = {.sources = {source}, .compute = unpack_band, .data = &unpacking};
    for (int i = 0; i < CHANNELS; i++) {
        const bool absent = i == ALPHA && layout->optional_alpha && !format_has_alpha(info->format);
        if (!layout->roles[i] || absent || (!sinks[i].path && !sinks[i].image))
            continue;
        unpacking.channels[unpacking.count++] = i;
        job.outputs[job.output_count++] =
            (struct job_output){{info->width, info->height, gray}, sinks[i]};
    }
    return job_run(context, &job, report);
}

wick_status wick_unpack(wick_context *context, wick_source packed, const wick_pack_options *options,
                        const wick_sink channels[4], wick_report *report)
{
    const wick_pack_options defaults = wick_pack_defaults();
    options = options ? options : &defaults;
    struct operation operation = {context, .run = unpack_picture,
                                  .data = &(struct unpack_request){context, options}};
    for (int i = 0; i < CHANNELS; i++) {
        storage_clear_sink(channels[i]);
        operation.sinks[i] = channels[i];
    }
    wick_status status = storage_validate(wick_pack_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open_map(context, packed, WICK_MAP_PACKED, operation.sources, report);
    if (status == WICK_OK)
        status = operation_prepare(&operation, packed, report);
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}
