#include "link/state_files.h"

#include <openssl/crypto.h>
#include <openssl/err.h>

#include "base/text.h"

#define KEY_FILE_PREFIX "key-"

bool state_folder_make(enum user_directory which, const char *folder, char path[PATH_SIZE],
                       struct failure *why)
{
    char base[PATH_SIZE];
    return file_user_directory(which, base, why) && file_join(path, base, folder, why) &&
           file_make_directory(path, why);
}

/* Replaces each character of `from` with the one at the same place in `to`. */
static void translate(char *text, const char *from, const char *to)
{
    while ((text = strpbrk(text, from)))
        *text = to[strchr(from, *text) - from];
}

void key_file_name(const char *key, char name[KEY_FILE_NAME_SIZE])
{
    const char *colon = strchr(key, ':');
    text_format(name, KEY_FILE_NAME_SIZE, KEY_FILE_PREFIX "%s", colon ? colon + 1 : key);
    translate(name, "+/", "-_");
}

bool key_of_file_name(const char *name, char key[FINGERPRINT_SIZE])
{
    if (strncmp(name, KEY_FILE_PREFIX, strlen(KEY_FILE_PREFIX)) != 0)
        return false;
    text_format(key, FINGERPRINT_SIZE, FINGERPRINT_PREFIX "%s", name + strlen(KEY_FILE_PREFIX));
    translate(key, "-_", "+/");
    return fingerprint_is_valid(key);
}

void hex_append(struct bytes *out, struct slice data)
{
    for (size_t i = 0; i < data.size; i++)
        bytes_printf(out, "%02x", data.data[i]);
}

size_t hex_parse(const char *text, uint8_t *data, size_t capacity)
{
    size_t size = 0;
    if (OPENSSL_hexstr2buf_ex(data, capacity, &size, text, '\0') == 1)
        return size;
    ERR_clear_error(); /* Otherwise the next TLS read on this thread would report the error. */
    return 0;
}
