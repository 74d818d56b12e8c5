/* Downloads and dropped connections through a poor network, with the real commands; and a joiner's
 * guards on the files that it is sent. */
#include <sys/time.h>
#include <unistd.h>

#include "io/output.h"
#include "platform/file.h"
#include "share/files/cache.h"
#include "share/files/download.h"
#include "share/files/upload.h"
#include "share/process.h"
#include "share/relay.h"
#include "support/support.h"

static void use_cache(const char *name)
{
    wh_buffer folder = {0};
    wh_buffer_printf(&folder, "%s.cache", scratch_file(name, ""));
    setenv("XDG_CACHE_HOME", folder.chars, 1);
    wh_buffer_free(&folder);
}

TEST(a_joiner_downloads_through_a_poor_network_and_comes_back_after_a_drop)
{
    enum { PADDING = 600000 };
    wh_buffer text = {0};
    uint64_t random = 1;
    assert_true(wh_read_file(source_path("worlds/table.wrl"), &text, &(wh_reason){""}));
    while (text.length < PADDING)
        wh_buffer_printf(&text, "# %u\n", next_random(&random));
    char world[1024];
    snprintf(world, sizeof world, "%s", scratch_file("padded.wrl", text.chars));
    wh_buffer_free(&text);
    use_cache("drop");
    process host = start(
        "Host", NULL, world,
        "click Add\nsay before\nawait Slide.isActive TRUE\nsay held\nwait 2\nclick Add\nsay "
        "meanwhile\n"
        "await Slide.isActive FALSE\nawait-chat \"Guest: unheard\"\nawait-people 2\nsay released\n"
        "await Count.string \"3\"\nawait-chat bye\n");
    wh_invitation invitation = invitation_of(&host);
    relay *poor = relay_open(invitation.port, 3, false);
    invitation.port = relay_port(poor);
    process guest = join(
        "Guest", invitation, NULL,
        "await Count.string \"1\"\npointer Ball\npress\nstep\nawait-people 1\nsay "
        "unheard\nawait-chat released\n"
        "await Pegs.children [ Peg { at 0 0 0 } Peg { at 0.5 0 0 } ]\nrelease\nstep\nclick Add\n"
        "await Count.string \"3\"\nsay bye\nawait-people 1\n");
    await_output(&host, "Host: held");
    uint64_t downloaded = relay_bytes_answered(poor);
    assert_true(downloaded > PADDING);
    relay_cut(poor, true);
    await_output(&guest, "The connection to the host is lost; trying again");
    relay_cut(poor, false);
    finish(&host, 0);
    finish(&guest, 0);
    assert_true(relay_bytes_answered(poor) - downloaded < PADDING / 2);
    await_output(&host, "Guest is back");
    await_output(&guest, "Back with the host");
    assert_int_equal(count_output(&guest, "Host: before"), 1);
    assert_int_equal(count_output(&guest, "Host: meanwhile"), 1);
    assert_int_equal(count_output(&host, "Guest: unheard"), 1);
    relay_close(poor);
}

static void keep_request(void *user, unsigned peer, bool reliable, wh_slice message)
{
    (void)peer, (void)reliable;
    wh_buffer_clear(user);
    wh_buffer_add(user, message.chars + 1, message.length - 1);
}

static wh_content *add_file(wh_manifest *manifest, const char *name, const char *text)
{
    wh_content *content =
        wh_manifest_content(manifest, wh_hash_of(wh_slice_of(text)), (uint32_t)strlen(text));
    wh_buffer_add_text(&content->bytes, text);
    assert_true(wh_manifest_add(manifest, wh_slice_of(name), content));
    return content;
}

TEST(a_file_that_is_not_what_was_offered_is_refused_and_not_cached)
{
    wh_manifest manifest = {0}, other = {0};
    wh_download download = {.limits = wh_limits_from(NULL)};
    wh_upload upload = {0};
    wh_buffer request = {0}, answer = {0};
    wh_share_callbacks callbacks = {.send = keep_request, .user = &request};
    use_cache("forged");
    add_file(&other, "/other.wrl", "another file");
    add_file(&manifest, "/../../w.wrl", "as offered")->bytes.chars[0] = 'A';
    wh_put_count(&answer, 0);
    wh_put_manifest(&answer, &manifest, 0);
    wh_download_take(&download, WH_MANIFEST, &(wh_wire){.rest = wh_buffer_slice(&answer)},
                     &callbacks, 1);
    wh_download_step(&download, &callbacks, 1);
    wh_upload_take(&upload, &other, &(wh_wire){.rest = wh_buffer_slice(&request)});
    assert_int_equal(upload.blocks, 0);
    wh_upload_take(&upload, &manifest, &(wh_wire){.rest = wh_buffer_slice(&request)});
    assert_int_equal(upload.blocks, 1);
    wh_buffer_clear(&answer);
    wh_upload_put_block(&upload, &manifest, &answer);
    wh_download_take(&download, WH_FILE_BLOCK, &(wh_wire){.rest = wh_buffer_slice(&answer)},
                     &callbacks, 1);
    assert_contains(download.failure.text, "does not match its hash");
    assert_false(wh_file_exists(getenv("XDG_CACHE_HOME")));
    wh_download_free(&download);
    wh_upload_free(&upload);
    wh_manifest_free(&manifest);
    wh_manifest_free(&other);
    wh_buffer_free(&request);
    wh_buffer_free(&answer);
}

static bool is_cached(const wh_content *content)
{
    wh_content copy = {.hash = content->hash, .size = content->size};
    bool found = wh_cache_read(&copy);
    wh_buffer_free(&copy.bytes);
    return found;
}

TEST(the_cache_drops_what_was_used_longest_ago)
{
    static const char *const texts[] = {"file 0", "file 1", "file 2"};
    wh_manifest manifest = {0};
    use_cache("trimmed");
    for (size_t i = 0; i < WH_COUNT(texts); i++) {
        const wh_content *content = add_file(&manifest, texts[i], texts[i]);
        assert_true(wh_cache_write(content, &(wh_reason){""}));
        wh_buffer path = {0};
        wh_buffer_printf(&path, "%s/whirl/", getenv("XDG_CACHE_HOME"));
        for (int j = 0; j < WH_HASH_BYTES; j++)
            wh_buffer_printf(&path, "%02x", content->hash.bytes[j]);
        struct timeval date = {.tv_sec = 1000 * (time_t)(i + 1)};
        assert_int_equal(utimes(path.chars, (struct timeval[]){date, date}), 0);
        wh_buffer_free(&path);
    }
    assert_true(is_cached(wh_content_at(&manifest, 0)));
    wh_cache_trim(12);
    assert_true(is_cached(wh_content_at(&manifest, 0)));
    assert_false(is_cached(wh_content_at(&manifest, 1)));
    assert_true(is_cached(wh_content_at(&manifest, 2)));
    wh_manifest_free(&manifest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_downloads_through_a_poor_network_and_comes_back_after_a_drop),
        cmocka_unit_test(a_file_that_is_not_what_was_offered_is_refused_and_not_cached),
        cmocka_unit_test(the_cache_drops_what_was_used_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
