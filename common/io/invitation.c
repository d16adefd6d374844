#include "io/invitation.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text_file.h"

#define SCHEME "terrarium://"
#define COMMAND "terrarium join "
#define CLOSING_MARKS ".,;!?)>\"'`*"

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static void remove_blanks(char *text)
{
    char *out = text;
    for (char *in = text_after_blanks(text); *in; in = text_after_blanks(in + 1))
        *out++ = *in;
    *out = '\0';
}

/* Turns each %XX into its byte, in place. %00 is left alone, since it would end the text. */
static void decode_percents(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool is_escape =
            in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        long byte = is_escape ? strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : 0;
        *out++ = (char)(byte ? byte : *in);
        in += byte ? 2 : 0;
    }
    *out = '\0';
}

/* A blank ends the key once it is long enough. Before that it can only be a break in the line. */
static bool parse_key(char *text, char key[FINGERPRINT_SIZE], struct failure *why)
{
    decode_percents(text);
    text = text_after_blanks(text);
    text += starts_with(text, FINGERPRINT_PREFIX) ? strlen(FINGERPRINT_PREFIX) : 0;
    char digits[FINGERPRINT_DIGITS];
    int length = 0;
    while (length < FINGERPRINT_DIGITS) {
        text = length < INVITATION_KEY_LENGTH ? text_after_blanks(text) : text;
        if (!isalnum((unsigned char)*text) && *text != '+' && *text != '/')
            break;
        digits[length++] = *text++;
    }
    if (length < INVITATION_KEY_LENGTH)
        return failure_set(why,
                           "the invitation is cut short: the key after its # has %d of %d "
                           "characters",
                           length, INVITATION_KEY_LENGTH);
    text_format(key, FINGERPRINT_SIZE, FINGERPRINT_PREFIX "%.*s", length, digits);
    return true;
}

static bool parse_room(char *text, char room[NAME_SIZE], struct failure *why)
{
    struct slice trimmed = blanks_trim(slice_of_text(text));
    if (memchr(trimmed.data, ' ', trimmed.size) && !strpbrk(text, "%\r\n"))
        return failure_set(why, "the invitation has a space in its room's name; remove it, or "
                                "write %%20 if it is part of the name");
    remove_blanks(text);
    text[strcspn(text, "/")] = '\0';
    decode_percents(text);
    return !text[0] || name_parse("the invitation's room", slice_of_text(text), room, why);
}

/* Ends `text` before its key and returns the key, or NULL. Some programs pass a # on as %23. */
static char *split_off_key(char *text)
{
    char *mark = strchr(text, '#');
    for (char *at = text; !strchr(text, '#') && (at = strstr(at, "%23")); at++)
        mark = strlen(at) >= strlen("%23") + INVITATION_KEY_LENGTH ? at : mark;
    if (!mark)
        return NULL;
    char *key = mark + (*mark == '#' ? 1 : strlen("%23"));
    *mark = '\0';
    return key;
}

/* With no key to mark its end, an invitation is one word, less any punctuation after it. */
static void keep_first_word(char *text)
{
    size_t length = strcspn(text, TEXT_SPACES);
    while (length > 0 && strchr(CLOSING_MARKS, text[length - 1]))
        length--;
    text[length] = '\0';
}

/* `text` is what follows the scheme. */
static bool parse_parts(char *text, int default_port, struct invitation *invitation,
                        struct failure *why)
{
    char *key = split_off_key(text);
    if (!key)
        keep_first_word(text);
    char *room = strchr(text, '/');
    if (room)
        *room++ = '\0';
    remove_blanks(text);
    if (!text[0])
        return failure_set(why, "the invitation names no host; it should be " SCHEME
                                "HOST:PORT/ROOM#FINGERPRINT");
    return address_parse(text, default_port, &invitation->address, why) &&
           (!room || parse_room(room, invitation->room, why)) &&
           (!key || parse_key(key, invitation->key, why));
}

bool invitation_parse(const char *text, int default_port, struct invitation *invitation,
                      struct failure *why)
{
    *invitation = (struct invitation){0};
    char copy[INVITATION_PASTE_MAX + 1];
    if (strlen(text) > INVITATION_PASTE_MAX)
        return failure_set(why, "an address or invitation has at most %d bytes",
                           INVITATION_PASTE_MAX);
    memcpy(copy, text, strlen(text) + 1);
    for (char *at = copy; *at; at++) {
        if (starts_with(at, SCHEME))
            return parse_parts(at + strlen(SCHEME), default_port, invitation, why);
    }
    char *start = text_after_blanks(copy);
    start += starts_with(start, COMMAND) ? strlen(COMMAND) : 0;
    if (strchr(start, '#'))
        return parse_parts(start, default_port, invitation, why);
    return address_parse(start, default_port, &invitation->address, why);
}

void invitation_escape(const char *room, struct bytes *line)
{
    for (const char *at = room; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_plain = byte < 0x80 && (isalnum(byte) || byte == '-' || byte == '_');
        bytes_printf(line, is_plain ? "%c" : "%%%02X", byte);
    }
}

void invitation_text(const struct invitation *invitation, char text[INVITATION_SIZE])
{
    char address[ADDRESS_TEXT_SIZE];
    address_text(&invitation->address, address);
    struct bytes line = {0};
    bytes_printf(&line, SCHEME "%s/", address);
    invitation_escape(invitation->room, &line);
    if (invitation->key[0])
        bytes_printf(&line, "#%.*s", INVITATION_KEY_LENGTH,
                     invitation->key + strlen(FINGERPRINT_PREFIX));
    text_copy(text, INVITATION_SIZE, bytes_text(&line));
    bytes_free(&line);
}

bool invitation_key_matches(const char *key, const char *fingerprint)
{
    return key[0] && strncmp(key, fingerprint, strlen(key)) == 0;
}
