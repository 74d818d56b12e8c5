/* limb_search.c - finds the legs and arms that explain a tree of joints best.
 *
 * Any three joints, one above another, may be a limb; two limbs that are alike may be a pair; two
 * pairs may be a body. Each step adds costs: squared deviations from a human's proportions, less
 * what speaks for the choice. */
#include "motion/rig/joint_tree.h"

enum { LEG, ARM, KINDS };
enum { MOST_LIMBS = 1024, MOST_PAIRS = 512, LONGEST_SEGMENT = 5 };
/* A body that costs this much is as likely to be none. */
static const double EVEN_COST = 12;
/* The most that the step from two pairs to a body takes off. */
static const double BODY_BONUS = 8;

typedef struct {
    double cost; /* first, for keep_cheapest() */
    int joints[3];
    double upper, lower; /* lengths */
    int hints;           /* how many of the joints are named so */
} limb;

typedef struct {
    double cost; /* first, for keep_cheapest() */
    limb sides[WH_BODY_SIDES];
    int fork;
    double length;
} limb_pair;

typedef WH_LIST(limb) limb_list;
typedef WH_LIST(limb_pair) pair_list;

static size_t keep_cheapest(void *items, size_t count, size_t size, size_t most)
{
    if (count > 0)
        qsort(items, count, size, wh_compare_doubles);
    return wh_min_size(count, most);
}

static double square(double x)
{
    return x * x;
}

/* `spread` is of the logarithm. */
static double unlike(double ratio, double usual, double spread)
{
    return square(log(fmax(ratio, 1e-3) / usual) / spread);
}

/* For what cartoons exaggerate: it grows slowly once it is large. */
static double out_of_proportion(double ratio, double usual, double spread)
{
    return 4 * log1p(unlike(ratio, usual, spread) / 4);
}

static double excess(double value, double most, double spread)
{
    return square(fmax(value - most, 0) / spread);
}

static double angle_at(const wh_joint_tree *tree, int pose, int from, int at, int to)
{
    return acos(wh_clamp(
        wh_cosine(wh_tree_offset(tree, pose, from, at), wh_tree_offset(tree, pose, at, to)), -1,
        1));
}

/* Joints within a thigh or a forearm may twist it, but do not bend it. */
static double cost_of_inner_joints(const wh_joint_tree *tree, int top, int bottom, double length)
{
    double cost = 0;
    for (int at = tree->joints[bottom].parent; at != top; at = tree->joints[at].parent) {
        double bend = 0, share = wh_tree_distance(tree, top, at) / length;
        if (share < 0.03 || wh_tree_distance(tree, at, bottom) < 0.03 * length) {
            cost += share < 0.03 ? 0.1 : 0;
            continue;
        }
        for (int pose = 0; pose < tree->poses; pose++)
            bend += angle_at(tree, pose, top, at, bottom) / tree->poses;
        /* Where fingers fork is the hand. */
        cost += 4 * (tree->joints[at].children >= 3);
        cost += 0.6 + square(bend / 0.2) + excess(fabs(share - 0.5), 0.17, 0.12);
    }
    return cost;
}

static bool ever_bends(const wh_joint_tree *tree, const int joints[3])
{
    double least = INFINITY, most = 0;
    for (int pose = 0; pose < tree->poses; pose++) {
        double bend = angle_at(tree, pose, joints[0], joints[1], joints[2]);
        least = fmin(least, bend);
        most = fmax(most, bend);
    }
    return most - least > 0.1;
}

/* The way from an ankle to the farthest joint below it, across the shin, in lengths of that. */
static wh_vec3 foot_of(const wh_joint_tree *tree, int pose, const limb *leg)
{
    int ankle = leg->joints[2];
    wh_vec3 shin = wh_normalize(wh_tree_offset(tree, pose, leg->joints[1], ankle)), foot = {0};
    for (int i = ankle + 1; i <= tree->joints[ankle].last; i++) {
        wh_vec3 way = wh_across(wh_tree_offset(tree, pose, ankle, i), shin);
        if (tree->joints[i].is_joint && wh_length(way) > wh_length(foot))
            foot = way;
    }
    return wh_scale(foot, 1 / leg->lower);
}

static void rate_limb(const wh_joint_tree *tree, int kind, limb *own)
{
    static const char *const words[KINDS][3] = {{"hip", "knee", "ankle"},
                                                {"shoulder", "elbow", "wrist"}};
    const wh_tree_joint *end = &tree->joints[own->joints[2]];
    double beyond = end->extent / (own->upper + own->lower);
    /* What goes on across the shin is a foot, however long a cartoon has made it. */
    bool shoe = kind == LEG && wh_length(foot_of(tree, 0, own)) * own->lower > 0.8 * end->extent;
    own->cost = unlike(own->lower / own->upper, kind == LEG ? 0.98 : 0.9, 0.27) +
                cost_of_inner_joints(tree, own->joints[0], own->joints[1], own->upper) +
                cost_of_inner_joints(tree, own->joints[1], own->joints[2], own->lower) +
                fmin(excess(beyond, 0.38, 0.15), shoe ? 1.5 : 8) + (end->children == 0) +
                end->is_tip - ever_bends(tree, own->joints);
    if (wh_tree_distance(tree, end->parent, own->joints[2]) < 0.03 * own->lower)
        own->cost += 0.1;
    if (kind == ARM ? end->children >= 3 : wh_length(foot_of(tree, 0, own)) > 0.15)
        own->cost -= 1.5;
    for (int i = 0; i < 3; i++) {
        const char *hint = tree->joints[own->joints[i]].hint;
        own->hints += wh_joint_is(hint, words[kind][i]);
        own->cost += tree->hint_weight * wh_joint_is(hint, words[!kind][i]);
    }
    own->cost -= tree->hint_weight * own->hints;
}

static bool list_limbs(const wh_joint_tree *tree, int kind, limb_list *limbs)
{
    const wh_tree_joint *joints = tree->joints;
    for (int end = 0; end < tree->count; end++) {
        int hinge = joints[end].is_joint ? joints[end].parent : -1;
        for (int i = 0; hinge >= 0 && i < LONGEST_SEGMENT; i++, hinge = joints[hinge].parent) {
            int top = joints[hinge].parent;
            for (int j = 0; top >= 0 && j < LONGEST_SEGMENT; j++, top = joints[top].parent) {
                limb own = {.joints = {top, hinge, end},
                            .upper = wh_tree_distance(tree, top, hinge),
                            .lower = wh_tree_distance(tree, hinge, end)};
                if (!(own.lower > 0.3 * own.upper && own.upper > 0.3 * own.lower))
                    continue;
                rate_limb(tree, kind, &own);
                if (own.cost < EVEN_COST && !WH_PUSH(*limbs, own))
                    return false;
            }
        }
    }
    limbs->count = keep_cheapest(limbs->items, limbs->count, sizeof(limb), MOST_LIMBS);
    return true;
}

/* False if the limbs are no pair. */
static bool rate_pair(const wh_joint_tree *tree, int kind, limb_pair *pair)
{
    const limb *a = &pair->sides[0], *b = &pair->sides[1];
    int tops[] = {a->joints[0], b->joints[0]};
    if (fabs(a->upper - b->upper) > 0.3 * fmax(a->upper, b->upper) ||
        fabs(a->lower - b->lower) > 0.3 * fmax(a->lower, b->lower))
        return false;
    pair->fork = wh_tree_fork(tree, tops[0], tops[1]);
    if (pair->fork < 0 || pair->fork == tops[0] || pair->fork == tops[1])
        return false;
    pair->length = (a->upper + a->lower + b->upper + b->lower) / 2;
    double width = wh_tree_distance(tree, tops[0], tops[1]) / pair->length;
    double out[] = {wh_tree_distance(tree, pair->fork, tops[0]) / pair->length,
                    wh_tree_distance(tree, pair->fork, tops[1]) / pair->length};
    pair->cost =
        a->cost + b->cost + out_of_proportion(a->upper / b->upper, 1, 0.1) +
        out_of_proportion(a->lower / b->lower, 1, 0.1) + square((out[0] - out[1]) / 0.08) +
        (kind == LEG ? out_of_proportion(width, 0.26, 0.65) : out_of_proportion(width, 0.62, 0.4)) +
        fmin(excess(out[0], kind == LEG ? 0.5 : 0.9, 0.2), 8);
    return pair->cost < 2 * EVEN_COST;
}

static bool list_pairs(const wh_joint_tree *tree, int kind, pair_list *pairs)
{
    limb_list limbs = {0};
    bool whole = list_limbs(tree, kind, &limbs);
    for (size_t i = 0; whole && i < limbs.count; i++) {
        for (size_t j = i + 1; whole && j < limbs.count; j++) {
            limb_pair pair = {.sides = {limbs.items[i], limbs.items[j]}};
            whole = !rate_pair(tree, kind, &pair) || WH_PUSH(*pairs, pair);
        }
    }
    pairs->count = keep_cheapest(pairs->items, pairs->count, sizeof(limb_pair), MOST_PAIRS);
    WH_LIST_FREE(limbs);
    return whole;
}

static wh_vec3 middle_of(const wh_joint_tree *tree, int pose, const limb_pair *pair, int joint)
{
    return wh_mix(tree->joints[pair->sides[0].joints[joint]].at[pose],
                  tree->joints[pair->sides[1].joints[joint]].at[pose], 0.5);
}

/* From the second limb to the first. */
static wh_vec3 width_of(const wh_joint_tree *tree, int pose, const limb_pair *pair)
{
    return wh_tree_offset(tree, pose, pair->sides[1].joints[0], pair->sides[0].joints[0]);
}

static wh_vec3 trunk_of(const wh_joint_tree *tree, int pose, const limb_pair *legs,
                        const limb_pair *arms)
{
    return wh_sub(middle_of(tree, pose, arms, 0), middle_of(tree, pose, legs, 0));
}

/* 1 if the legs go straight on from the trunk. */
static double straightness(const wh_joint_tree *tree, const limb_pair *legs, const limb_pair *arms)
{
    double sum = 0;
    for (int pose = 0; pose < tree->poses; pose++)
        sum += wh_cosine(trunk_of(tree, pose, legs, arms),
                         wh_sub(middle_of(tree, pose, legs, 0), middle_of(tree, pose, legs, 2)));
    return sum / tree->poses;
}

static bool pair_holds(const wh_joint_tree *tree, const limb_pair *pair, int bone)
{
    return wh_tree_holds(tree, pair->sides[0].joints[0], bone) ||
           wh_tree_holds(tree, pair->sides[1].joints[0], bone);
}

/* Whether something rises from between the arms, as a head does and nothing between braids. */
static bool has_neck(const wh_joint_tree *tree, const limb_pair *arms, wh_vec3 trunk)
{
    wh_vec3 shoulders = middle_of(tree, 0, arms, 0);
    for (int i = arms->fork + 1; i <= tree->joints[arms->fork].last; i++)
        if (tree->joints[i].is_joint && !pair_holds(tree, arms, i) &&
            wh_dot(wh_sub(tree->joints[i].at[0], shoulders), trunk) > 0.12 * wh_dot(trunk, trunk))
            return true;
    return false;
}

static double cost_of_body(const wh_joint_tree *tree, const limb_pair *legs, const limb_pair *arms)
{
    int waist = wh_tree_fork(tree, legs->fork, arms->fork);
    for (int side = 0; side < WH_BODY_SIDES; side++)
        if (waist < 0 || pair_holds(tree, legs, arms->sides[side].joints[0]) ||
            pair_holds(tree, arms, legs->sides[side].joints[0]))
            return INFINITY;
    wh_vec3 trunk = trunk_of(tree, 0, legs, arms), base = tree->joints[waist].at[0];
    double height = wh_length(trunk);
    if (!(height > 0.15 * legs->length))
        return INFINITY;
    /* Skeletons grow from the hips, which is what tells legs from arms. */
    double rooted = (wh_length(wh_sub(middle_of(tree, 0, legs, 0), base)) -
                     wh_length(wh_sub(middle_of(tree, 0, arms, 0), base))) /
                    height;
    double parallel = fabs(wh_cosine(width_of(tree, 0, legs), width_of(tree, 0, arms)));
    return legs->cost + arms->cost + out_of_proportion(height / legs->length, 0.58, 0.4) +
           out_of_proportion(arms->length / legs->length, 0.66, 0.3) +
           fmin(excess(rooted, -0.3, 0.3), 8) +
           square(wh_cosine(width_of(tree, 0, legs), trunk) / 0.3) +
           square(wh_cosine(width_of(tree, 0, arms), trunk) / 0.3) + 3 * (1 - parallel) -
           2 * straightness(tree, legs, arms) - 3 * has_neck(tree, arms, trunk) +
           3 * (arms->fork == waist);
}

/* Above 0 if the names make the first limb the left. */
static double named_left(const wh_joint_tree *tree, const limb_pair *pair)
{
    double votes = 0;
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        for (int i = 0; i < 3; i++) {
            const char *hint = tree->joints[pair->sides[side].joints[i]].hint;
            if (hint && hint[1] == '_')
                votes += (hint[0] == 'l') == (side == 0) ? 1 : -1;
        }
    }
    return wh_clamp(votes / 2, -1, 1) * tree->hint_weight;
}

/* How far a hinge stands out of the line between the limb's ends, in lengths of its upper bone. */
static wh_vec3 bulge_of(const wh_joint_tree *tree, int pose, const limb *own)
{
    wh_vec3 line = wh_normalize(wh_tree_offset(tree, pose, own->joints[0], own->joints[2]));
    return wh_scale(wh_across(wh_tree_offset(tree, pose, own->joints[0], own->joints[1]), line),
                    1 / own->upper);
}

/* Above 0 if the first leg is the left: toes, knees and thumbs point forward, and elbows back. */
static double shaped_left(const wh_joint_tree *tree, const limb_pair *legs, const limb_pair *arms)
{
    double toes = 0, knees = 0, elbows = 0, thumbs = 0;
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const limb *leg = &legs->sides[side], *arm = &arms->sides[side];
        wh_body_side hand = {.arm.end = arm->joints[2]};
        wh_find_fingers(tree, &hand);
        for (int pose = 0; pose < tree->poses; pose++) {
            wh_vec3 left = width_of(tree, pose, legs);
            wh_vec3 front = wh_normalize(wh_cross(left, trunk_of(tree, pose, legs, arms)));
            wh_vec3 shin = wh_tree_offset(tree, pose, leg->joints[2], leg->joints[1]);
            wh_vec3 line = wh_tree_offset(tree, pose, leg->joints[2], leg->joints[0]);
            toes += wh_dot(foot_of(tree, pose, leg), wh_normalize(wh_cross(left, shin)));
            knees += wh_dot(bulge_of(tree, pose, leg), wh_normalize(wh_cross(left, line)));
            elbows -= wh_dot(bulge_of(tree, pose, arm), front);
            if (hand.fingers[0].count > 0)
                thumbs += wh_cosine(
                    wh_tree_offset(tree, pose, hand.arm.end, hand.fingers[0].bones[0]), front);
        }
    }
    double count = WH_BODY_SIDES * tree->poses;
    return 2 * wh_clamp(toes / count / 0.2, -1, 1) + 2 * wh_clamp(knees / count / 0.15, -1, 1) +
           0.5 * wh_clamp(elbows / count / 0.15, -1, 1) + 0.5 * thumbs / count;
}

static void set_limbs(const wh_joint_tree *tree, const limb_pair *legs, const limb_pair *arms,
                      wh_humanoid *body)
{
    double left = named_left(tree, legs) + shaped_left(tree, legs, arms), alike = 0;
    body->sides_guessed = fabs(left) < 0.1;
    if (body->sides_guessed)
        left = width_of(tree, 0, legs).x;
    for (int pose = 0; pose < tree->poses; pose++)
        alike += wh_cosine(width_of(tree, pose, legs), width_of(tree, pose, arms)) / tree->poses;
    double left_arm = copysign(4, left) * alike + named_left(tree, arms);
    for (int side = 0; side < WH_BODY_SIDES; side++) {
        const int *leg = legs->sides[side != (left < 0)].joints;
        const int *arm = arms->sides[side != (left_arm < 0)].joints;
        body->sides[side].leg = (wh_limb){.upper = leg[0], .hinge = leg[1], .end = leg[2]};
        body->sides[side].arm = (wh_limb){.upper = arm[0], .hinge = arm[1], .end = arm[2]};
    }
    body->pelvis = legs->fork;
    body->chest = arms->fork;
}

static bool stands_on_all_fours(const wh_joint_tree *tree, const limb_pair *legs,
                                const limb_pair *arms)
{
    const int *leg = legs->sides[0].joints;
    wh_vec3 trunk = {0};
    for (int side = 0; side < WH_BODY_SIDES; side++)
        trunk = wh_add(trunk, wh_bone_offset(&tree->rest, legs->sides[side].joints[0],
                                             arms->sides[side].joints[0]));
    return legs->sides[0].hints + arms->sides[0].hints < 5 &&
           fabs(wh_cosine(trunk, wh_bone_offset(&tree->rest, leg[0], leg[2]))) < 0.6 &&
           straightness(tree, legs, arms) < 0.6;
}

/* The least cost of a body. With `other_than`, of one that has some other limb than those pairs. */
static double best_body(const wh_joint_tree *tree, const pair_list pairs[KINDS],
                        const limb_pair *const *other_than, const limb_pair *best[KINDS])
{
    double least = INFINITY;
    for (size_t i = 0; i < pairs[LEG].count; i++) {
        for (size_t j = 0; j < pairs[ARM].count; j++) {
            const limb_pair *own[] = {&pairs[LEG].items[i], &pairs[ARM].items[j]};
            if (own[LEG]->cost + own[ARM]->cost - BODY_BONUS > least)
                break;
            bool differs = !other_than;
            for (int k = 0; !differs && k < KINDS * WH_BODY_SIDES; k++)
                differs = !pair_holds(tree, other_than[k / 2], own[k / 2]->sides[k % 2].joints[2]);
            double cost = differs ? cost_of_body(tree, own[LEG], own[ARM]) : INFINITY;
            if (cost < least) {
                least = cost;
                best[LEG] = own[LEG];
                best[ARM] = own[ARM];
            }
        }
    }
    return least;
}

static void choose_body(const wh_joint_tree *tree, const pair_list pairs[KINDS], wh_humanoid *body)
{
    const limb_pair *best[KINDS] = {0}, *rival[KINDS] = {0};
    double cost = best_body(tree, pairs, NULL, best);
    if (!best[LEG] || !best[ARM]) {
        body->doubt = "it has no pair of legs and pair of arms, each of three joints";
        return;
    }
    double fit = 1 / (1 + exp((cost - EVEN_COST) / 3));
    double lead = 1 - 0.6 * exp(cost - best_body(tree, pairs, best, rival));
    body->confidence = fit * lead;
    if (stands_on_all_fours(tree, best[LEG], best[ARM])) {
        body->confidence = 0;
        body->doubt = "it does not stand upright";
    } else if (body->confidence < 0.5) {
        body->doubt = fit < lead ? "its proportions are not a human's"
                                 : "more than one pair of its limbs could be the arms or the legs";
    } else {
        set_limbs(tree, best[LEG], best[ARM], body);
    }
}

bool wh_find_limbs(const wh_joint_tree *tree, wh_humanoid *body)
{
    pair_list pairs[KINDS] = {0};
    bool whole = list_pairs(tree, LEG, &pairs[LEG]) && list_pairs(tree, ARM, &pairs[ARM]);
    if (whole)
        choose_body(tree, pairs, body);
    WH_LIST_FREE(pairs[LEG]);
    WH_LIST_FREE(pairs[ARM]);
    return whole;
}
