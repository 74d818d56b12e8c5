/* shortcuts_test.c - the viewer keeps no more keys from a world's sensors than release 1.0.0 did.
 */
#include "support/support.h"

#include "viewer/actions.h"

static bool was_the_viewers(uint32_t key, unsigned modifiers)
{
    bool is_character = key < 0x80;
    if (modifiers == WH_WITH_CONTROL)
        return is_character && strchr("orqw", (int)key);
    if (modifiers == WH_WITH_ALT)
        return key == WHIRL_KEY_LEFT || key == WHIRL_KEY_RIGHT;
    return (is_character && strchr("mf .xhukvicto?\b", (int)key)) || key == WH_KEY_ESCAPE ||
           key == WHIRL_KEY_HOME || key == WHIRL_KEY_PAGE_UP || key == WHIRL_KEY_PAGE_DOWN ||
           key == WH_KEY_F(1) || key == WH_KEY_F(5) || key == WH_KEY_F(11) || key == WH_KEY_F(12);
}

TEST(every_newer_key_reaches_the_sensors_too)
{
    for (size_t i = 0; i < wh_shortcut_count; i++) {
        const wh_shortcut *row = &wh_shortcuts[i];
        if (row->key && !row->yields_key && !was_the_viewers(row->key, row->modifiers))
            fail_msg("row %zu (%s) keeps its key from the world", i, row->label ? row->label : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_newer_key_reaches_the_sensors_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
