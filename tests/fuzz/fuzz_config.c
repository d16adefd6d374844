/* The server's configuration file. */
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "host/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The key `map` names a file. With no slash, that file is inside the scratch folder. */
    if (memchr(data, '/', size))
        return -1;
    char path[PATH_SIZE];
    char *previous = getcwd(NULL, 0);
    fuzz_write("server.conf", (struct slice){data, size}, path);
    if (!previous || chdir(fuzz_folder()) != 0)
        abort();

    struct config config;
    struct failure why;
    log_set_level(LOG_ERROR);
    config_defaults(&config);
    if (!config_read(&config, "server.conf", NULL, &why)) {
        assert(strstr(why.text, "server.conf"));
        fuzz_check_text(why.text);
    } else if (!config_finish(&config, &why)) {
        fuzz_check_text(why.text);
    }
    config_free(&config);
    if (chdir(previous) != 0)
        abort();
    free(previous);
    return 0;
}
