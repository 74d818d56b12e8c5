#include "bounce/solver/prediction.h"

#include "bounce/solver/settling.h"

wh_prediction wh_predict(const wh_trajectory *path, const wh_goals *goals, size_t segment)
{
    const wh_path_segment *segments = path->segments.items;
    size_t first = 0;
    for (size_t i = 0; i < goals->count; i++) {
        size_t index = wh_goal_segment(&goals->items[i], path);
        if (wh_goal_is_on_the_way(&goals->items[i]) && index < segment)
            first = wh_max_size(first, index);
    }
    wh_drift drift;
    if (!wh_plan_drift(path, wh_max_size(first, wh_last_obstacle(path)), segment, &drift) &&
        !wh_plan_drift(path, first, segment, &drift))
        return (wh_prediction){
            {segments[segment].start.time, segments[segment].end.time}, {0, 1}, 2};
    wh_prediction prediction = {{segments[drift.first].end.time}, {0}, 1};
    double metres = 0;
    for (size_t i = drift.first + 1; i <= drift.last; i++) {
        metres += drift.speeds[i] * (segments[i].end.time - segments[i].start.time);
        prediction.times[prediction.count] = segments[i].end.time;
        prediction.shares[prediction.count++] = metres;
    }
    for (size_t i = 0; i < prediction.count; i++)
        prediction.shares[i] /= metres;
    return prediction;
}

static double share_at(const wh_prediction *prediction, double time)
{
    const double *times = prediction->times, *shares = prediction->shares;
    if (time <= times[0])
        return 0;
    for (size_t i = 1; i < prediction->count; i++)
        if (time < times[i])
            return shares[i - 1] +
                   (shares[i] - shares[i - 1]) * (time - times[i - 1]) / (times[i] - times[i - 1]);
    return 1;
}

wh_body_state wh_predicted_state(const wh_prediction *prediction, wh_body_state state, wh_vec3 move,
                                 wh_vec3 turn)
{
    double share = share_at(prediction, state.time);
    state.position = wh_add(state.position, wh_scale(move, share));
    state.turn = wh_quat_mul(wh_quat_about(turn, wh_length(turn) * share), state.turn);
    return state;
}
