/* Invitations as they are written, and as people paste them. */
#include "check.h"
#include "io/invitation.h"

#define START "k3J9vQ0mXb+7Lw/2sT8e"
#define FINGERPRINT "SHA256:" START "AAAAABBBBBCCCCCDDDDDEEE"
#define LINE "terrarium://example.org:80/the%20den#" START

static struct invitation parse(const char *text)
{
    struct invitation invitation;
    struct failure why;
    if (!invitation_parse(text, 9, &invitation, &why))
        fail_msg("%s: %s", text, why.text);
    return invitation;
}

static void assert_reads_as(const char *text, const char *expected)
{
    struct invitation invitation = parse(text);
    char line[INVITATION_SIZE];
    invitation_text(&invitation, line);
    assert_string_equal(line, expected);
}

TEST(however_it_was_pasted_it_is_the_same_invitation)
{
    static const char *const pastes[] = {
        LINE,
        "\u00a0 " LINE "\r\n",
        "'" LINE "'",
        "\u201c" LINE "\u201d",
        "<" LINE ">.",
        "`" LINE "`",
        "_" LINE "_",
        "[" LINE "](" LINE ")",
        "terrarium join " LINE,
        "Game #2 is at 8: " LINE " see you there!",
        "TERRARIUM://Example.ORG:80/the%20den/#" START,
        "example.org:80/the%20den#" START,
        "terrarium://example.org:80/the%20den#" FINGERPRINT,
        "terrarium://example.org:80/the%20den#sha256:" START,
        "terrarium://example.org:80/the%20den%23k3J9vQ0mXb%2B7Lw%2F2sT8e",
        "terrarium://exam\nple.org:80/the%2\r\n  0den#k3J9vQ0m Xb+7Lw/2sT8e",
    };
    for (size_t i = 0; i < COUNT_OF(pastes); i++) {
        assert_reads_as(pastes[i], LINE);
        assert_true(invitation_key_matches(parse(pastes[i]).key, FINGERPRINT));
    }
}

TEST(the_port_the_room_and_the_key_may_each_be_left_out)
{
    assert_reads_as("terrarium://[::1]#" START, "terrarium://[::1]:9/#" START);
    assert_reads_as("(terrarium://example.org/den), at 8", "terrarium://example.org:9/den");
    assert_reads_as(" terrarium join example.org:80", "terrarium://example.org:80/");
    assert_reads_as("", "terrarium://127.0.0.1:9/");
}

TEST(any_room_name_comes_back_whole)
{
    static const char *const rooms[] = {"a/b#c", "100%", "%41", "Zoë's $HOME", "部屋", "wait..."};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        struct invitation invitation = {{"example.org", 80}, .key = FINGERPRINT};
        text_copy(invitation.room, sizeof invitation.room, rooms[i]);
        char line[INVITATION_SIZE];
        invitation_text(&invitation, line);
        assert_null(strpbrk(line, " '$"));
        assert_string_equal(parse(line).room, rooms[i]);
    }
}

TEST(the_longest_ipv4_address_and_plain_room_name_fit_in_80_columns)
{
    struct invitation invitation = {{"192.168.100.200", 65535}, .key = FINGERPRINT};
    memset(invitation.room, 'x', NAME_COLUMNS);
    char line[INVITATION_SIZE];
    invitation_text(&invitation, line);
    assert_in_range(strlen(line), 70, 80);
}

TEST(every_character_that_was_given_of_the_key_must_match)
{
    assert_false(invitation_key_matches(parse("h#k3J9vQ0mXb+7Lw/2sT8E").key, FINGERPRINT));
    assert_false(invitation_key_matches(parse("h#" START "AAAAB").key, FINGERPRINT));
    assert_false(invitation_key_matches(parse("h").key, FINGERPRINT));
}

TEST(a_damaged_invitation_says_what_is_wrong)
{
    static char too_long[INVITATION_PASTE_MAX + 2];
    memset(too_long, ' ', sizeof too_long - 1);
    const char *const cases[][2] = {
        {"terrarium://example.org/main#k3J9vQ0m", "cut short: the key after its # has 8 of 20"},
        {"terrarium://example.org/main#", "has 0 of 20"},
        {"terrarium:///main#" START, "names no host"},
        {"terrarium://example.org:http/main#" START, "the port must be"},
        {"terrarium://example.org/ma in#" START, "write %20"},
        {"terrarium://example.org/a%1B[2J#" START, "the invitation's room"},
        {too_long, "at most 4096 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct invitation invitation;
        struct failure why;
        assert_false(invitation_parse(cases[i][0], 9, &invitation, &why));
        assert_contains(why.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_it_was_pasted_it_is_the_same_invitation),
        cmocka_unit_test(the_port_the_room_and_the_key_may_each_be_left_out),
        cmocka_unit_test(any_room_name_comes_back_whole),
        cmocka_unit_test(the_longest_ipv4_address_and_plain_room_name_fit_in_80_columns),
        cmocka_unit_test(every_character_that_was_given_of_the_key_must_match),
        cmocka_unit_test(a_damaged_invitation_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
