/* A temporary folder that is the working directory for a group of tests, and files in it. */
#pragma once

/* A cmocka group's set-up and tear-down. */
int enter_scratch(void **fixture);
int leave_scratch(void **fixture);

void write_text(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);
