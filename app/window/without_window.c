/* without_window.c - takes the place of all that calls SDL, in a build without it. Neither a window
 * nor a device can be opened, so the other calls never get one. */
#include "window/audio_queue.h"
#include "window/microphone.h"
#include "window/window.h"

wh_window *wh_window_open(const wh_window_options *options, wh_reason *reason)
{
    (void)options;
    wh_fail(reason, "whirl was built without the window, which needs SDL 2. " WH_WITHOUT_A_WINDOW);
    return NULL;
}

bool wh_microphone_start(wh_microphone *microphone, wh_reason *reason)
{
    (void)microphone;
    return wh_fail(reason, "whirl was built without SDL 2");
}

bool wh_microphone_start_at(wh_microphone *microphone, int rate, wh_reason *reason)
{
    (void)rate;
    return wh_microphone_start(microphone, reason);
}

void wh_window_close(wh_window *window)
{
    (void)window;
}

void wh_window_wait(double seconds)
{
    (void)seconds;
}

void wh_window_wake(void)
{
}

bool wh_window_poll(wh_window *window, wh_gui_event *event)
{
    (void)window, (void)event;
    return false;
}

wh_window_state wh_window_state_of(const wh_window *window)
{
    (void)window;
    return (wh_window_state){0};
}

void wh_window_present(wh_window *window)
{
    (void)window;
}

void wh_window_set_title(wh_window *window, const char *title)
{
    (void)window, (void)title;
}

void wh_window_set_cursor(wh_window *window, wh_cursor cursor)
{
    (void)window, (void)cursor;
}

bool wh_window_is_full_screen(const wh_window *window)
{
    (void)window;
    return false;
}

void wh_window_set_full_screen(wh_window *window, bool on)
{
    (void)window, (void)on;
}

void wh_window_copy_text(const char *text)
{
    (void)text;
}

void wh_window_place_caret(wh_window *window, double x, double y, double height)
{
    (void)window, (void)x, (void)y, (void)height;
}

void wh_window_end_composition(wh_window *window)
{
    (void)window;
}

uint32_t wh_audio_queue_open(uint16_t buffered_pairs)
{
    (void)buffered_pairs;
    return 0;
}

void wh_audio_queue_close(uint32_t device)
{
    (void)device;
}

bool wh_audio_queue_add(uint32_t device, const float *samples, size_t pairs)
{
    (void)device, (void)samples, (void)pairs;
    return false;
}

double wh_audio_queue_seconds(uint32_t device)
{
    (void)device;
    return 0;
}

void wh_audio_queue_clear(uint32_t device)
{
    (void)device;
}

bool wh_microphone_listen(wh_microphone *microphone)
{
    (void)microphone;
    return false;
}

wh_samples wh_microphone_stop(wh_microphone *microphone)
{
    (void)microphone;
    return (wh_samples){0};
}
