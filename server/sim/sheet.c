#include "sim/sheet.h"

#include <errno.h>
#include <fcntl.h>

static bool fail(const struct sheet *sheet, struct failure *why)
{
    return failure_set(why, "cannot write %s: %s", sheet->path, strerror(errno));
}

bool sheet_open(struct sheet *sheet, const char *path, struct failure *why)
{
    *sheet = (struct sheet){.path = path};
    if (!path)
        return true;
    sheet->file = fopen(path, "w");
    if (!sheet->file)
        return fail(sheet, why);
    fcntl(fileno(sheet->file), F_SETFD, FD_CLOEXEC); /* Bots have no business with it. */
    return true;
}

bool sheet_write(struct sheet *sheet, struct failure *why)
{
    size_t size = sheet->rows.size;
    sheet->rows.size = 0;
    if (!sheet->file || size == 0)
        return true;
    return fwrite(sheet->rows.data, 1, size, sheet->file) == size || fail(sheet, why);
}

bool sheet_close(struct sheet *sheet, struct failure *why)
{
    bytes_free(&sheet->rows);
    return !sheet->file || fclose(sheet->file) == 0 || fail(sheet, why);
}
