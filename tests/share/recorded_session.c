/* recorded_session.c - see recorded_session.h. */
#include "share/recorded_session.h"

#include "share/parts/hand.h"
#include "support/exercise.h"

static const double frame_length = 0.05;

/* From left to right, 100 pixels apart: a part, a button and a slider. */
static const char world_text[] =
    "#X3D V3.3 utf8\nPROFILE Full Viewpoint {} NavigationInfo { type \"WALK\" }"
    "DEF Far Viewpoint { position 0 0 10.5 } DEF Keys KeySensor {}"
    "DEF Near ProximitySensor { size 9 9 9 center 0 0 10 } DEF Clock TimeSensor {}"
    "Transform { translation -2 0 0 children Shape { geometry DEF B Box { size 1 1 1 } } }"
    "Group { children [ DEF Touch TouchSensor {} Shape { geometry USE B } ] }"
    "Transform { translation 2 0 0 children [ DEF Slide PlaneSensor {}"
    "  DEF Knob Transform { children Shape { geometry USE B } } ] } DEF Made Group {}"
    "DEF S Script { inputOnly SFTime go inputOnly SFString key inputOnly SFVec3f at"
    "  outputOnly MFNode made outputOnly SFBool bind url \"javascript: function go() {"
    "  made = Browser.createVrmlFromString('PROTO P [ exposedField SFVec3f t 0 9 0 ] {"
    "    Transform { translation IS t } } DEF A P {} DEF C P {} ROUTE A.t TO C.t"
    "    Inline {} PixelTexture { image 1 1 1 7 }');"
    "  bind = true; Browser.setDescription('made'); } function key() {} function at() {}\" }"
    "ROUTE Slide.translation_changed TO Knob.translation ROUTE Touch.touchTime TO S.go "
    "ROUTE Touch.touchTime TO Clock.startTime ROUTE S.made TO Made.children "
    "ROUTE S.bind TO Far.set_bind ROUTE Keys.keyPress TO S.key ROUTE Near.position_changed TO S.at";

void (*around_side)(int side, bool begins);

static void enter(const session_side *self, bool begins)
{
    if (around_side)
        around_side(self->offer.world_url ? HOST_SIDE : JOINER_SIDE, begins);
}

static void on_send(void *user, unsigned peer, bool reliable, wh_slice message)
{
    session_side *self = user;
    const uint8_t head[] = {reliable ? RECORD_RELIABLE : RECORD_UNRELIABLE, (uint8_t)message.length,
                            (uint8_t)(message.length >> 8)};
    if (peer != 0 || message.length > UINT16_MAX)
        return;
    enter(self, false);
    wh_buffer_add(&self->sent, head, sizeof head);
    wh_buffer_add(&self->sent, message.chars, message.length);
    enter(self, true);
}

static void on_hang_up(void *user, unsigned peer)
{
    ((session_side *)user)->has_hung_up |= peer == 0;
}

static void on_notice(void *user, const char *text)
{
    (void)user;
    if (strpbrk(text, "\n\033"))
        abort();
}

static bool offer_a_file(wh_offer *offer, const wh_world *world)
{
    static const char bytes[WH_BLOCK_BYTES + 9] = "two blocks";
    wh_slice file = {bytes, sizeof bytes};
    wh_content *content = wh_manifest_content(&offer->manifest, wh_hash_of(file), sizeof bytes);
    if (!content)
        return false;
    wh_buffer_add(&content->bytes, bytes, sizeof bytes);
    content->is_whole = true;
    offer->world_url = strdup(wh_world_origin_of(world).url);
    return offer->world_url && wh_manifest_add(&offer->manifest, wh_slice_of("/w"), content) &&
           wh_manifest_add(&offer->manifest, wh_slice_of("left out"), NULL);
}

static bool begin_side(session_side *self, int side)
{
    wh_share_options options = {"Name", -1, 1, true};
    if (side == HOST_SIDE) {
        if (!(self->host = wh_host_create(self->world, &options, &self->callbacks, 1e9)))
            return false;
        wh_host_offer(self->host, &self->offer);
        return wh_host_step(self->host, self->wall) == WHIRL_OK;
    }
    self->joiner = wh_joiner_create(self->world, &options, &self->callbacks);
    if (!self->joiner || !wh_joiner_use_download(self->joiner, &self->download) ||
        wh_joiner_step(self->joiner, self->wall) != WHIRL_OK)
        return false;
    wh_joiner_request_join(self->joiner, self->wall);
    return true;
}

bool session_side_open(session_side *self, int side)
{
    whirl_options options = confined_options();
    *self = (session_side){whirl_world_create(&options),
                           .callbacks = {on_send, on_hang_up, on_notice, self}, .wall = 100};
    self->download.limits = *wh_world_limits(self->world->core);
    if (whirl_world_load_memory(self->world, world_text, sizeof world_text - 1, "w.x3dv") !=
            WHIRL_OK ||
        (side == HOST_SIDE && !offer_a_file(&self->offer, self->world->core)))
        abort();
    enter(self, true);
    bool has_begun = begin_side(self, side);
    enter(self, false);
    return has_begun;
}

static void step(session_side *self, double seconds)
{
    float sound[WH_VOICE_FRAME];
    self->wall += seconds;
    if (self->host) {
        wh_host_step(self->host, self->wall);
        wh_host_send_blocks(self->host, self->wall);
    } else {
        wh_joiner_step(self->joiner, self->wall);
        wh_download_step(&self->download, &self->callbacks, self->wall);
    }
    wh_voices_mix(self->host ? wh_host_voices(self->host) : wh_joiner_voices(self->joiner), sound);
}

/* A kind from RECORD_KINDS up is the same for a second joiner, or a longer step. */
void session_side_play(session_side *self, wh_slice recording)
{
    enter(self, true);
    for (wh_wire wire = {.rest = recording}; wh_has_more(&wire);) {
        unsigned byte = wh_get_byte(&wire), kind = byte % RECORD_KINDS;
        unsigned other = byte / RECORD_KINDS % 2;
        if (kind == RECORD_STEP) {
            step(self, other ? 1 : frame_length);
            continue;
        }
        size_t length = wh_get_byte(&wire);
        length = wh_min_size(length | (size_t)wh_get_byte(&wire) << 8, wire.rest.length);
        wh_slice message = {wire.rest.chars, length};
        wire.rest = (wh_slice){message.chars + length, wire.rest.length - length};
        if (self->host)
            wh_host_receive(self->host, other, kind == RECORD_RELIABLE, message, self->wall);
        else
            wh_joiner_receive(self->joiner, kind == RECORD_RELIABLE, message, self->wall);
    }
    enter(self, false);
}

void session_side_close(session_side *self)
{
    enter(self, true);
    wh_host_destroy(self->host);
    wh_joiner_destroy(self->joiner);
    enter(self, false);
    wh_offer_free(&self->offer);
    wh_download_free(&self->download);
    whirl_world_destroy(self->world);
    wh_buffer_free(&self->sent);
}

static void talk(session_side *self, int frame)
{
    const wh_slice silence = {"\xF8\xFF\xFE", 3}; /* in Opus */
    const wh_parts *parts = self->host ? wh_host_parts(self->host) : wh_joiner_parts(self->joiner);
    wh_remark remark;
    wh_reason reason;
    bool is_ready = frame == 0   ? wh_remark_begin(&remark, "hello", &reason)
                    : frame == 1 ? wh_remark_begin(&remark, "here", &reason) &&
                                       wh_remark_pin(&remark, parts->node_ids, 200, 240)
                                 : wh_remark_unpin(&remark, 1, &reason);
    if (self->host) {
        (void)(is_ready && wh_host_say(self->host, &remark, &reason));
        wh_host_speak(self->host, (uint32_t)frame, silence);
    } else {
        (void)(is_ready && wh_joiner_say(self->joiner, &remark, &reason));
        wh_joiner_speak(self->joiner, (uint32_t)frame, silence);
    }
}

static void carry(session_side *self, wh_hand *hand, int frame)
{
    const wh_parts *parts = self->host ? wh_host_parts(self->host) : wh_joiner_parts(self->joiner);
    wh_reason reason;
    hand->turns = frame == 2;
    hand->holds = frame == 0 ? wh_hand_reach(hand, parts, WH_PICK_UP, 200, 240, &reason)
                             : wh_hand_move(hand, parts, 200, 240 + 5 * frame);
    if (frame == 3)
        hand->request.verb = WH_PUT_DOWN;
    if (hand->holds)
        hand->holds = self->host ? wh_host_move_part(self->host, &hand->request, &reason)
                                 : wh_joiner_move_part(self->joiner, &hand->request, &reason);
}

static void use_sensors(whirl_world *world, int frame)
{
    static const double across[] = {440, 440, 450, 460, 460, 320, 320, 320};
    whirl_world_pointer(world, across[frame], 240);
    whirl_world_button(world, (frame > 0 && frame < 4) || frame == 6);
    if (frame < 2)
        whirl_world_key(world, 'k', frame == 0);
}

static void act(session_side *self, wh_hand *hand, int frame)
{
    enum { TALK = 5, JOINER_CARRIES = 8, SENSORS = 12, HOST_CARRIES = 20, RETURN = 28 };
    int carries = self->host ? HOST_CARRIES : JOINER_CARRIES;
    enter(self, true);
    if (frame >= TALK && frame < TALK + 3)
        talk(self, frame - TALK);
    if (frame >= carries && frame < carries + 4)
        carry(self, hand, frame - carries);
    if (self->joiner && frame >= SENSORS && frame < SENSORS + 8)
        use_sensors(self->world, frame - SENSORS);
    if (self->joiner && frame == RETURN) {
        wh_joiner_interrupt(self->joiner);
        wh_joiner_request_join(self->joiner, self->wall);
    }
    enter(self, false);
}

void record_session(session_side sides[2], wh_buffer recordings[2])
{
    enum { FRAMES = 36, NEW_CONNECTION = 29 };
    wh_hand hands[2] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == NEW_CONNECTION)
            wh_host_lose(sides[HOST_SIDE].host, 0, "dropped");
        for (int side = HOST_SIDE; side >= JOINER_SIDE; side--) {
            wh_buffer *post = &sides[!side].sent;
            wh_put_byte(post, RECORD_STEP);
            wh_buffer_add(&recordings[side], post->chars, post->length);
            session_side_play(&sides[side], wh_buffer_slice(post));
            wh_buffer_clear(post);
            act(&sides[side], &hands[side], frame);
        }
    }
}
