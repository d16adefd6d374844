#include "link/keeping.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool keeping_folder(enum user_directory which, const char *folder, char path[PATH_SIZE],
                    struct failure *why)
{
    char base[PATH_SIZE];
    return file_user_directory(which, base, why) && file_join(path, base, folder, why) &&
           file_make_directory(path, why);
}

int keeping_lock(const char *folder, struct failure *why)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0 && flock(lock, LOCK_EX) == 0)
        return lock;
    failure_set(why, "cannot lock %s: %s", folder, strerror(errno));
    if (lock >= 0)
        close(lock);
    return -1;
}

void keeping_put_hex(struct bytes *out, struct slice data)
{
    for (size_t i = 0; i < data.size; i++)
        bytes_printf(out, "%02x", data.data[i]);
}

size_t keeping_read_hex(const char *text, uint8_t *data, size_t capacity)
{
    size_t size = 0;
    if (OPENSSL_hexstr2buf_ex(data, capacity, &size, text, '\0') == 1)
        return size;
    ERR_clear_error(); /* Or the next TLS read on this thread would take it for its own. */
    return 0;
}

const char *keeping_next_line(char **rest)
{
    char *line = strsep(rest, "\n");
    if (!line)
        return "";
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    line += strspn(line, TEXT_SPACES);
    line[text_trim(slice_of_text(line)).size] = '\0';
    return line;
}
