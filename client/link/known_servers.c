#include "link/known_servers.h"

#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "link/keeping.h"

#define FILE_NAME "known_servers"
#define HEADING "# Terrarium's known servers, version 1: HOST:PORT FINGERPRINT [certified]\n"
#define CERTIFIED "certified"

enum { FILE_SIZE_MAX = 4 * 1024 * 1024 };

struct pin {
    int line; /* From 1; 0 if the server is not in the file. */
    char fingerprint[FINGERPRINT_SIZE];
    bool certified;
};

struct meeting {
    const struct address *address;
    const struct tls *tls;
    char server[ADDRESS_TEXT_SIZE];
    char fingerprint[FINGERPRINT_SIZE];
    char folder[PATH_SIZE], path[PATH_SIZE];
    struct pin pin;
    struct bytes other_lines;
};

static bool parse_pin(const char *line, const char *server, struct pin *pin)
{
    size_t length = strcspn(line, TEXT_SPACES);
    if (length != strlen(server) || strncasecmp(line, server, length) != 0)
        return false;
    line += length + strspn(line + length, TEXT_SPACES);
    length = strcspn(line, TEXT_SPACES);
    text_clean(pin->fingerprint, sizeof pin->fingerprint,
               (struct slice){(const uint8_t *)line, length});
    pin->certified = text_is_word(line + length, CERTIFIED);
    return true;
}

/* A file that is not there is empty, but one that cannot be read may hold the very pin we need. */
static bool read_pins(struct meeting *meeting, struct failure *why)
{
    struct bytes text = {0};
    bool ok =
        access(meeting->path, F_OK) != 0 || file_read(meeting->path, FILE_SIZE_MAX, &text, why);
    char *rest = bytes_text(&text);
    if (ok && strlen(rest) != text.size)
        ok = failure_set(why, "%s is not a text file", meeting->path);
    meeting->pin.line = 0;
    meeting->other_lines.size = 0;
    for (int number = 1; ok && rest && *rest; number++) {
        const char *line = keeping_next_line(&rest);
        if (meeting->pin.line == 0 && parse_pin(line, meeting->server, &meeting->pin))
            meeting->pin.line = number;
        else
            bytes_printf(&meeting->other_lines, "%s\n", line);
    }
    bytes_free(&text);
    return ok;
}

static bool write_pin(struct meeting *meeting, bool certified, struct failure *why)
{
    struct bytes *text = &meeting->other_lines;
    bytes_printf(text, "%s%s %s%s\n", text->size == 0 ? HEADING : "", meeting->server,
                 meeting->fingerprint, certified ? " " CERTIFIED : "");
    return file_replace(meeting->path, bytes_slice(text), S_IRUSR | S_IWUSR, why);
}

static enum trust meet_stranger(struct meeting *meeting, bool may_write, struct failure *words)
{
    struct failure why;
    if (!may_write)
        failure_set(words, "the key of %s is %s", meeting->server, meeting->fingerprint);
    else if (write_pin(meeting, tls_peer_is_certified(meeting->tls, meeting->address->host), &why))
        failure_set(words, "first visit to %s: its key %s is now pinned", meeting->server,
                    meeting->fingerprint);
    else
        failure_set(words, "the key of %s, %s, could not be pinned: %s", meeting->server,
                    meeting->fingerprint, why.text);
    return TRUST_NEW;
}

static enum trust judge(struct meeting *meeting, bool may_write, struct failure *words)
{
    const struct pin *pin = &meeting->pin;
    if (!read_pins(meeting, words)) {
        failure_prefix(words, "cannot check the key of %s: ", meeting->server);
        return TRUST_REFUSED;
    }
    if (pin->line == 0)
        return meet_stranger(meeting, may_write, words);
    if (strcmp(pin->fingerprint, meeting->fingerprint) == 0)
        return TRUST_KNOWN;
    if (pin->certified && tls_peer_is_certified(meeting->tls, meeting->address->host)) {
        if (may_write)
            write_pin(meeting, true,
                      NULL); /* If this fails, it is judged the same way next time. */
        return TRUST_KNOWN;
    }
    failure_set(words,
                "THE SERVER'S KEY HAS CHANGED: someone may be posing as %s, so nothing was sent. "
                "If its host confirms the new key, %s, accept it by deleting line %d of %s",
                meeting->server, meeting->fingerprint, pin->line, meeting->path);
    return TRUST_REFUSED;
}

enum trust known_servers_check(const struct address *address, const struct tls *tls, bool may_write,
                               struct failure *words)
{
    struct meeting meeting = {.address = address, .tls = tls};
    address_text(address, meeting.server);
    if (!tls_peer_fingerprint(tls, meeting.fingerprint)) {
        failure_set(words, "%s showed no certificate", meeting.server);
        return TRUST_REFUSED;
    }
    if (!file_user_directory(USER_DATA, meeting.folder, NULL) ||
        !file_join(meeting.path, meeting.folder, FILE_NAME, NULL))
        return meet_stranger(&meeting, false, words);

    /* A folder that cannot be made or locked cannot be written either, and that is reported. */
    int lock = may_write && file_make_directory(meeting.folder, NULL)
                   ? keeping_lock(meeting.folder, NULL)
                   : -1;
    enum trust trust = judge(&meeting, may_write, words);
    if (lock >= 0)
        close(lock);
    bytes_free(&meeting.other_lines);
    return trust;
}
