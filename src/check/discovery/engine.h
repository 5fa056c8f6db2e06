/* What a game engine will do with a texture, as its import file says: Godot's NAME.import, or
 * Unity's NAME.meta. */
#ifndef CHECK_DISCOVERY_ENGINE_H
#define CHECK_DISCOVERY_ENGINE_H

#include "check/asset.h"

/* Fills in the asset's `import`, and its kind if the engine declares one. */
void engine_read_import(struct asset *asset);
/* False in a Unity project that works in gamma space, where the sRGB setting has no effect. */
bool engine_applies_srgb(const struct asset *asset);

#endif
