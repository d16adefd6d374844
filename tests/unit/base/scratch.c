#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "check.h"

static char folder[] = "/tmp/terrarium-test-XXXXXX";

int enter_scratch(void **fixture)
{
    (void)fixture;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int leave_scratch(void **fixture)
{
    (void)fixture;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_text(const char *path, const char *text)
{
    assert_true(file_replace(path, slice_of_text(text), 0644, NULL));
}

void assert_file_holds(const char *path, const char *text)
{
    struct bytes contents = {0};
    assert_true(file_read(path, 1000, &contents, NULL));
    assert_string_equal(bytes_text(&contents), text);
    bytes_free(&contents);
}
