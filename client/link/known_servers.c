#include "link/known_servers.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text_file.h"
#include "io/invitation.h"
#include "link/adoption.h"

#define FILE_NAME "known_servers"
#define HEADING "# Terrarium's known servers, version 1: HOST:PORT FINGERPRINT [certified]\n"
#define CERTIFIED "certified"

enum { FILE_SIZE_MAX = 4 * 1024 * 1024 };

/* The key that the file holds for an address. */
struct pin {
    int line; /* Counts from 1, and is 0 if the address is not in the file. */
    char server[ADDRESS_TEXT_SIZE];
    char key[FINGERPRINT_SIZE];
    bool certified;
};

struct visit {
    struct server_trust *trust;
    const struct address *address;
    const struct tls *tls;
    bool may_write;
    char server[ADDRESS_TEXT_SIZE];
    char key[FINGERPRINT_SIZE];
    char folder[PATH_SIZE], path[PATH_SIZE];
    struct pin pin;
    struct bytes other_lines;
};

static bool find_file(char folder[PATH_SIZE], char path[PATH_SIZE])
{
    return file_user_directory(USER_DATA, folder, NULL) && file_join(path, folder, FILE_NAME, NULL);
}

/* However the line writes its address, `pin->server` is in the usual form. */
static bool parse_pin(const char *line, struct pin *pin)
{
    char word[ADDRESS_TEXT_SIZE];
    struct address address;
    text_clean(word, sizeof word, word_take(&line));
    if (!word[0] || !address_parse(word, DEFAULT_PORT, &address, NULL))
        return false;
    address_text(&address, pin->server);
    text_clean(pin->key, sizeof pin->key, word_take(&line));
    text_clean(word, sizeof word, word_take(&line));
    pin->certified = text_is_word(word, CERTIFIED);
    return true;
}

/* A missing file counts as empty. An unreadable one is an error, since it may hold this pin. */
static bool read_pins(struct visit *visit, struct failure *why)
{
    if (access(visit->path, F_OK) != 0)
        return true;
    struct text_file file;
    bool ok = text_file_open(&file, visit->path, FILE_SIZE_MAX, why);
    for (const char *line; (line = text_file_next(&file));) {
        struct pin pin = {file.line_number};
        bool is_pin = parse_pin(line, &pin);
        if (is_pin && strcmp(pin.key, visit->key) == 0)
            bytes_printf(&visit->trust->addresses, "%s\n", pin.server);
        if (is_pin && visit->pin.line == 0 && strcmp(pin.server, visit->server) == 0)
            visit->pin = pin;
        else
            bytes_printf(&visit->other_lines, "%s\n", line);
    }
    text_file_close(&file);
    return ok;
}

static bool write_pin(struct visit *visit, struct failure *why)
{
    if (!visit->may_write)
        return true;
    bool certified = tls_peer_is_certified(visit->tls, visit->address->host);
    struct bytes *text = &visit->other_lines;
    bytes_printf(text, "%s%s %s%s\n", text->size == 0 ? HEADING : "", visit->server, visit->key,
                 certified ? " " CERTIFIED : "");
    return file_make_directory(visit->folder, why) &&
           file_replace(visit->path, bytes_slice(text), S_IRUSR | S_IWUSR, why);
}

static bool adopt_for_pin(const struct pin *pin)
{
    struct keyring ring;
    return !fingerprint_is_valid(pin->key) ||
           adoption_gather(pin->key, pin->server, false, &ring, NULL);
}

static bool is_known_key(const struct visit *visit)
{
    return visit->trust->addresses.size > 0 || (visit->may_write && keyring_exists(visit->key));
}

/* The fingerprint comes early in the notice, so that one line of 80 columns shows all of it. */
static enum trust trust_new_address(struct visit *visit, struct failure *notice)
{
    bool is_news = !visit->trust->invited_key[0] && !visit->trust->key[0] && !is_known_key(visit);
    bytes_printf(&visit->trust->addresses, "%s\n", visit->server);
    struct failure why;
    if (!write_pin(visit, &why))
        failure_set(notice, "%s, the key of %s, could not be pinned: %s", visit->key, visit->server,
                    why.text);
    else if (visit->may_write)
        failure_set(notice, "first visit: %s is now pinned as the key of %s", visit->key,
                    visit->server);
    else
        failure_set(notice, "%s is the key of %s", visit->key, visit->server);
    return is_news ? TRUST_NEW : TRUST_KNOWN;
}

static bool is_vouched_for(const struct visit *visit)
{
    return visit->pin.certified && tls_peer_is_certified(visit->tls, visit->address->host);
}

static enum trust judge_other_key(struct visit *visit, struct failure *notice)
{
    const struct pin *pin = &visit->pin;
    /* What version 1.0 kept for this address must go to the old key before the pin is lost. If a
     * file cannot be written the pin stays, and the next visit takes the same path. */
    visit->may_write = visit->may_write && adopt_for_pin(pin);
    if (is_vouched_for(visit)) {
        if (visit->may_write && keyring_move(pin->key, visit->key, NULL))
            write_pin(visit, NULL);
        return TRUST_KNOWN;
    }
    /* Two servers can swap addresses, but one's password must not go to the other. */
    if (visit->trust->invited_key[0] || (is_known_key(visit) && !visit->trust->has_password)) {
        write_pin(visit, NULL);
        failure_set(notice, "%s is not the server that it was at your last visit, but %s",
                    visit->server,
                    visit->trust->invited_key[0] ? "it is the one that invited you"
                                                 : "another one that you know");
        return TRUST_NEW;
    }
    failure_set(notice,
                "THE SERVER'S KEY HAS CHANGED: someone may be posing as %s, so nothing was sent. "
                "If its host confirms the new key, %s, accept it by joining with their "
                "invitation, or by deleting line %d of %s",
                visit->server, visit->key, pin->line, visit->path);
    return TRUST_REFUSED;
}

static enum trust judge(struct visit *visit, bool uses_pins, struct failure *notice)
{
    struct server_trust *trust = visit->trust;
    if (!trust->key[0] && trust->invited_key[0] &&
        !invitation_key_matches(trust->invited_key, visit->key)) {
        failure_set(notice,
                    "THIS IS NOT THE SERVER THAT INVITED YOU, so nothing was sent: the key of %s "
                    "is %s, and the invitation says %s. Ask the host for a new invitation",
                    visit->server, visit->key, trust->invited_key);
        return TRUST_REFUSED;
    }
    if (!read_pins(visit, notice) && uses_pins) {
        failure_prefix(notice, "cannot check the key of %s: ", visit->server);
        return TRUST_REFUSED;
    }
    /* Even if the key could not be pinned in a file, it must not change while the link lasts. */
    bool has_changed = trust->key[0] && strcmp(trust->key, visit->key) != 0;
    trust->is_renewal = has_changed && uses_pins && is_vouched_for(visit);
    if (has_changed && !trust->is_renewal && (uses_pins || trust->invited_key[0])) {
        failure_set(notice, "THE SERVER'S KEY HAS CHANGED from %s to %s, so nothing was sent",
                    trust->key, visit->key);
        return TRUST_REFUSED;
    }
    if (!uses_pins || strcmp(visit->pin.key, visit->key) == 0)
        return TRUST_KNOWN;
    return visit->pin.line ? judge_other_key(visit, notice) : trust_new_address(visit, notice);
}

enum trust known_servers_check(struct server_trust *trust, const struct address *address,
                               const struct tls *tls, bool loopback, struct failure *notice)
{
    struct visit visit = {.trust = trust, .address = address, .tls = tls};
    address_text(address, visit.server);
    if (!tls_peer_fingerprint(tls, visit.key)) {
        failure_set(notice, "%s showed no certificate", visit.server);
        return TRUST_REFUSED;
    }
    visit.may_write = find_file(visit.folder, visit.path) && trust->may_write;

    /* If the folder cannot be made, write_pin fails for the same reason and reports it. */
    bool has_folder = visit.may_write && file_make_directory(visit.folder, NULL);
    int lock = has_folder ? file_lock_directory(visit.folder) : -1;
    trust->addresses.size = 0;
    enum trust verdict = judge(&visit, !loopback || trust->pins_loopback, notice);
    file_unlock(lock);
    bytes_free(&visit.other_lines);
    if (verdict != TRUST_REFUSED)
        memcpy(trust->key, visit.key, sizeof trust->key);
    return verdict;
}

void known_servers_adopt_all(void)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    if (!find_file(folder, path))
        return;
    struct text_file file;
    text_file_open(&file, path, FILE_SIZE_MAX, NULL);
    for (const char *line; (line = text_file_next(&file));) {
        struct pin pin;
        if (parse_pin(line, &pin))
            adopt_for_pin(&pin);
    }
    text_file_close(&file);
}
