#include "codec/codec.h"

#include "base/path.h"
#include "base/report.h"
#include "codec/formats.h"

#include <string.h>

/* clang-format off */
#define AT(at, text) {at, sizeof(text) - 1, text}
/* clang-format on */
/* A format that wick only recognises, and a command that converts it. */
#define FOREIGN(what, command)                                                                     \
    .description = what ", which wick cannot read",                                                \
    .advice = "export it as PNG, or convert it with `" command "`"
#define MAGICK "magick FILE out.png"

/* Editors put an XML declaration and comments before the element. */
static bool is_svg(const uint8_t *start, size_t count)
{
    char text[CODEC_SIGNATURE_BYTES + 1];
    snprintf(text, sizeof text, "%.*s", count < sizeof text ? (int)count : CODEC_SIGNATURE_BYTES,
             (const char *)start);
    return strstr(text, "<svg") != NULL;
}

/* The first row is the default for writing. Where signatures overlap, the earlier row wins. */
static const struct codec codecs[] = {
    {"PNG",
     {".png", ".apng"},
     {AT(0, "\x89PNG\r\n\x1a\n")},
     .reader = &png_reader,
     .band_writer = &png_writer,
     .frame_writer = &apng_writer},
    {"JPEG", {".jpg", ".jpeg"}, {AT(0, "\xff\xd8\xff")}, .reader = &jpeg_reader},
    {"WebP", {".webp"}, {AT(8, "WEBP")}, .reader = &webp_reader, .frame_writer = &webp_writer},
    {"GIF",
     {".gif"},
     {AT(0, "GIF87a"), AT(0, "GIF89a")},
     .reader = &gif_reader,
     .frame_writer = &gif_writer},
    {"PSD", {".psd", ".psb"}, {AT(0, "8BPS")}, .reader = &psd_reader},
    {"TGA", {".tga"}, .probe = tga_is_plausible, .reader = &tga_reader},
    {"BMP", {".bmp"}, .probe = bmp_is_plausible, .reader = &bmp_reader},

    {"PFM",
     {".pfm"},
     {AT(0, "PF\n")},
     .band_writer = &pfm_writer,
     .holds_vectors = true,
     .description = "a PFM file of vectors",
     .advice = "`wick encode` makes an image of it"},
    {"CSV", {".csv"}, .band_writer = &csv_writer, .holds_vectors = true},

    {"Aseprite",
     {".aseprite", ".ase"},
     {AT(4, "\xe0\xa5")},
     .description = "an Aseprite file, which wick cannot decode from memory",
     .advice = "read it by its path, or export it as PNG"},
    {"OpenEXR",
     {".exr"},
     {AT(0, "\x76\x2f\x31\x01")},
     FOREIGN("an OpenEXR image", "oiiotool FILE -d uint16 -o out.png")},
    {"TIFF", {".tif", ".tiff"}, {AT(0, "II*\0"), AT(0, "MM\0*")}, FOREIGN("a TIFF image", MAGICK)},
    {.signatures = {AT(0, "II+\0"), AT(0, "MM\0+")}, FOREIGN("a BigTIFF image", MAGICK)},
    {"DDS", {".dds"}, {AT(0, "DDS ")}, FOREIGN("a DDS texture", MAGICK)},
    {"KTX",
     {".ktx", ".ktx2"},
     {AT(0, "\xabKTX")},
     FOREIGN("a KTX texture", "ktx extract FILE out.png")},
    {"QOI", {".qoi"}, {AT(0, "qoif")}, FOREIGN("a QOI image", MAGICK)},
    {"Radiance", {".hdr"}, {AT(0, "#?RADIANCE")}, FOREIGN("a Radiance HDR image", MAGICK)},
    {"XCF",
     {".xcf"},
     {AT(0, "gimp xcf")},
     FOREIGN("a GIMP (XCF) document", "magick FILE -background none -flatten out.png")},
    {"AVIF", {".avif"}, {AT(4, "ftypavif")}, FOREIGN("an AVIF image", "avifdec FILE out.png")},
    {"HEIC", {".heic"}, {AT(4, "ftypheic")}, FOREIGN("a HEIC image", MAGICK)},
    {"JPEG XL",
     {".jxl"},
     {AT(4, "JXL "), AT(0, "\xff\x0a")},
     FOREIGN("a JPEG XL image", "djxl FILE out.png")},
    {"PGM", {".pgm"}, {AT(0, "P5\n")}, FOREIGN("a PGM image", MAGICK)},
    {"PPM", {".ppm"}, {AT(0, "P6\n")}, FOREIGN("a PPM image", MAGICK)},
    {"SVG", {".svg"}, .probe = is_svg, FOREIGN("an SVG drawing", "rsvg-convert FILE -o out.png")},
    {.signatures = {AT(0, "Pf\n")}, FOREIGN("a grey PFM file", MAGICK)},

    {.signatures = {AT(1, "PNG")},
     .description = "a PNG with a damaged signature, as after a transfer as text",
     .advice = "copy it again as binary"},
    {.signatures = {AT(0, "ASEF")},
     .description = "an Adobe palette, not an Aseprite sprite",
     .advice = "a scene can name it as its palette"},
    {.signatures = {AT(0, "version https://git-lfs")},
     .description = "a Git LFS pointer, not the image",
     .advice = "fetch it with `git lfs pull`"},
};

static const struct codec *const codecs_end = codecs + COUNT_OF(codecs);

const struct codec *codec_at(size_t index)
{
    return index < COUNT_OF(codecs) ? &codecs[index] : NULL;
}

const struct codec *codec_of_extension(const char *extension)
{
    for (const struct codec *codec = codecs; codec < codecs_end; codec++)
        if (text_find(extension, codec->extensions) >= 0)
            return codec;
    return NULL;
}

const struct codec *codec_of_path(const char *path)
{
    return codec_of_extension(path_extension(path));
}

const struct codec *codec_default(void)
{
    return codecs;
}

static bool has_signature(const struct input *input, struct signature signature)
{
    return signature.count && signature.at + signature.count <= input->start_count &&
           memcmp(input->start + signature.at, signature.bytes, signature.count) == 0;
}

/* A probe is only a guess, so every signature is tried first. */
static const struct codec *recognise(const struct input *input)
{
    for (const struct codec *codec = codecs; codec < codecs_end; codec++)
        for (size_t i = 0; i < COUNT_OF(codec->signatures); i++)
            if (has_signature(input, codec->signatures[i]))
                return codec;
    for (const struct codec *codec = codecs; codec < codecs_end; codec++)
        if (codec->probe && codec->probe(input->start, input->start_count))
            return codec;
    return NULL;
}

wick_status codec_of_input(struct input *input, const struct codec **codec, wick_report *report)
{
    char names[CODEC_LIST_BYTES];
    if (!input_peek(input, CODEC_SIGNATURE_BYTES) && input->error)
        return input_fault(input, report);
    if (!input->start_count)
        return report_fault(report, WICK_ERROR_DATA, input->path, "is empty");
    const struct codec *found = recognise(input);
    if (!found)
        return report_fault(report, WICK_ERROR_DATA, input->path, "is not a %s image",
                            codec_list_names(codec_reads_images, names));
    if (!found->reader)
        return report_fault(report, WICK_ERROR_DATA, input->path, "is %s; %s", found->description,
                            found->advice);
    *codec = found;
    return WICK_OK;
}

bool codec_reads_images(const struct codec *codec)
{
    return codec && codec->reader;
}

bool codec_writes_images(const struct codec *codec)
{
    return codec && (codec->band_writer || codec->frame_writer) && !codec->holds_vectors;
}

static const char *list(bool (*test)(const struct codec *), bool extensions, char *text)
{
    int left = 0;
    for (const struct codec *codec = codecs; codec < codecs_end; codec++)
        left += test(codec);
    text[0] = '\0';
    for (const struct codec *codec = codecs; codec < codecs_end; codec++) {
        if (!test(codec))
            continue;
        const char *separator = --left ? ", " : " or ";
        text_append(text, CODEC_LIST_BYTES, "%s%s", text[0] ? separator : "",
                    extensions ? codec->extensions[0] : codec->name);
    }
    return text;
}

const char *codec_list_names(bool (*test)(const struct codec *), char text[CODEC_LIST_BYTES])
{
    return list(test, false, text);
}

const char *codec_list_extensions(bool (*test)(const struct codec *), char text[CODEC_LIST_BYTES])
{
    return list(test, true, text);
}
