/* The database's tables, as the steps that made them. docs/formats.md explains each column. */
#pragma once

#include "store/database.h"

/* Whether this version can use the database, which it only reads. If not, either the database
 * has an error or `why` follows its path: "is from a newer...". `current`: it needs no migration.
 */
bool migrations_check(struct database *database, bool *current, struct failure *why);

/* Applies the steps that the database lacks, inside the caller's transaction. */
void migrations_apply(struct database *database);
