#include "tui/recent_maps.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

static void name_list(const char *game, char name[NAME_SIZE])
{
    text_format(name, NAME_SIZE, "recent-%s-maps", game);
}

struct recent_list recent_maps_load(const char *game)
{
    char name[NAME_SIZE], here[PATH_SIZE];
    name_list(game, name);
    struct recent_list saved = recent_list_load(name), maps = {0};
    size_t here_size = getcwd(here, sizeof here) ? strlen(here) : 0;
    for (int i = 0; i < saved.count; i++) {
        const char *path = saved.lines[i];
        bool is_here = here_size && strncmp(path, here, here_size) == 0 && path[here_size] == '/';
        if (access(path, R_OK) == 0)
            text_format(maps.lines[maps.count++], RECENT_LINE_SIZE, "%s%s", is_here ? "." : "",
                        is_here ? path + here_size : path);
    }
    return maps;
}

void recent_maps_add(const char *game, const char *path)
{
    char name[NAME_SIZE];
    name_list(game, name);
    char *absolute = realpath(path, NULL);
    if (absolute)
        recent_list_add(name, absolute);
    free(absolute);
}
