#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool blame(struct failure *why, const char *verb, const char *path)
{
    int cause = errno;
    failure_set(why, "cannot %s %s: %s", verb, path, strerror(cause));
    errno = cause;
    return false;
}

bool file_read(const char *path, size_t max_size, struct bytes *contents, struct failure *why)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return blame(why, "read", path);
    uint8_t block[BUFSIZ];
    size_t total = 0;
    for (size_t got; total <= max_size && (got = fread(block, 1, sizeof block, file)) > 0;) {
        bytes_append(contents, block, got);
        total += got;
    }
    bool ok = !ferror(file) || blame(why, "read", path);
    if (total > max_size)
        ok = failure_set(why, "%s is too large: the limit is %zu bytes", path, max_size);
    fclose(file);
    return ok;
}

static bool write_all(int file, struct slice contents)
{
    while (contents.size > 0) {
        ssize_t written = write(file, contents.data, contents.size);
        if (written < 0)
            return false;
        contents = slice_after(contents, (size_t)written);
    }
    return fsync(file) == 0;
}

/* Writes beside `path`, then has `publish` (rename or link) give the finished file its name. */
static bool write_then(int (*publish)(const char *, const char *), const char *path,
                       struct slice contents, mode_t mode, struct failure *why)
{
    static atomic_uint drafts_made;
    struct bytes name = {0};
    bytes_printf(&name, "%s.%ld-%u.tmp", path, (long)getpid(), drafts_made++);
    const char *draft = bytes_text(&name);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool ok = (file >= 0 && write_all(file, contents) && publish(draft, path) == 0) ||
              blame(why, "write", path);
    int cause = errno;
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    bytes_free(&name);
    errno = cause;
    return ok;
}

bool file_replace(const char *path, struct slice contents, mode_t mode, struct failure *why)
{
    char *target = realpath(path, NULL);
    struct stat old;
    if (target && stat(target, &old) == 0)
        mode = old.st_mode & ACCESSPERMS;
    bool ok = write_then(rename, target ? target : path, contents, mode, why);
    free(target);
    return ok;
}

bool file_create(const char *path, struct slice contents, mode_t mode, struct failure *why)
{
    return write_then(link, path, contents, mode, why);
}

bool file_make_directory(const char *path, struct failure *why)
{
    char *partial = memory_copy_text(path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(partial, S_IRWXU); /* A parent that cannot be made fails the last step below. */
        *slash = '/';
    }
    free(partial);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST || blame(why, "create", path);
}

bool file_user_directory(enum user_directory which, char path[PATH_SIZE], struct failure *why)
{
    static const struct {
        const char *variable, *under_home;
    } bases[] = {
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config/terrarium"},
        [USER_DATA] = {"XDG_DATA_HOME", ".local/share/terrarium"},
        [USER_STATE] = {"XDG_STATE_HOME", ".local/state/terrarium"},
    };
    const char *base = getenv(bases[which].variable);
    if (base && base[0] == '/')
        return file_join(path, base, "terrarium", why);
    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        if (!user)
            return failure_set(why, "neither HOME nor %s is set", bases[which].variable);
        home = user->pw_dir;
    }
    return file_join(path, home, bases[which].under_home, why);
}

bool file_join(char path[PATH_SIZE], const char *directory, const char *name, struct failure *why)
{
    return snprintf(path, PATH_SIZE, "%s/%s", directory, name) < PATH_SIZE ||
           failure_set(why, "a path can be at most %d bytes long", PATH_SIZE - 1);
}
