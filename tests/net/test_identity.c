#include "base/os/file.h"
#include "base/os/os.h"
#include "net/secret.h"
#include "net/secure/identity.h"
#include "support/check.h"

#define SECRET "404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f"
#define PUBLIC "79a631eede1bf9c98f12032cdeadd0e7a079398fc786b88cc846ec89af85a51a"
#define FIXTURE TESTS_DIR "/net/identity-v1.txt"
#define SCRATCH "identity-under-test.txt"

static bool load_text(const char *text, Identity *identity, Error *error) {
    require(os_write_file_atomically(SCRATCH, text, strlen(text), error));
    bool ok = identity_load(identity, SCRATCH, error);
    require(os_remove_file(SCRATCH, &(Error){0}));
    return ok;
}

TEST(a_version_1_file_loads_and_is_saved_the_same) {
    Identity identity;
    Error error;
    require(identity_load(&identity, FIXTURE, &error));
    assert_string_equal(public_key_text(&identity.public_key).text, PUBLIC);

    require(identity_save(&identity, SCRATCH, &error));
    char *saved = file_read_text(SCRATCH, 1024, &error);
    char *fixture = file_read_text(FIXTURE, 1024, &error);
    assert_string_equal(saved, fixture);
    free(saved);
    free(fixture);
    assert_true(os_remove_file(SCRATCH, &error));
}

TEST(a_pasted_file_loads) {
    static const char *const FORMS[] = {
        "ringout-identity 1 secret-key " SECRET " public-key " PUBLIC,
        "\xEF\xBB\xBF# arena one\r\n\r\n  ringout-identity\t1\r\n  secret-key\r\n" SECRET
        " # keep\r\n  public-key " PUBLIC "\r\n\r\n",
    };
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        Identity identity;
        require(load_text(FORMS[i], &identity, &(Error){0}));
        assert_string_equal(public_key_text(&identity.public_key).text, PUBLIC);
    }
}

TEST(a_bad_file_names_line_and_cause_but_never_the_secret) {
    static const char *const CASES[][2] = {
        {"", "not an identity file"},
        {SECRET, ":1: not an identity file"},
        {"ringout-identity 2\nsecret-key " SECRET, ":1: this identity file has version 2"},
        {"ringout-identity 1\n" SECRET, ":2: expected \"secret-key\""},
        {"ringout-identity 1\nsecret-key " SECRET "0", ":2: secret-key must be 64"},
        {"ringout-identity 1\nsecret-key " SECRET "\npublic-key " SECRET,
         ":3: public-key does not"},
        {"ringout-identity 1\nsecret-key " SECRET "\npublic-key " PUBLIC "\nmore",
         ":4: unexpected"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Error error;
        assert_false(load_text(CASES[i][0], &(Identity){0}, &error));
        assert_contains(error.text, SCRATCH);
        assert_contains(error.text, CASES[i][1]);
        assert_null(strstr(error.text, "404142"));
    }
}

TEST(new_keys_differ_and_survive_as_text) {
    Identity a;
    Identity b;
    identity_generate(&a);
    identity_generate(&b);
    assert_false(secret_equal(&a.public_key, &b.public_key, sizeof a.public_key));

    KeyText text = public_key_text(&a.public_key);
    assert_true(public_key_parse(&b.public_key, text.text));
    assert_true(secret_equal(&a.public_key, &b.public_key, sizeof a.public_key));
    text.text[10] = 'g';
    assert_false(public_key_parse(&b.public_key, text.text));
    assert_false(public_key_parse(&b.public_key, "79a6"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_file_loads_and_is_saved_the_same),
        cmocka_unit_test(a_pasted_file_loads),
        cmocka_unit_test(a_bad_file_names_line_and_cause_but_never_the_secret),
        cmocka_unit_test(new_keys_differ_and_survive_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
