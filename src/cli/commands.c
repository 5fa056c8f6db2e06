#include "cli/commands.h"

static const struct command *const commands[] = {
    &normal_command, &height_command,  &occlusion_command, &specular_command,
    &bake_command,   &preview_command, &convert_command,   &blend_command,
    &pack_command,   &unpack_command,  &export_command,    &encode_command,
    &decode_command, &check_command,   &schema_command,    &completion_command,
};

const struct command *command_at(size_t index)
{
    return index < sizeof commands / sizeof(void *) ? commands[index] : NULL;
}
