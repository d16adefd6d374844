/* An invitation: one line that says where a server is, which room to enter, and which key the
 * server must prove.
 *
 *     terrarium://192.168.1.5:7412/the%20den#k3J9vQ0mXb+7LwR2sT8e
 *
 * After the # comes the key's fingerprint, or the start of it. */
#pragma once

#include "base/text.h"
#include "io/address.h"
#include "io/tls.h"

enum {
    /* These characters hold 120 bits, which is too many to forge, and few enough that an IPv4
     * address and the longest plain room name fit with them in 80 columns. */
    INVITATION_KEY_LENGTH = 20,
    INVITATION_SIZE = ADDRESS_TEXT_SIZE + 3 * NAME_SIZE + FINGERPRINT_SIZE,
    INVITATION_PASTE_MAX = 4096, /* Bytes, with whatever was pasted around it. */
};

struct invitation {
    struct address address;
    char room[NAME_SIZE];       /* May be empty. */
    char key[FINGERPRINT_SIZE]; /* A fingerprint or the start of one. May be empty. */
};

/* Reads an invitation, or a bare address, which has no room and no key. An invitation may have
 * quotes, brackets or a whole message around it, and may have been broken over lines. */
bool invitation_parse(const char *text, int default_port, struct invitation *invitation,
                      struct failure *why);

/* The line is ASCII, and needs no quotes in a shell unless its address is IPv6. */
void invitation_text(const struct invitation *invitation, char text[INVITATION_SIZE]);

/* Appends a room's name as it is written in a link. */
void invitation_escape(const char *room, struct bytes *line);

/* Whether `fingerprint` is that of the key which an invitation gave as `key`. */
bool invitation_key_matches(const char *key, const char *fingerprint);
