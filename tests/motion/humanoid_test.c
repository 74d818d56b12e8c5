/* humanoid_test.c - seeded skeletons of any naming, roll, rest pose, unit and up axis. */
#include <stdio.h>

#include "motion/rig/mirror.h"
#include "support/support.h"

enum { MOST = 128, FRAMES = 24, SEEDS = 90 };

/* Collarbone, shoulder, elbow, wrist, hip, knee, ankle and toes; then the two sides. */
static const char *const schemes[][10] = {
    {"", "", "", "", "", "", "", "", "", ""},
    {"shoulder.#", "upper_arm.#", "forearm.#", "hand.#", "thigh.#", "shin.#", "foot.#", "toe.#",
     "L", "R"},
    {"J_Bip_#_Shoulder", "J_Bip_#_UpperArm", "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg",
     "J_Bip_#_LowerLeg", "J_Bip_#_Foot", "J_Bip_#_ToeBase", "L", "R"},
    {"#_collar", "#_shoulder", "#_elbow", "#_wrist", "#_hip", "#_knee", "#_ankle", "#_foot", "left",
     "right"},
    {"clavicle_#", "upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#", "ball_#",
     "l", "r"},
    {"#Shoulder", "#Arm", "#ForeArm", "#Hand", "#UpLeg", "#Leg", "#Foot", "#ToeBase", "Left",
     "Right"},
    {"#Collar", "#ShldrBend", "#ForearmBend", "#Hand", "#ThighBend", "#Shin", "#Foot", "#Toe", "l",
     "r"},
    {"CC_Base_#_Clavicle", "CC_Base_#_Upperarm", "CC_Base_#_Forearm", "CC_Base_#_Hand",
     "CC_Base_#_Thigh", "CC_Base_#_Calf", "CC_Base_#_Foot", "CC_Base_#_ToeBase", "L", "R"},
    {"#肩", "#腕", "#ひじ", "#手首", "#足", "#ひざ", "#足首", "#つま先", "左", "右"},
};

typedef struct {
    wh_bone bones[MOST];
    char names[MOST][40];
    wh_quat rolls[MOST], upright;
    wh_skeleton skeleton;
    int parts[WH_BODY_SIDES][8], knuckles[WH_BODY_SIDES][WH_FINGERS], hips, head;
    double unit;
    uint32_t state;
} figure;

static double between(figure *self, double low, double high)
{
    self->state = self->state * 1664525U + 1013904223U;
    return low + (high - low) * (self->state >> 8) / (1 << 24);
}

static bool maybe(figure *self)
{
    return between(self, 0, 1) < 0.5;
}

static int add(figure *self, int parent, wh_vec3 step)
{
    int i = self->skeleton.count++;
    wh_vec3 axis = {between(self, -1, 1), between(self, -1, 1), between(self, -1, 1)};
    self->rolls[i] = wh_quat_about(axis, between(self, 0, 3));
    wh_quat inward = parent < 0 ? WH_NO_TURN : wh_quat_inverse(self->rolls[parent]);
    snprintf(self->names[i], sizeof self->names[i], "joint%d", i);
    self->bones[i] = (wh_bone){.name = self->names[i],
                               .parent = parent,
                               .rest = WH_UNMOVED,
                               .turns = true,
                               .slides = true};
    self->bones[i].rest.translation =
        wh_rotate(inward, wh_rotate(self->upright, wh_scale(step, self->unit)));
    self->bones[i].rest.rotation = wh_quat_mul(inward, self->rolls[i]);
    return i;
}

static int add_chain(figure *self, int parent, wh_vec3 whole, int count)
{
    for (int i = 0; i < count; i++)
        parent = add(self, parent, wh_scale(whole, 1.0 / count));
    return parent;
}

static void add_arms(figure *self, int chest)
{
    double droop = maybe(self) ? 0 : between(self, 0.5, 1.4), length = between(self, 0.25, 0.31);
    bool collars = maybe(self), fingers = maybe(self);
    int segments = 1 + maybe(self);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        double x = side ? -1 : 1;
        wh_vec3 out = {x * cos(droop), -sin(droop), 0};
        int *own = self->parts[side];
        own[0] = collars ? add(self, chest, (wh_vec3){0.04 * x, 0.1, 0}) : -1;
        own[1] = collars ? add(self, own[0], (wh_vec3){0.14 * x, 0, 0})
                         : add(self, chest, (wh_vec3){0.18 * x, 0.1, 0});
        own[2] = add_chain(self, own[1], wh_scale(out, length), segments);
        own[3] = add_chain(self, own[2], wh_scale(out, 0.9 * length), segments);
        for (int i = WH_FINGERS; i-- > 0;) {
            wh_vec3 base = wh_add(wh_scale(out, i ? 0.09 : 0.025),
                                  (wh_vec3){0, 0, i ? 0.05 - 0.02 * i : 0.03});
            self->knuckles[side][i] = fingers ? add(self, own[3], base) : -1;
            if (fingers)
                add_chain(self, self->knuckles[side][i], wh_scale(out, 0.06), 2);
        }
    }
}

static void add_legs(figure *self)
{
    double thigh = between(self, 0.33, 0.47), shin = thigh * between(self, 0.85, 1.1);
    bool side_bones = maybe(self), skirt = maybe(self);
    int segments = 1 + maybe(self);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        double x = side ? -1 : 1;
        int *own = self->parts[side];
        own[4] = add(self, side_bones ? add(self, self->hips, (wh_vec3){0, 0, 0}) : self->hips,
                     (wh_vec3){0.1 * x, -0.05, 0});
        own[5] = add_chain(self, own[4], (wh_vec3){0, -thigh, 0}, segments);
        own[6] = add(self, own[5], (wh_vec3){0, -shin, 0});
        own[7] = add(self, own[6], (wh_vec3){0, -0.05, 0.13});
        if (skirt)
            add_chain(self, add(self, self->hips, (wh_vec3){0.15 * x, 0, 0}),
                      (wh_vec3){0.1 * x, -0.4, 0}, 3);
    }
}

static void make_figure(figure *self, uint32_t seed)
{
    *self = (figure){.skeleton = {self->bones, 0, WH_IDENTITY}, .state = seed * 2654435761U};
    self->unit = maybe(self) ? 1 : 100;
    self->upright = wh_quat_about((wh_vec3){1, 0, 0}, maybe(self) ? 0 : WH_PI / 2);
    self->hips = add(self, add(self, -1, (wh_vec3){0, 0, 0}), (wh_vec3){0, 0.95, 0});
    int chest = add_chain(self, self->hips, (wh_vec3){0, 0.35, 0}, (int)between(self, 1, 6));
    self->head = add(self, add(self, chest, (wh_vec3){0, 0.15, 0}), (wh_vec3){0, 0.1, 0});
    for (int braid = maybe(self) ? -1 : 2; braid < 2; braid += 2)
        add_chain(self, add(self, self->head, (wh_vec3){0.09 * braid, 0.1, -0.05}),
                  (wh_vec3){0, -0.5, -0.1}, 4);
    add_arms(self, chest);
    add_legs(self);
    if (maybe(self))
        add_chain(self, self->hips, (wh_vec3){0, -0.2, -0.7}, 5);
    const char *const *scheme = schemes[seed % WH_COUNT(schemes)];
    for (int i = 0; i < 16; i++) {
        int bone = self->parts[i / 8][i % 8];
        const char *name = scheme[i % 8], *mark = strchr(name, '#');
        if (bone >= 0 && mark)
            snprintf(self->names[bone], sizeof self->names[bone], "%.*s%s%s", (int)(mark - name),
                     name, scheme[8 + i / 8], mark + 1);
    }
}

static void assert_recognised(const figure *self, const wh_humanoid *body, wh_quat upright)
{
    assert_true(wh_is_humanoid(body));
    assert_int_equal(body->root, self->hips);
    assert_int_equal(body->neck.bones[body->neck.count - 1], self->head);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const wh_body_side *own = &body->sides[side];
        int found[] = {own->collar,    own->arm.upper, own->arm.hinge, own->arm.end,
                       own->leg.upper, own->leg.hinge, own->leg.end,   own->toes};
        for (int i = 0; i < 8; i++)
            assert_int_equal(found[i], self->parts[side][i]);
        for (int i = 0; i < WH_FINGERS; i++)
            assert_int_equal(own->fingers[i].count ? own->fingers[i].bones[0] : -1,
                             self->knuckles[side][i]);
        assert_int_equal(body->mirror[own->leg.hinge - 1], self->parts[!side][5] - 1);
    }
    assert_near(wh_dot(body->up, wh_rotate(upright, WH_UP)), 1, 1e-6);
    assert_near(wh_dot(body->forward, wh_rotate(upright, (wh_vec3){0, 0, 1})), 1, 1e-6);
    assert_near(body->metres_per_unit * self->unit, 1, 1e-9);
}

/* Swings the legs and arms, and bends knees and elbows. */
static void run_on_the_spot(const figure *self, wh_pose *pose, wh_pose_samples *samples)
{
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        times[i] = i / 30.0;
    assert_true(wh_pose_samples_create(samples, &self->skeleton, times, FRAMES));
    wh_vec3 left = {1, 0, 0}, front = wh_rotate(self->upright, (wh_vec3){0, 0, 1});
    for (size_t i = 0; i < FRAMES; i++) {
        wh_pose_show(pose, samples, i);
        for (int side = 0; side < WH_BODY_SIDES; side++) {
            const int *own = self->parts[side];
            double swing = sin(2 * WH_PI * (double)i / FRAMES + side * WH_PI);
            wh_turn_bone(pose, own[5], wh_quat_about(left, 0.5 + 0.4 * swing));
            wh_turn_bone(pose, own[4], wh_quat_about(left, -0.5 * swing));
            wh_turn_bone(pose, own[2],
                         wh_quat_about(wh_cross(wh_bone_offset(pose, own[1], own[2]), front),
                                       0.8 + 0.3 * swing));
            wh_turn_bone(pose, own[1], wh_quat_about(left, 0.4 * swing));
        }
        wh_move_bone(pose, self->hips, wh_scale(front, 0.002 * self->unit * (double)(i + 1)));
    }
}

/* Gives it a zero pose in which every bone is turned anyhow. */
static void fold(figure *self)
{
    for (int i = 1; i < self->skeleton.count; i++)
        self->bones[i].rest.rotation = WH_NO_TURN;
}

TEST(any_humanoid_is_recognised_at_rest)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        figure own;
        wh_humanoid body;
        make_figure(&own, seed);
        assert_true(wh_recognise_humanoid(&own.skeleton, NULL, &body));
        assert_recognised(&own, &body, WH_NO_TURN);
        wh_humanoid_free(&body);
    }
}

TEST(limbs_point_alike_whatever_the_rest_poses)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        figure from, to;
        wh_humanoid source, target;
        wh_pose theirs, ours;
        wh_pose_samples samples, made;
        wh_bone_pair pairs[MOST];
        make_figure(&from, seed);
        make_figure(&to, 1000 + 7 * seed);
        assert_true(wh_pose_create(&theirs, &from.skeleton) && wh_pose_create(&ours, &to.skeleton));
        run_on_the_spot(&from, &theirs, &samples);
        if (seed % 2)
            fold(&from);
        assert_true(wh_recognise_humanoid(&from.skeleton, &samples, &source));
        assert_true(wh_recognise_humanoid(&to.skeleton, NULL, &target));
        assert_recognised(&from, &source, from.upright);
        assert_recognised(&to, &target, WH_NO_TURN);
        for (int i = 0; i < MOST; i++)
            pairs[i] = (wh_bone_pair){.source = -1};
        wh_rig a = {&from.skeleton, &source}, b = {&to.skeleton, &target};
        assert_true(wh_pair_humanoids(a, b, pairs) &&
                    wh_retarget_humanoid(a, &samples, b, pairs, &made));
        if (to.knuckles[0][3] >= 0)
            assert_int_equal(pairs[to.knuckles[0][3]].source, from.knuckles[0][3]);
        wh_quat turn = wh_quat_inverse(from.upright);
        for (size_t i = 0; i < (size_t)FRAMES * 8; i++) {
            int part = (int[]){1, 2, 4, 5}[i % 4];
            const int *x = from.parts[i / 4 % 2] + part, *y = to.parts[i / 4 % 2] + part;
            wh_pose_show(&theirs, &samples, i / 8);
            wh_pose_show(&ours, &made, i / 8);
            assert_true(wh_cosine(wh_rotate(turn, wh_bone_offset(&theirs, x[0], x[1])),
                                  wh_bone_offset(&ours, y[0], y[1])) > cos(WH_PI / 18));
        }
        wh_humanoid_free(&source);
        wh_humanoid_free(&target);
        wh_pose_free(&theirs);
        wh_pose_free(&ours);
        wh_pose_samples_free(&samples);
        wh_pose_samples_free(&made);
    }
}

/* The left side does more than the right, and the trunk and head twist. */
static void make_lopsided(const figure *self, wh_pose *pose, wh_pose_samples *samples)
{
    for (size_t i = 0; i < FRAMES; i++) {
        wh_pose_show(pose, samples, i);
        int bones[] = {self->hips, self->head, self->parts[0][1], self->parts[0][3]};
        for (size_t j = 0; j < WH_COUNT(bones); j++)
            wh_turn_bone(pose, bones[j], wh_quat_about((wh_vec3){1, 2, 3}, 0.01 * (double)i));
        wh_move_bone(pose, self->hips, (wh_vec3){0.004 * self->unit * (double)i, 0, 0});
    }
}

static void mirror(const figure *self, wh_pose_samples *samples)
{
    wh_humanoid body;
    assert_true(wh_recognise_humanoid(&self->skeleton, samples, &body) && wh_is_humanoid(&body));
    assert_true(wh_mirror_samples((wh_rig){&self->skeleton, &body}, samples));
    wh_humanoid_free(&body);
}

TEST(a_mirror_image_is_exact_whatever_the_rolls_and_the_zero_pose)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        figure own;
        wh_pose before, after;
        wh_pose_samples original, samples;
        make_figure(&own, seed);
        assert_true(wh_pose_create(&before, &own.skeleton) &&
                    wh_pose_create(&after, &own.skeleton));
        run_on_the_spot(&own, &before, &original);
        make_lopsided(&own, &before, &original);
        run_on_the_spot(&own, &after, &samples);
        make_lopsided(&own, &after, &samples);
        if (seed % 3 == 1) {
            fold(&own);
        } else if (seed % 3 == 2) { /* one arm rests raised */
            wh_pose_at(&after, NULL, 0);
            wh_turn_bone(&after, own.parts[0][1],
                         wh_quat_about(wh_rotate(own.upright, (wh_vec3){0, 0, 1}), 0.8));
            own.bones[own.parts[0][1]].rest = after.local[own.parts[0][1]];
        }
        for (int round = 1; round <= 2; round++) {
            mirror(&own, &samples);
            for (size_t i = 0; i < (size_t)FRAMES * 16; i++) {
                size_t part = i % 8, side = i / 8 % 2;
                if (own.parts[side][part] < 0)
                    continue;
                wh_pose_show(&before, &original, i / 16);
                wh_pose_show(&after, &samples, i / 16);
                wh_vec3 wanted = wh_bone_position(&before, own.parts[side ^ (round == 1)][part]);
                wanted.x *= round == 1 ? -1 : 1;
                wh_vec3 found = wh_bone_position(&after, own.parts[side][part]);
                assert_near(wh_length(wh_sub(found, wanted)) / own.unit, 0, 1e-4);
            }
        }
        wh_pose_free(&before);
        wh_pose_free(&after);
        wh_pose_samples_free(&original);
        wh_pose_samples_free(&samples);
    }
}

TEST(a_cartoon_may_have_shoes_longer_than_its_legs)
{
    for (uint32_t seed = 0; seed < SEEDS; seed += WH_COUNT(schemes)) {
        figure own;
        wh_humanoid body;
        make_figure(&own, seed);
        for (int side = 0; side < WH_BODY_SIDES; side++) {
            wh_vec3 *toes = &own.bones[own.parts[side][7]].rest.translation;
            *toes = wh_scale(*toes, 7);
        }
        assert_true(wh_recognise_humanoid(&own.skeleton, NULL, &body) && wh_is_humanoid(&body));
        assert_int_equal(body.sides[0].leg.end, own.parts[0][6]);
        wh_humanoid_free(&body);
    }
}

TEST(an_animal_on_four_legs_is_no_humanoid)
{
    figure own = {.skeleton = {own.bones, 0, WH_IDENTITY}, .unit = 1, .upright = WH_NO_TURN};
    int hips = add(&own, -1, (wh_vec3){0, 1, 0}), chest = add(&own, hips, (wh_vec3){0, 0, 0.6});
    for (int i = 0; i < 4; i++)
        add_chain(&own, add(&own, i < 2 ? chest : hips, (wh_vec3){i % 2 ? 0.15 : -0.15, 0, 0}),
                  (wh_vec3){0, -0.8, 0}, 2);
    wh_humanoid body;
    assert_true(wh_recognise_humanoid(&own.skeleton, NULL, &body));
    assert_string_equal(body.doubt, "it does not stand upright");
    wh_humanoid_free(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_humanoid_is_recognised_at_rest),
        cmocka_unit_test(limbs_point_alike_whatever_the_rest_poses),
        cmocka_unit_test(a_mirror_image_is_exact_whatever_the_rolls_and_the_zero_pose),
        cmocka_unit_test(a_cartoon_may_have_shoes_longer_than_its_legs),
        cmocka_unit_test(an_animal_on_four_legs_is_no_humanoid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
