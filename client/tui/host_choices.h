/* What the user chose on the Host screen last time, so that yesterday's invitation works today.
 *
 * It is kept in the state directory, in a file that only the user can read since it holds the
 * password. The screen shows every choice, so a failure to read or write it is not reported. */
#pragma once

#include "io/address.h"
#include "proto/message.h"

enum { HOST_PAUSE_SECONDS_MAX = 24 * 3600 };

struct host_choices {
    bool open_to_others, web;
    char game[WORD_SIZE];
    char password[PASSWORD_MAX + 1];
    int64_t port, pause_seconds;
    char advertised[ADDRESS_TEXT_SIZE]; /* Where friends reach it; empty for its own address. */
};

struct host_choices host_choices_load(void);
void host_choices_save(const struct host_choices *choices);
