/* What a player brings from elsewhere: an invitation, a name's code, or a secrets file. */
#include <stdlib.h>

#include "fuzz.h"
#include "io/invitation.h"
#include "link/name_code.h"

/* Whatever is accepted must be written as a line that means the same. */
static void try_invitation(const char *text)
{
    struct invitation first, second;
    struct failure why;
    if (!invitation_parse(text, DEFAULT_PORT, &first, &why)) {
        fuzz_check_text(why.text);
        return;
    }
    fuzz_check_text(first.room);
    address_reach(&first.address);
    if (!first.key[0]) /* Every line that a program shows has one. */
        fingerprint_of_hash((const uint8_t[FINGERPRINT_SIZE]){0}, first.key);
    char line[INVITATION_SIZE];
    invitation_text(&first, line);
    if (!invitation_parse(line, 0, &second, &why))
        fuzz_fail(why.text);
    assert(strcmp(first.address.host, second.address.host) == 0);
    assert(first.address.port == second.address.port && strcmp(first.room, second.room) == 0);
    assert(invitation_key_matches(second.key, first.key));
}

static void try_name_code(const char *text)
{
    struct carried_name name;
    struct failure why;
    bool ok = name_code_parse(text, &name, &why);
    fuzz_check_text(ok ? name.secret.name : why.text);
    fuzz_check_text(ok ? name.address : "");
    assert(!ok || fingerprint_is_valid(name.key));
}

/* A fuzzer cannot guess a checksum, so the input is also put inside a code with the right one. */
static void try_inside_name_code(const char *text)
{
    struct carried_name name = {0};
    fingerprint_of_hash((const uint8_t[FINGERPRINT_SIZE]){0}, name.key);
    snprintf(name.secret.name, sizeof name.secret.name, "%.*s", (int)strcspn(text, "@"), text);
    snprintf(name.address, sizeof name.address, "%s",
             strchr(text, '@') ? strchr(text, '@') + 1 : "");
    char code[NAME_CODE_SIZE];
    name_code_text(&name, code);
    try_name_code(code);
}

static void try_secrets_file(struct slice contents)
{
    char path[PATH_SIZE];
    setenv("XDG_DATA_HOME", fuzz_folder(), 1);
    file_unlock(keyring_lock()); /* This makes the folder. */
    fuzz_write("terrarium/secrets/local-00", contents, path);
    struct keyring ring;
    struct failure why;
    if (!keyring_read_old("local-00", &ring, &why))
        fuzz_check_text(why.text);
    fuzz_check_text(ring.address);
    for (int i = 0; i < ring.count; i++)
        fuzz_check_text(ring.secrets[i].name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = slice_copy_text((struct slice){data, size});
    try_invitation(text);
    try_name_code(text);
    try_inside_name_code(text);
    if (strstr(text, "secret"))
        try_secrets_file((struct slice){data, size});
    free(text);
    return 0;
}
