#include "link/name_code.h"

#include <ctype.h>

#include "base/base64.h"
#include "base/text_file.h"
#include "io/secret.h"
#include "link/state_files.h"

#define PREFIX "terrarium-name-"

enum {
    KEY_SIZE = SECRET_HASH_SIZE,
    CHECKSUM_SIZE = 3,
    TEXTS_AT = SECRET_SIZE + KEY_SIZE, /* The name and the address, with a line break between. */
    DATA_MAX = (NAME_CODE_SIZE - sizeof PREFIX) / 2,
};

void name_code_text(const struct carried_name *name, char text[NAME_CODE_SIZE])
{
    struct bytes data = {0};
    bytes_append(&data, name->secret.bytes, SECRET_SIZE);
    base64_decode(slice_of_text(name->key + strlen(FINGERPRINT_PREFIX)), &data);
    bytes_printf(&data, "%s\n", name->secret.name);
    if (data.size + strlen(name->address) + CHECKSUM_SIZE <= DATA_MAX)
        bytes_printf(&data, "%s", name->address);
    uint8_t checksum[SECRET_HASH_SIZE];
    secret_hash(bytes_slice(&data), checksum);
    bytes_append(&data, checksum, CHECKSUM_SIZE);
    struct bytes hex = {0};
    hex_append(&hex, bytes_slice(&data));
    text_format(text, NAME_CODE_SIZE, PREFIX "%s", bytes_text(&hex));
    bytes_free(&hex);
    bytes_free(&data);
}

/* Returns the number of bytes that the code's digits make, or 0. It always fills `why`, since the
 * same words serve if those bytes then fail their checksum. */
static size_t decode(const char *text, uint8_t data[DATA_MAX], struct failure *why)
{
    struct bytes joined = {0};
    for (struct slice word; (word = word_take(&text)).size > 0;) {
        for (size_t i = 0; i < word.size; i++)
            bytes_append(&joined, &(char){(char)tolower(word.data[i])}, 1);
    }
    char *digits = strstr(bytes_text(&joined), PREFIX);
    size_t size = 0;
    if (digits) {
        digits += strlen(PREFIX);
        digits[strspn(digits, "0123456789abcdef")] = '\0';
        size = hex_parse(digits, data, DATA_MAX);
    }
    failure_set(why, "%s",
                digits ? "part of that code is missing or mistyped"
                       : "that is not a name's code, which starts with " PREFIX);
    bytes_free(&joined);
    return size;
}

bool name_code_parse(const char *text, struct carried_name *name, struct failure *why)
{
    uint8_t data[DATA_MAX], checksum[SECRET_HASH_SIZE];
    size_t size = decode(text, data, why);
    if (size <= TEXTS_AT + CHECKSUM_SIZE)
        return false;
    size -= CHECKSUM_SIZE;
    secret_hash((struct slice){data, size}, checksum);
    if (memcmp(checksum, data + size, CHECKSUM_SIZE) != 0)
        return false;
    data[size] = '\0';

    *name = (struct carried_name){0};
    memcpy(name->secret.bytes, data, SECRET_SIZE);
    fingerprint_of_hash(data + SECRET_SIZE, name->key);
    const char *texts = (const char *)data + TEXTS_AT;
    struct slice given = line_take(&texts);
    struct address address;
    if (texts[0] && address_parse(texts, DEFAULT_PORT, &address, NULL))
        address_text(&address, name->address);
    return given.size == 0 || name_parse("the code's name", given, name->secret.name, why);
}
