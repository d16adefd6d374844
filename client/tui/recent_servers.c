#include "tui/recent_servers.h"

#include "proto/message.h"

#define FILE_NAME "recent-servers"

struct recent_servers recent_servers_load(void)
{
    struct recent_servers recent = {0};
    struct recent_list list = recent_list_load(FILE_NAME);
    for (int i = 0; i < list.count; i++) {
        struct address address;
        if (address_parse(list.lines[i], DEFAULT_PORT, &address, NULL))
            address_text(&address, recent.addresses[recent.count++]);
    }
    return recent;
}

void recent_servers_add(const char *address)
{
    recent_list_add(FILE_NAME, address);
}
