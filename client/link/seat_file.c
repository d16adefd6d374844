#include "link/seat_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text_file.h"
#include "link/state_files.h"

/* The lines after this heading are the token, the name that the server gave, and then the name,
 * room and side that the user asked for. */
#define HEADING "terrarium seat 1"
#define FOLDER "seats"

enum { FILES_MAX = 64, FILE_SIZE_MAX = 1024 };

/* How well a file suits this client, from worst to best. */
enum fit { FIT_UNUSABLE, FIT_ANOTHERS, FIT_EMPTY, FIT_OURS };

static struct slice next_line(const char **rest)
{
    return blanks_trim(line_take(rest));
}

static bool next_line_is(const char **rest, const char *name)
{
    char line[NAME_SIZE];
    text_clean(line, sizeof line, next_line(rest));
    return name_is_same(line, name);
}

static enum fit read_file(int file, const struct seat_wish *wish, struct seat_token *token)
{
    char text[FILE_SIZE_MAX] = "";
    const char *rest = text;
    char hex[FILE_SIZE_MAX];
    struct seat_token found;
    if (pread(file, text, sizeof text - 1, 0) <= 0 || !next_line_is(&rest, HEADING))
        return FIT_EMPTY;
    text_clean(hex, sizeof hex, next_line(&rest));
    found.size = hex_parse(hex, found.bytes, sizeof found.bytes);
    text_clean(found.name, sizeof found.name, next_line(&rest));
    if (found.size == 0 || !found.name[0])
        return FIT_EMPTY;
    if (!wish || !next_line_is(&rest, wish->name) ||
        (wish->room && !(next_line_is(&rest, wish->room) && next_line_is(&rest, wish->side))))
        return FIT_ANOTHERS;
    *token = found;
    return FIT_OURS;
}

/* The files are numbered without gaps, so the search ends at the first that it has to create. */
static int choose_file(const char *folder, const char *server, const struct seat_wish *wish,
                       struct seat_token *token)
{
    int best = SEAT_FILE_NONE;
    enum fit best_fit = FIT_UNUSABLE;
    struct bytes path = {0};
    for (int number = 1; number <= FILES_MAX && best_fit != FIT_OURS; number++) {
        path.size = 0;
        bytes_printf(&path, "%s/%s.%d", folder, server, number);
        int create = best_fit < FIT_EMPTY ? O_CREAT : 0;
        int file = open(bytes_text(&path), O_RDWR | O_CLOEXEC | create, S_IRUSR | S_IWUSR);
        if (file < 0)
            break;
        enum fit fit =
            flock(file, LOCK_EX | LOCK_NB) == 0 ? read_file(file, wish, token) : FIT_UNUSABLE;
        file_unlock(fit > best_fit ? best : file);
        if (fit > best_fit) {
            best = file;
            best_fit = fit;
        }
    }
    bytes_free(&path);
    return best;
}

int seat_file_take(const char *server, const struct seat_wish *wish, struct seat_token *token)
{
    char folder[PATH_SIZE];
    /* Only one client searches at a time. Otherwise a file that another is only looking at would
     * seem to belong to a running client. */
    int lock =
        state_folder_make(USER_STATE, FOLDER, folder, NULL) ? file_lock_directory(folder) : -1;
    if (lock < 0)
        return SEAT_FILE_NONE;
    int file = choose_file(folder, server, wish, token);
    file_unlock(lock);
    return file;
}

void seat_file_write(int file, const struct seat_wish *wish, const struct seat_token *token)
{
    if (file == SEAT_FILE_NONE)
        return;
    struct bytes text = {0};
    bytes_printf(&text, HEADING "\n");
    hex_append(&text, (struct slice){token->bytes, token->size});
    bytes_printf(&text, "\n%s\n%s\n%s\n%s\n", token->name, wish->name, wish->room, wish->side);
    /* The file is rewritten in place, because a new file would not carry the lock. Any old lines
     * left at the end are never read. */
    if (pwrite(file, text.data, text.size, 0) != (ssize_t)text.size)
        seat_file_clear(file);
    bytes_free(&text);
}

void seat_file_clear(int file)
{
    /* A failure is harmless, because the server no longer accepts the token that is left. */
    bool cleared = file != SEAT_FILE_NONE && ftruncate(file, 0) == 0;
    (void)cleared;
}

static void move_token(int old, const char *server)
{
    char text[FILE_SIZE_MAX];
    ssize_t size = flock(old, LOCK_EX | LOCK_NB) == 0 ? pread(old, text, sizeof text, 0) : 0;
    int file = size > 0 ? seat_file_take(server, NULL, NULL) : SEAT_FILE_NONE;
    if (file != SEAT_FILE_NONE && pwrite(file, text, (size_t)size, 0) == size)
        seat_file_clear(old);
    file_unlock(file);
}

void seat_file_move_all(const char *old_server, const char *server)
{
    char state[PATH_SIZE];
    if (!file_user_directory(USER_STATE, state, NULL))
        return;
    struct bytes path = {0};
    for (int number = 1; number <= FILES_MAX; number++) {
        path.size = 0;
        bytes_printf(&path, "%s/" FOLDER "/%s.%d", state, old_server, number);
        int old = open(bytes_text(&path), O_RDWR | O_CLOEXEC);
        if (old < 0)
            break;
        move_token(old, server);
        file_unlock(old);
    }
    bytes_free(&path);
}
