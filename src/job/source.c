/* Opening a source, and choosing its layers and its frame. */
#include "job/source_state.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/pixel_color.h"

const wick_field wick_source_fields[] = {
    WICK_FIELD(TEXT, wick_source, tag, "take only the animation with this name",
               .value_name = "NAME"),
    WICK_FIELD(CUSTOM, wick_source, key, "make this colour of the input transparent",
               .value_name = "COLOR", .parse = pixel_color_parse),
    {0}};

wick_source wick_from_file(const char *path)
{
    return (wick_source){.path = path};
}

wick_source wick_from_view(wick_view view)
{
    return (wick_source){.view = view};
}

static struct source *create(wick_context *context, const char *name)
{
    struct source *source = memory_get(context, 1, sizeof *source);
    if (!source)
        return NULL;
    *source = (struct source){context, {context}, .timeline = {1}};
    source->name = arena_format(&source->arena, "%s", name);
    if (source->name)
        return source;
    source_close(source);
    return NULL;
}

/* Closes the source and sets it to NULL after a failure. */
static wick_status keep_if_ok(wick_status status, struct source **source)
{
    if (status != WICK_OK) {
        source_close(*source);
        *source = NULL;
    }
    return status;
}

static wick_status open_view(struct source *source, wick_view view, wick_report *report)
{
    source->info = (struct image_info){view.width, view.height, view.format};
    source->view = view;
    if (!pixel_filter_is_needed(source->filter)) {
        source->store = view;
        source->rows_decoded = view.height;
    }
    if (view.format == WICK_RGB_FLOAT)
        return report_fault(report, WICK_ERROR_USAGE, source->name,
                            "holds vectors; wick_encode makes an image of them");
    return view_validate(view, source->name, report);
}

static wick_status open_file(struct source *source, wick_map map, wick_report *report)
{
    struct image_name name;
    image_name_parse(source->name, &name);
    source->filter.has_channel = name.has_channel;
    source->filter.channel = name.channel;
    source->filter.invert = name.invert;
    source->owns_document = true;
    wick_status status = image_name_validate(&name, report);
    if (status == WICK_OK)
        status = document_open(source->context, name.file, *name.part ? name.part : NULL,
                               &source->document, report);
    if (status != WICK_OK)
        return status;
    source->info = source->document->info;
    source->timeline = source->document->timeline;
    return document_choose(source->document, map, &source->layers, report);
}

static wick_status pick_tag(struct source *source, const char *tag, wick_report *report)
{
    const wick_status status = timeline_pick_tag(&source->arena, &source->timeline, tag,
                                                 source->name, &source->frame_numbers, report);
    source_set_frame(source, 0);
    return status;
}

wick_status source_open_map(wick_context *context, wick_source from, wick_map map,
                            struct source **source, wick_report *report)
{
    struct source *made = *source = create(context, from.path ? from.path : "the image");
    if (!made)
        return report_no_memory(report, from.path);
    made->filter = (struct pixel_filter){from.has_key, from.key};
    wick_status status =
        from.path ? open_file(made, map, report) : open_view(made, from.view, report);
    if (status == WICK_OK && pixel_filter_is_needed(made->filter))
        made->info.format = pixel_filter_format(made->filter, made->info.format);
    if (made->filter.has_channel)
        made->info.color = NULL;
    if (status == WICK_OK && from.tag && !source_is_still(made))
        status = pick_tag(made, from.tag, report);
    else if (status == WICK_OK && from.tag && atlas_wanted(&from.sheet))
        status = source_split(source, from, report);
    return keep_if_ok(status, source);
}

wick_status source_open(wick_context *context, wick_source from, struct source **source,
                        wick_report *report)
{
    wick_status status = source_open_map(context, from, EVERY_LAYER, source, report);
    if (status == WICK_OK)
        status = sources_need_tag(source, 1, from.tag, report);
    if (status == WICK_OK)
        source_warn_of_frames(*source, report);
    return keep_if_ok(status, source);
}

wick_status source_open_beside(struct source *base, wick_map map, struct source **source,
                               wick_report *report)
{
    struct source *made = *source = create(base->context, base->name);
    if (!made)
        return report_no_memory(report, base->name);
    made->document = base->document;
    made->info = base->document->info;
    made->timeline = base->timeline;
    made->frame_numbers = base->frame_numbers;
    made->frame = base->frame;
    return keep_if_ok(document_choose(made->document, map, &made->layers, report), source);
}

static void add_alpha(struct source *split)
{
    struct source *sheet = split->sheet;
    const wick_format format = sheet->info.format;
    sheet->filter.adds_alpha = true;
    split->info.format = sheet->info.format =
        format_of(format_channels(format) + 1, format_depth(format));
    /* A caller's view is no longer what the sheet gives. */
    sheet->store = (wick_view){0};
    sheet->rows_decoded = 0;
}

/* Makes room for every frame, with alpha if any leaves part of it empty. */
static void fit_frames(struct source *source)
{
    struct image_info *info = &source->info;
    size_t least_area = SIZE_MAX;
    info->width = info->height = 0;
    for (int i = 0; i < source->timeline.frame_count; i++) {
        const struct atlas_frame *frame =
            &source->cells->frames[source->frame_numbers ? source->frame_numbers[i] : i];
        info->width = max_int(info->width, frame->sprite.width);
        info->height = max_int(info->height, frame->sprite.height);
        least_area =
            rect_area(frame->trimmed) < least_area ? rect_area(frame->trimmed) : least_area;
    }
    if (least_area < (size_t)info->width * (size_t)info->height && !format_has_alpha(info->format))
        add_alpha(source);
}

wick_status source_split(struct source **source, wick_source from, wick_report *report)
{
    struct source *sheet = *source, *made = create(sheet->context, sheet->name);
    if (!made)
        return report_no_memory(report, sheet->name);
    *source = made;
    made->sheet = sheet;
    made->info = sheet->info;
    wick_status status =
        atlas_load(made->context, &from.sheet, (wick_size){sheet->info.width, sheet->info.height},
                   made->name, &made->cells, report);
    if (status != WICK_OK)
        return status;
    made->timeline = made->cells->timeline;
    if (from.tag)
        status = pick_tag(made, from.tag, report);
    fit_frames(made);
    return status == WICK_OK
               ? size_validate(made->info.width, made->info.height, made->name, report)
               : status;
}

bool source_is_split(const struct source *source)
{
    return source->sheet != NULL;
}

wick_size source_sheet_size(const struct source *source)
{
    const struct image_info *info = source->sheet ? &source->sheet->info : &source->info;
    return (wick_size){info->width, info->height};
}

wick_rect source_sprite_bounds(const struct source *source)
{
    const wick_size sprite = source->cells->frames[source->frame].sprite;
    return (wick_rect){0, 0, sprite.width, sprite.height};
}

void source_close(struct source *source)
{
    if (!source)
        return;
    source_close(source->sheet);
    atlas_free(source->cells);
    if (source->owns_document)
        document_close(source->document);
    wick_image_free(source->image);
    arena_free(&source->arena);
    memory_free(source->context, source);
}

const struct image_info *source_info(const struct source *source)
{
    return &source->info;
}

const char *source_name(const struct source *source)
{
    return source->name;
}

bool source_has_map(const struct source *source, wick_map map)
{
    return source->document && document_has_map(source->document, map);
}

void source_set_green(struct source *source, bool is_down)
{
    source->layers.green_is_down = is_down;
}

const struct document *source_document(const struct source *source)
{
    return source->document;
}

wick_status source_draw_layer(struct source *source, int layer, wick_view view, bool *drawn,
                              wick_report *report)
{
    struct document *document = source->document;
    const struct layer *layers = document->layers;
    const bool is_group = layer + 1 < document->layer_count && layers[layer + 1].parent == layer;
    *drawn = source->layers.shown[layer] && !is_group;
    if (!*drawn)
        return WICK_OK;
    bool *shown = memory_zeroed(source->context, (size_t)document->layer_count, sizeof *shown);
    if (!shown)
        return report_no_memory(report, source->name);
    for (; layer >= 0; layer = layers[layer].parent)
        shown[layer] = true;
    const wick_status status =
        document_draw(document, source->frame, (struct layer_choice){shown}, view, report);
    memory_free(source->context, shown);
    return status;
}

const struct timeline *source_timeline(const struct source *source)
{
    return &source->timeline;
}

bool source_is_still(const struct source *source)
{
    return source->timeline.frame_count == 1 && !source->timeline.tag_count;
}

void source_warn_of_frames(const struct source *source, wick_report *report)
{
    if (source->timeline.frame_count > 1)
        report_warning(report, WICK_REASON_FIRST_FRAME_ONLY, source->name,
                       "is an animation of %d frames, and only the first is read",
                       source->timeline.frame_count);
}

void source_set_frame(struct source *source, int frame)
{
    frame %= source->timeline.frame_count;
    if (source->frame_numbers)
        frame = source->frame_numbers[frame];
    if (frame != source->frame)
        source->rows_decoded = 0;
    source->frame = frame;
}

wick_status sources_need_tag(struct source *const *sources, int count, const char *tag,
                             wick_report *report)
{
    struct source *first = NULL;
    for (int i = 0; i < count && tag; i++) {
        if (sources[i] && sources[i]->frame_numbers)
            return WICK_OK;
        first = first ? first : sources[i];
    }
    return first ? pick_tag(first, tag, report) : WICK_OK;
}

wick_status sources_same_size(struct source *const *sources, int count, wick_report *report)
{
    const struct source *first = NULL;
    wick_status status = WICK_OK;
    for (int i = 0; i < count; i++) {
        if (!sources_first_mention(sources, i))
            continue;
        first = first ? first : sources[i];
        const struct image_info *info = &sources[i]->info, *wanted = &first->info;
        if (info->width != wanted->width || info->height != wanted->height)
            status = report_fault_for(report, WICK_ERROR_DATA, WICK_REASON_SIZE_MISMATCH, NULL,
                                      "%s is %dx%d but %s is %dx%d; the maps must be the same size",
                                      sources[i]->name, info->width, info->height, first->name,
                                      wanted->width, wanted->height);
    }
    return status;
}

bool sources_first_mention(struct source *const *sources, int index)
{
    for (int i = 0; i < index; i++)
        if (sources[i] == sources[index])
            return false;
    return sources[index] != NULL;
}
