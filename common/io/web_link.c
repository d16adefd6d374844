#include "io/web_link.h"

#include <stdlib.h>
#include <strings.h>

#include "io/invitation.h"

bool web_link_parse(const char *text, struct web_link *link, struct failure *why)
{
    char *copy = slice_copy_text(text_trim(slice_of_text(text)));
    link->is_https = strncasecmp(copy, "https://", strlen("https://")) == 0;
    bool ok = link->is_https || strncasecmp(copy, "http://", strlen("http://")) == 0;
    char *host = ok ? strstr(copy, "//") + 2 : copy;
    char *path = host + strcspn(host, "/");
    ok = ok && path > host && host[0] != ':' && strlen(path) <= 1;
    *path = '\0';
    ok = ok ? address_parse(host, web_link_usual_port(link), &link->address, why)
            : failure_set(why, "'%.80s' must look like https://example.org, with no path", text);
    free(copy);
    return ok;
}

bool web_link_equal(const struct web_link *a, const struct web_link *b)
{
    return a->is_https == b->is_https && a->address.port == b->address.port &&
           strcmp(a->address.host, b->address.host) == 0;
}

void web_link_text(const struct web_link *link, const char *room, char text[WEB_LINK_SIZE])
{
    char address[ADDRESS_TEXT_SIZE];
    address_text(&link->address, address);
    if (link->address.port == web_link_usual_port(link))
        *strrchr(address, ':') = '\0';
    struct bytes line = {0};
    bytes_printf(&line, "%s://%s/%s", link->is_https ? "https" : "http", address,
                 room[0] ? "#/room/" : "");
    invitation_escape(room, &line);
    text_copy(text, WEB_LINK_SIZE, bytes_text(&line));
    bytes_free(&line);
}
