#include "app/store/pins.h"
#include "desktop/scratch.h"
#include "support/check.h"

#define FILE_NAME "known-servers.txt"

static const Endpoint ARENA = {"arena.example.org", DEFAULT_PORT, ""};

static Pins pins;
static KeyFile file;
static Error error;

static bool load(void) {
    pins_free(&pins);
    key_file_free(&file);
    file = key_file_create(&PINS_FORMAT, &pins, scratch_path("").text);
    return key_file_load(&file, &error);
}

static int last_byte(Endpoint server) {
    const PublicKey *key = pins_find(&pins, &server);
    return key ? key->bytes[KEY_SIZE - 1] : -1;
}

TEST(the_first_version_reads) {
    scratch_copy_fixture("known-servers-1.txt", FILE_NAME);
    assert_true(load());
    assert_int_equal(last_byte(ARENA), 0x1F);
    assert_int_equal(last_byte((Endpoint){"192.0.2.7", 7421, ""}), 0);
}

TEST(a_pin_is_for_one_host_and_port_however_spelt) {
    scratch_copy_fixture("known-servers-1.txt", FILE_NAME);
    assert_true(load());
    assert_int_equal(last_byte((Endpoint){"Arena.Example.ORG.", DEFAULT_PORT, ""}), 0x1F);
    assert_int_equal(last_byte((Endpoint){"arena.example.org", DEFAULT_PORT + 1, ""}), -1);
    assert_int_equal(last_byte((Endpoint){"example.org", DEFAULT_PORT, ""}), -1);
}

TEST(a_new_key_replaces_the_old_and_the_rest_stay) {
    scratch_write(FILE_NAME, "expiry = never\n");
    assert_true(load());
    for (uint8_t i = 1; i <= 40; i++) {
        PublicKey key = {.bytes[KEY_SIZE - 1] = i};
        assert_true(pins_set(&pins, &(Endpoint){"other", i, ""}, &key) &&
                    pins_set(&pins, &ARENA, &key));
    }
    assert_true(key_file_save(&file, &error));
    assert_true(load());
    assert_int_equal(pins.count, 41);
    assert_int_equal(last_byte(ARENA), 40);
    assert_int_equal(last_byte((Endpoint){"other", 3, ""}), 3);
    assert_contains(scratch_read(FILE_NAME), "expiry = never\n");
}

TEST(one_damaged_line_does_not_unpin_the_others) {
    scratch_copy_fixture("known-servers-1.txt", FILE_NAME);
    char damaged[1024];
    snprintf(damaged, sizeof damaged, "cut:7420 = 00ff\n%.900s", scratch_read(FILE_NAME));
    scratch_write(FILE_NAME, damaged);
    assert_false(load());
    assert_contains(error.text, "known-servers.txt:1: cut:7420: ");
    assert_string_equal(scratch_read(FILE_NAME ".damaged-1"), damaged);
    assert_true(load());
    assert_int_equal(last_byte(ARENA), 0x1F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_first_version_reads),
        IN_SCRATCH(a_pin_is_for_one_host_and_port_however_spelt),
        IN_SCRATCH(a_new_key_replaces_the_old_and_the_rest_stay),
        IN_SCRATCH(one_damaged_line_does_not_unpin_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
