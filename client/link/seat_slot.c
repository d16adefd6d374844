#include "link/seat_slot.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "link/keeping.h"

/* The lines after it: the token, the name given, and the name, room and side wished for. */
#define HEADING "terrarium seat 1"

enum { SLOTS_MAX = 64, FILE_SIZE_MAX = 1024 };

/* From worst to best. */
enum fit { FIT_UNUSABLE, FIT_ANOTHERS, FIT_EMPTY, FIT_OURS };

static bool same_name(const char *a, const char *b)
{
    char key_a[NAME_KEY_SIZE];
    char key_b[NAME_KEY_SIZE];
    name_key(a, key_a);
    name_key(b, key_b);
    return strcmp(key_a, key_b) == 0;
}

static bool next_line_is(char **rest, const char *name)
{
    char line[NAME_SIZE];
    text_copy(line, sizeof line, keeping_next_line(rest));
    return same_name(line, name);
}

static enum fit read_slot(int slot, const struct seat_wish *wish, struct seat_token *token)
{
    char text[FILE_SIZE_MAX] = "";
    char *rest = text;
    struct seat_token found;
    if (pread(slot, text, sizeof text - 1, 0) <= 0 || !next_line_is(&rest, HEADING))
        return FIT_EMPTY;
    found.size = keeping_read_hex(keeping_next_line(&rest), found.bytes, sizeof found.bytes);
    text_copy(found.name, sizeof found.name, keeping_next_line(&rest));
    if (found.size == 0 || !found.name[0])
        return FIT_EMPTY;
    if (!wish || !next_line_is(&rest, wish->name) ||
        (wish->room && !(next_line_is(&rest, wish->room) && next_line_is(&rest, wish->side))))
        return FIT_ANOTHERS;
    *token = found;
    return FIT_OURS;
}

/* Slots are numbered without gaps, so the search ends with the first one that it has to create. */
static int choose_slot(const char *folder, const char *server, const struct seat_wish *wish,
                       struct seat_token *token)
{
    int best = SEAT_SLOT_NONE;
    enum fit best_fit = FIT_UNUSABLE;
    struct bytes path = {0};
    for (int number = 1; number <= SLOTS_MAX && best_fit != FIT_OURS; number++) {
        path.size = 0;
        bytes_printf(&path, "%s/%s.%d", folder, server, number);
        int create = best_fit < FIT_EMPTY ? O_CREAT : 0;
        int slot = open(bytes_text(&path), O_RDWR | O_CLOEXEC | create, S_IRUSR | S_IWUSR);
        if (slot < 0)
            break;
        enum fit fit =
            flock(slot, LOCK_EX | LOCK_NB) == 0 ? read_slot(slot, wish, token) : FIT_UNUSABLE;
        seat_slot_release(fit > best_fit ? best : slot);
        if (fit > best_fit) {
            best = slot;
            best_fit = fit;
        }
    }
    bytes_free(&path);
    return best;
}

int seat_slot_take(const char *server, const struct seat_wish *wish, struct seat_token *token)
{
    char folder[PATH_SIZE];
    /* One search at a time, or a slot being looked at would seem to belong to a running client. */
    int lock = keeping_folder(USER_STATE, "seats", folder, NULL) ? keeping_lock(folder, NULL) : -1;
    if (lock < 0)
        return SEAT_SLOT_NONE;
    int slot = choose_slot(folder, server, wish, token);
    close(lock);
    return slot;
}

void seat_slot_write(int slot, const struct seat_wish *wish, const struct seat_token *token)
{
    if (slot == SEAT_SLOT_NONE)
        return;
    struct bytes text = {0};
    bytes_printf(&text, HEADING "\n");
    keeping_put_hex(&text, (struct slice){token->bytes, token->size});
    bytes_printf(&text, "\n%s\n%s\n%s\n%s\n", token->name, wish->name, wish->room, wish->side);
    /* In place, since the lock belongs to this file. Lines left over at the end are never read. */
    if (pwrite(slot, text.data, text.size, 0) != (ssize_t)text.size)
        seat_slot_clear(slot);
    bytes_free(&text);
}

void seat_slot_clear(int slot)
{
    /* If this fails, a token is left that the server no longer honours. */
    bool cleared = slot != SEAT_SLOT_NONE && ftruncate(slot, 0) == 0;
    (void)cleared;
}

void seat_slot_release(int slot)
{
    if (slot != SEAT_SLOT_NONE)
        close(slot);
}
