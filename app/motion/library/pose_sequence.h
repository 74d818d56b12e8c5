/* pose_sequence.h - a humanoid's motion as rows of numbers that hold nothing of its size, unit,
 * heading, frame rate or skeleton, and how far apart two such are. Libraries store them, so a
 * change of their meaning needs a new version of the format. */
#ifndef WH_MOTION_LIBRARY_POSE_SEQUENCE_H
#define WH_MOTION_LIBRARY_POSE_SEQUENCE_H

#include "base/text.h"
#include "base/vector.h"

/* Of each pair the left is first. The ends are those before the knees. */
enum {
    WH_ANKLES = 0,
    WH_WRISTS = 2,
    WH_CHEST = 4,
    WH_KNEES = 5,
    WH_ELBOWS = 7,
    WH_BODY_POINTS = 9,
    WH_BODY_ENDS = WH_KNEES
};

/* One moment, in legs, radians and seconds. X is to the body's left, Y up and Z forward. */
typedef struct {
    wh_vec3 places[WH_BODY_POINTS]; /* on a body of standard proportions, from the hip or the
                                       shoulder */
    wh_vec3 velocities[WH_BODY_ENDS];
    wh_vec3 travel;   /* the hips' velocity over the ground */
    double turning;   /* to the left */
    double wrists[2]; /* how fast each hand turns on its forearm */
} wh_body_frame;

enum { WH_POSES_A_SECOND = 15, WH_MOST_POSES = 240, WH_POSE_CHANNELS = 48, WH_SUMMARY_SIZE = 64 };

/* Of a whole motion: short enough to be compared with every one of a library. */
typedef struct {
    int8_t features[WH_SUMMARY_SIZE];
} wh_pose_summary;

typedef struct {
    size_t count; /* of rows; 0 for what is no humanoid */
    wh_pose_summary summary;
    int8_t rows[WH_MOST_POSES][WH_POSE_CHANNELS];
} wh_pose_sequence;

/* Takes from 1 to WH_MOST_POSES frames. */
void wh_encode_poses(const wh_body_frame *frames, size_t count, wh_pose_sequence *poses);

wh_slice wh_pose_sequence_bytes(const wh_pose_sequence *poses);
/* Bytes that are no sequence give an empty one. */
void wh_pose_sequence_read(wh_pose_sequence *poses, wh_slice bytes);

/* These two are sums of squares, of sequences that are not empty. */
double wh_summary_distance(const wh_pose_summary *a, const wh_pose_summary *b);
/* By dynamic time warping, whatever their phases and numbers of cycles. False if memory ran out. */
WH_MUST_CHECK bool wh_aligned_distance(const wh_pose_sequence *a, const wh_pose_sequence *b,
                                       double *distance);

/* From 0 to 1, for the sum of the two distances from the motion that is wanted. */
double wh_pose_similarity(const wh_pose_summary *wanted, double distance);

#endif
