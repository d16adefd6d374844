#include "link/keyring.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text_file.h"
#include "link/state_files.h"

#define FOLDER "secrets"
#define HEADING "terrarium secret 1"
#define ADDRESS_WORD "address"
#define OWN_WORD "own"

enum { FILE_SIZE_MAX = 64 * 1024, OWNER_ONLY = S_IRUSR | S_IWUSR };

static bool find_path(const char *name, char path[PATH_SIZE], struct failure *why)
{
    char data[PATH_SIZE], folder[PATH_SIZE];
    return file_user_directory(USER_DATA, data, why) && file_join(folder, data, FOLDER, why) &&
           file_join(path, folder, name, why);
}

static bool find_key_path(const char *key, char path[PATH_SIZE], struct failure *why)
{
    char name[KEY_FILE_NAME_SIZE];
    key_file_name(key, name);
    return find_path(name, path, why);
}

int keyring_lock(void)
{
    char folder[PATH_SIZE];
    return state_folder_make(USER_DATA, FOLDER, folder, NULL) ? file_lock_directory(folder) : -1;
}

static struct name_secret *find(const struct keyring *ring, const struct name_secret *secret)
{
    for (int i = 0; i < ring->count; i++) {
        if (memcmp(ring->secrets[i].bytes, secret->bytes, SECRET_SIZE) == 0)
            return (struct name_secret *)&ring->secrets[i];
    }
    return NULL;
}

bool keyring_holds(const struct keyring *ring, const struct name_secret *secret)
{
    return find(ring, secret) != NULL;
}

static bool add(struct keyring *ring, const struct name_secret *secret, struct failure *why)
{
    struct name_secret *held = find(ring, secret);
    if (!held && ring->count == KEYRING_SECRETS_MAX)
        return failure_set(why, "at most %d secrets can be kept for one server",
                           KEYRING_SECRETS_MAX);
    if (!held)
        ring->secrets[ring->count++] = *secret;
    else if (secret->name[0])
        *held = *secret;
    return true;
}

bool keyring_add_all(struct keyring *ring, const struct keyring *more, struct failure *why)
{
    for (int i = 0; i < more->count; i++) {
        if (!add(ring, &more->secrets[i], why))
            return false;
    }
    return true;
}

static bool parse_line(const char *line, struct keyring *ring)
{
    char word[NAME_SIZE];
    text_clean(word, sizeof word, word_take(&line));
    struct slice rest = blanks_trim(slice_of_text(line));
    struct name_secret secret = {0};
    if (text_is_word(word, OWN_WORD)) {
        ring->is_own = true;
    } else if (text_is_word(word, ADDRESS_WORD)) {
        text_clean(ring->address, sizeof ring->address, rest);
    } else {
        text_clean(secret.name, sizeof secret.name, rest);
        return hex_parse(word, secret.bytes, SECRET_SIZE) == SECRET_SIZE &&
               add(ring, &secret, NULL);
    }
    return true;
}

/* The heading may come again, so that one file can be appended to another. */
static bool parse(struct text_file *file, struct keyring *ring)
{
    bool has_heading = false;
    for (const char *line; (line = text_file_next(file));) {
        if (text_is_word(line, HEADING))
            has_heading = true;
        else if (line[0] && !(has_heading && parse_line(line, ring)))
            return false;
    }
    return ring->count > 0;
}

static bool read_file(const char *path, struct keyring *ring, struct failure *why)
{
    if (access(path, F_OK) != 0)
        return true;
    struct text_file file;
    bool ok =
        text_file_open(&file, path, FILE_SIZE_MAX, why) &&
        (parse(&file, ring) || failure_set(why, "%s is damaged or from a newer Terrarium", path));
    text_file_close(&file);
    if (ok)
        chmod(path, OWNER_ONLY); /* It may have been copied here with looser permissions. */
    else
        ring->count = 0;
    return ok;
}

bool keyring_read(const char *key, struct keyring *ring, struct failure *why)
{
    char path[PATH_SIZE];
    *ring = (struct keyring){0};
    text_copy(ring->key, sizeof ring->key, key);
    return find_key_path(key, path, why) && read_file(path, ring, why);
}

bool keyring_read_old(const char *server, struct keyring *ring, struct failure *why)
{
    char path[PATH_SIZE];
    *ring = (struct keyring){0};
    return find_path(server, path, why) && read_file(path, ring, why);
}

bool keyring_write(const struct keyring *ring, struct failure *why)
{
    struct bytes text = {0};
    bytes_printf(&text, HEADING "\n");
    for (const struct name_secret *each = ring->secrets; each < ring->secrets + ring->count;
         each++) {
        hex_append(&text, (struct slice){each->bytes, SECRET_SIZE});
        bytes_printf(&text, "%s%s\n", each->name[0] ? " " : "", each->name);
    }
    if (ring->address[0])
        bytes_printf(&text, ADDRESS_WORD " %s\n", ring->address);
    if (ring->is_own)
        bytes_printf(&text, OWN_WORD "\n");
    char path[PATH_SIZE];
    bool ok = state_folder_make(USER_DATA, FOLDER, path, why) &&
              find_key_path(ring->key, path, why) &&
              file_replace(path, bytes_slice(&text), OWNER_ONLY, why);
    bytes_free(&text);
    return ok;
}

bool keyring_exists(const char *key)
{
    char path[PATH_SIZE];
    return find_key_path(key, path, NULL) && access(path, F_OK) == 0;
}

void keyring_list(struct bytes *keys)
{
    char path[PATH_SIZE];
    DIR *folder = find_path(".", path, NULL) ? opendir(path) : NULL;
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char key[FINGERPRINT_SIZE];
        if (key_of_file_name(entry->d_name, key))
            bytes_printf(keys, "%s\n", key);
    }
    closedir(folder);
}

bool keyring_read_next(const char **keys, struct keyring *ring)
{
    while (**keys) {
        char key[FINGERPRINT_SIZE];
        text_clean(key, sizeof key, line_take(keys));
        if (keyring_read(key, ring, NULL))
            return true;
    }
    return false;
}

bool keyring_keep(const char *key, const struct name_secret *secret, const char *address,
                  struct failure *why)
{
    struct keyring ring;
    int lock = keyring_lock();
    bool ok = keyring_read(key, &ring, why) && add(&ring, secret, why);
    if (address[0])
        text_copy(ring.address, sizeof ring.address, address);
    ok = ok && keyring_write(&ring, why);
    file_unlock(lock);
    return ok;
}

bool keyring_move(const char *old_key, const char *new_key, struct failure *why)
{
    struct keyring old, ring;
    char old_path[PATH_SIZE];
    int lock = keyring_lock();
    bool ok = keyring_read(old_key, &old, why);
    if (ok && old.count > 0) {
        ok = keyring_read(new_key, &ring, why) && keyring_add_all(&ring, &old, why) &&
             keyring_write(&ring, why);
        if (ok && find_key_path(old_key, old_path, NULL))
            unlink(old_path);
    }
    file_unlock(lock);
    return ok;
}
