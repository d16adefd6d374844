#include "tui/recent_servers.h"

#include "base/file.h"
#include "base/text.h"
#include "proto/message.h"

#define FILE_NAME "recent-servers"

enum { FILE_MAX = 16 * 1024 };

struct recent_servers recent_servers_load(void)
{
    struct recent_servers recent = {0};
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    struct bytes text = {0};
    if (file_user_directory(USER_STATE, directory, NULL) &&
        file_join(path, directory, FILE_NAME, NULL) && file_read(path, FILE_MAX, &text, NULL)) {
        char *rest = NULL;
        for (char *line = strtok_r(bytes_text(&text), TEXT_SPACES, &rest);
             line && recent.count < RECENT_SERVERS_MAX; line = strtok_r(NULL, TEXT_SPACES, &rest)) {
            struct address address;
            if (address_parse(line, DEFAULT_PORT, &address, NULL))
                address_text(&address, recent.addresses[recent.count++]);
        }
    }
    bytes_free(&text);
    return recent;
}

void recent_servers_add(const char *address)
{
    struct recent_servers recent = recent_servers_load();
    if (recent.count > 0 && strcmp(recent.addresses[0], address) == 0)
        return;
    struct bytes text = {0};
    bytes_printf(&text, "%s\n", address);
    for (int i = 0, kept = 1; i < recent.count && kept < RECENT_SERVERS_MAX; i++) {
        if (strcmp(recent.addresses[i], address) != 0) {
            bytes_printf(&text, "%s\n", recent.addresses[i]);
            kept++;
        }
    }
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    if (file_user_directory(USER_STATE, directory, NULL) && file_make_directory(directory, NULL) &&
        file_join(path, directory, FILE_NAME, NULL))
        file_replace(path, bytes_slice(&text), 0600, NULL);
    bytes_free(&text);
}
