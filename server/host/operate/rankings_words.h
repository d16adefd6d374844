/* Reads the argument of `admin rankings`: parts of tables' names, and a format. */
#pragma once

#include "store/store.h"

/* Fails on a word that no table could have in its name. */
bool rankings_words_parse(const char *argument, struct ranking_export *wanted, struct failure *why);
