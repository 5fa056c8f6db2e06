#include "cli/commands.h"

#pragma weak normal_command
#pragma weak encode_command
#pragma weak decode_command
#pragma weak convert_command
#pragma weak blend_command
#pragma weak pack_command
#pragma weak unpack_command
#pragma weak bake_command
#pragma weak preview_command
#pragma weak check_command
#pragma weak schema_command

static const struct command *const commands[] = {
    &normal_command, &bake_command,  &preview_command, &convert_command,
    &blend_command,  &pack_command,  &unpack_command,  &encode_command,
    &decode_command, &check_command, &schema_command,  &completion_command,
};

const struct command *command_at(size_t index)
{
    for (size_t i = 0; i < sizeof commands / sizeof(void *); i++)
        if (commands[i] && index-- == 0)
            return commands[i];
    return NULL;
}
