#include "link/name_secret.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/secret.h"
#include "link/keeping.h"

#define HEADING "terrarium secret 1"

enum { FILE_SIZE_MAX = 1024, OWNER_ONLY = S_IRUSR | S_IWUSR };

/* Of two clients that race to do this, one wins, and both then read the winner's secret. */
static bool create(const char *path, struct failure *why)
{
    uint8_t secret[SECRET_SIZE];
    secret_random(secret, sizeof secret);
    struct bytes text = {0};
    bytes_printf(&text, HEADING "\n");
    keeping_put_hex(&text, (struct slice){secret, sizeof secret});
    bytes_printf(&text, "\n");
    bool ok = file_create(path, bytes_slice(&text), OWNER_ONLY, why) || errno == EEXIST;
    bytes_free(&text);
    return ok;
}

static bool parse(char *text, uint8_t secret[SECRET_SIZE])
{
    return text_is_word(keeping_next_line(&text), HEADING) &&
           keeping_read_hex(keeping_next_line(&text), secret, SECRET_SIZE) == SECRET_SIZE;
}

bool name_secret_get(const char *server, uint8_t secret[SECRET_SIZE], struct failure *why)
{
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    if (!keeping_folder(USER_DATA, "secrets", folder, why) ||
        !file_join(path, folder, server, why) || (access(path, F_OK) != 0 && !create(path, why)))
        return false;
    struct bytes text = {0};
    bool ok = file_read(path, FILE_SIZE_MAX, &text, why) &&
              (parse(bytes_text(&text), secret) ||
               failure_set(why, "%s is damaged or from a newer Terrarium", path));
    if (ok)
        chmod(path, OWNER_ONLY); /* It may have been copied here with looser permissions. */
    bytes_free(&text);
    return ok;
}
