#include "check/discovery/engine.h"

#include "base/folder.h"

#include <stdlib.h>
#include <string.h>

enum {
    ABSENT = -1,
    /* Both engines number the sources of a channel in this way. */
    FROM_RED = 0,
    FROM_GREEN = 1,
    FROM_INVERTED_GREEN = 5
};

/* Both formats have one setting a line. A key includes what follows it up to the value. */
struct setting {
    const char *key;
    long value; /* 1 for "true" or for no value at all; ABSENT until the key is found */
};

static void take_line(const char *line, struct setting *settings, size_t count)
{
    line += strspn(line, " ");
    for (struct setting *setting = settings; setting < settings + count; setting++) {
        const size_t length = strlen(setting->key);
        if (setting->value != ABSENT || strncmp(line, setting->key, length) != 0)
            continue;
        const char *value = line + length + strspn(line + length, " ");
        setting->value = strchr("t\r\n", *value) ? 1 : strtol(value, NULL, 10);
    }
}

/* Stops at the last setting of the list, since Unity follows it with megabytes of sprite outlines.
 */
static bool read_settings(const char *path, const char *suffix, struct setting *settings,
                          size_t count)
{
    char line[SYSTEM_PATH_BYTES];
    snprintf(line, sizeof line, "%s%s", path, suffix);
    FILE *stream = system_file_facts(line).kind == FILE_REGULAR ? system_open_to_read(line) : NULL;
    if (!stream)
        return false;
    for (size_t i = 0; i < count; i++)
        settings[i].value = ABSENT;
    while (settings[count - 1].value == ABSENT && fgets(line, sizeof line, stream))
        take_line(line, settings, count);
    system_close(stream);
    return true;
}

static void remap_channels(struct import *import, long red, long green)
{
    import->flips_green ^= green == FROM_INVERTED_GREEN;
    if (red > FROM_RED || (green != ABSENT && green != FROM_GREEN && green != FROM_INVERTED_GREEN))
        import->green = WICK_GREEN_UNKNOWN;
}

static wick_kind read_godot(const char *path, struct import *import)
{
    enum {
        TEXTURE,
        VERSION_3,
        COMPRESSION,
        NORMAL_MAP,
        REPEAT,
        MIPMAPS,
        SRGB,
        RED,
        GREEN,
        INVERT,
        INVERT_Y,
        AWAITS_3D,
        COUNT
    };
    enum {
        VIDEO_RAM = 2
    };
    struct setting settings[COUNT] = {{"importer=\"texture\""},
                                      {"type=\"StreamTexture\""},
                                      {"compress/mode="},
                                      {"compress/normal_map="},
                                      {"flags/repeat="},
                                      {"flags/mipmaps="},
                                      {"flags/srgb="},
                                      {"process/channel_remap/red="},
                                      {"process/channel_remap/green="},
                                      {"process/invert_color="},
                                      {"process/normal_map_invert_y="},
                                      {"detect_3d="}};
    if (!read_settings(path, ".import", settings, COUNT) || settings[TEXTURE].value != 1)
        return WICK_KIND_BY_NAME;
    /* Godot 3 reads green down in 2D and up in 3D. On a texture's first use in 3D, it turns off
     * detect_3d and turns on repeat, mipmaps and compression, which users often turn off again. */
    const bool is_for_3d = settings[AWAITS_3D].value != 1 &&
                           (settings[COMPRESSION].value == VIDEO_RAM ||
                            (settings[REPEAT].value > 0 && settings[MIPMAPS].value == 1));
    const bool is_old_sprite = settings[VERSION_3].value == 1 && !is_for_3d;
    *import = (struct import){ENGINE_GODOT, is_old_sprite ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL,
                              .flips_green = settings[INVERT_Y].value == 1, .rebuilds_z = true,
                              .is_srgb = settings[SRGB].value == 1};
    remap_channels(import, settings[RED].value, settings[GREEN].value);
    if (settings[INVERT].value == 1)
        import->green = WICK_GREEN_UNKNOWN;
    return settings[NORMAL_MAP].value == 1 ? WICK_KIND_NORMAL : WICK_KIND_BY_NAME;
}

static wick_kind read_unity(const char *path, struct import *import)
{
    enum {
        TEXTURE,
        SRGB,
        FROM_HEIGHT,
        FLIP_GREEN,
        TYPE,
        IGNORES_GAMMA,
        SWIZZLE,
        END,
        COUNT
    };
    enum {
        TYPE_DEFAULT = 0,
        TYPE_NORMAL_MAP = 1,
        TYPE_SPRITE = 8
    };
    struct setting settings[COUNT] = {
        {"TextureImporter:"},  {"sRGBTexture:"}, {"convertToNormalMap:"},
        {"flipGreenChannel:"}, {"textureType:"}, {"ignorePngGamma:"},
        {"swizzle:"},          {"spriteSheet:"}};
    if (!read_settings(path, ".meta", settings, COUNT) || settings[TEXTURE].value != 1)
        return WICK_KIND_BY_NAME;
    const long type = settings[TYPE].value, swizzle = settings[SWIZZLE].value;
    const bool is_normal_map = type == TYPE_NORMAL_MAP;
    *import = (struct import){ENGINE_UNITY,
                              WICK_GREEN_OPENGL,
                              .flips_green = is_normal_map && settings[FLIP_GREEN].value == 1,
                              .rebuilds_z = is_normal_map,
                              .ignores_gamma = settings[IGNORES_GAMMA].value == 1,
                              .is_srgb = settings[SRGB].value == 1 &&
                                         (type == TYPE_DEFAULT || type == TYPE_SPRITE)};
    if (swizzle != ABSENT)
        remap_channels(import, swizzle & 0xff, swizzle >> 8 & 0xff);
    /* With "Create from Grayscale", the file is the picture that Unity makes the normals from. */
    return !is_normal_map                     ? WICK_KIND_BY_NAME
           : settings[FROM_HEIGHT].value == 1 ? WICK_KIND_DATA
                                              : WICK_KIND_NORMAL;
}

void engine_read_import(struct asset *asset)
{
    wick_kind kind = read_godot(asset->path, &asset->import);
    if (!asset->import.engine)
        kind = read_unity(asset->path, &asset->import);
    if (kind && asset->role.certainty != CERTAINTY_DECLARED) {
        asset->role.kinds = KIND_BIT(kind);
        asset->role.certainty = CERTAINTY_IMPORTED;
    }
}

bool engine_applies_srgb(const struct asset *asset)
{
    char folder[SYSTEM_PATH_BYTES];
    struct setting color_space = {"m_ActiveColorSpace:"};
    if (asset->import.engine != ENGINE_UNITY || !folder_real_path(asset->path, folder))
        return true;
    for (size_t length; (length = path_folder_length(folder)); folder[length - 1] = '\0') {
        folder[length] = '\0';
        if (read_settings(folder, "ProjectSettings/ProjectSettings.asset", &color_space, 1))
            return color_space.value != 0;
    }
    return true;
}
