/* Addresses as people type them. */
#include "check.h"
#include "io/address.h"

TEST(each_way_of_writing_an_address_is_read)
{
    static const char *const cases[][2] = {
        {"", "127.0.0.1:9"}, {":80", "127.0.0.1:80"},  {"\u00a0Example.ORG ", "example.org:9"},
        {"::1", "[::1]:9"},  {"[::1]:80", "[::1]:80"}, {"0", "0:9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        char text[ADDRESS_TEXT_SIZE];
        assert_true(address_parse(cases[i][0], 9, &address, NULL));
        address_text(&address, text);
        assert_string_equal(text, cases[i][1]);
    }
}

TEST(a_mistake_says_what_would_be_right)
{
    static const char *const cases[][2] = {
        {"7412", "for that port on this machine, use :7412"},
        {"example.org/main", "use HOST, HOST:PORT or [V6]:PORT"},
        {"example.org:70000", "the port must be a whole number from 0 to 65535"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        struct failure why;
        assert_false(address_parse(cases[i][0], 9, &address, &why));
        assert_contains(why.text, cases[i][1]);
    }
}

TEST(an_address_tells_who_can_reach_it)
{
    static const char *const hosts[][10] = {
        [REACH_MACHINE] = {"127.0.0.2", "::1", "localhost"},
        [REACH_NETWORK] = {"10.1.2.3", "172.31.0.1", "192.168.1.5", "169.254.0.1", "100.64.0.1",
                           "fd00::1", "fe80::1%lo", "laptop", "laptop.local"},
        [REACH_ANYWHERE] = {"172.32.0.1", "192.169.1.5", "100.128.0.1", "2001:db8::1",
                            "example.org"},
    };
    for (enum reach reach = REACH_MACHINE; reach <= REACH_ANYWHERE; reach++) {
        for (const char *const *host = hosts[reach]; *host; host++) {
            struct address address;
            assert_true(address_parse(*host, 9, &address, NULL));
            assert_int_equal(address_reach(&address), reach);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_writing_an_address_is_read),
        cmocka_unit_test(a_mistake_says_what_would_be_right),
        cmocka_unit_test(an_address_tells_who_can_reach_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
