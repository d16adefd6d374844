/* A line of text that takes a name to another computer.
 *
 * It is "terrarium-name-" and then, in hexadecimal, the name's secret, the server's key, the name,
 * the server's address and a checksum. Whoever has the line can play under the name. */
#pragma once

#include "link/keyring.h"

enum { NAME_CODE_SIZE = 512 };

struct carried_name {
    struct name_secret secret;
    char key[FINGERPRINT_SIZE];
    char address[ADDRESS_TEXT_SIZE]; /* May be empty. */
};

/* The address is only a convenience, and is left out if it would not fit. */
void name_code_text(const struct carried_name *name, char text[NAME_CODE_SIZE]);

/* Letter case, and spaces or line breaks anywhere, do not matter. */
bool name_code_parse(const char *text, struct carried_name *name, struct failure *why);
