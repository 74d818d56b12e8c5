/* fingers.c - tells which of the chains below a wrist is which finger. */
#include "base/text.h"
#include "motion/rig/joint_tree.h"

enum { MOST_CHAINS = 16 };

/* -1 if no name tells. */
static int named_finger(const wh_joint_tree *tree, const wh_bone_chain *chain)
{
    static const struct {
        const char *word;
        int finger;
    } words[] = {{"thumb", 0}, {"index", 1}, {"mid", 2}, {"ring", 3}, {"pinky", 4}, {"little", 4}};
    for (int i = 0; i < chain->count; i++) {
        const char *hint = tree->joints[chain->bones[i]].hint;
        const char *name = hint ? hint : tree->skeleton->bones[chain->bones[i]].name;
        for (size_t j = 0; j < WH_COUNT(words); j++)
            if (wh_slice_holds_like(wh_slice_of(name), words[j].word))
                return words[j].finger;
    }
    return -1;
}

/* The joints from a last one up to where the hand forks. */
static wh_bone_chain chain_to(const wh_joint_tree *tree, int wrist, int last)
{
    wh_bone_chain chain = {0};
    for (int at = last; at != wrist && tree->joints[at].children < 2 && chain.count < 8;
         at = tree->joints[at].parent) {
        memmove(chain.bones + 1, chain.bones, (size_t)chain.count++ * sizeof(int));
        chain.bones[0] = at;
    }
    return chain;
}

static wh_bone_chain without_metacarpal(const wh_joint_tree *tree, int wrist, wh_bone_chain chain)
{
    if (chain.count >= 3 && wh_tree_distance(tree, wrist, chain.bones[0]) <
                                0.55 * wh_tree_distance(tree, wrist, chain.bones[1]))
        memmove(chain.bones, chain.bones + 1, (size_t)--chain.count * sizeof(int));
    return chain;
}

/* The thumb's second joint is the nearest to the wrist, and the others lie ever farther from it. */
static void order_by_shape(const wh_joint_tree *tree, wh_body_side *side, wh_bone_chain *chains,
                           int count)
{
    int wrist = side->arm.end, from = wrist;
    for (int finger = 0; finger < WH_FINGERS && count > 0; finger++) {
        int nearest = 0;
        double least = INFINITY;
        for (int i = 0; i < count; i++) {
            wh_bone_chain own = without_metacarpal(tree, wrist, chains[i]);
            double far = wh_tree_distance(tree, from, own.bones[finger == 0]);
            if (far < least) {
                least = far;
                nearest = i;
            }
        }
        wh_bone_chain *own = &side->fingers[finger];
        *own = finger == 0 ? chains[nearest] : without_metacarpal(tree, wrist, chains[nearest]);
        from = finger < 2 ? own->bones[finger == 0] : from;
        chains[nearest] = chains[--count];
    }
}

void wh_find_fingers(const wh_joint_tree *tree, wh_body_side *side)
{
    int wrist = side->arm.end, count = 0, named = 0;
    wh_bone_chain chains[MOST_CHAINS];
    for (int i = wrist + 1; i <= tree->joints[wrist].last; i++) {
        if (!tree->joints[i].is_joint || tree->joints[i].children > 0)
            continue;
        wh_bone_chain chain = chain_to(tree, wrist, i);
        int finger = named_finger(tree, &chain);
        if (finger >= 0 && chain.count > side->fingers[finger].count) {
            side->fingers[finger] = finger == 0 ? chain : without_metacarpal(tree, wrist, chain);
            named++;
        }
        if (chain.count >= 2 + tree->joints[i].is_tip && count < MOST_CHAINS)
            chains[count++] = chain;
    }
    if (named < 2 && count >= 2 && count <= WH_FINGERS)
        order_by_shape(tree, side, chains, count);
}
